package skillruns

import (
	"bytes"
	"encoding/json"
)

// lineReader reads one of the formats that have a JSON record on each line.
type lineReader interface {
	// read takes a record, and ignores types it does not know. An error means a known type in a wrong shape.
	read(recordType string, record []byte, line int) error
	finish(lastLine int)
}

// envelope is what tells the formats apart.
type envelope struct {
	Type    string   `json:"type"`
	Subtype string   `json:"subtype"`
	Message isObject `json:"message"`
	Payload isObject `json:"payload"`
}

type isObject bool

func (o *isObject) UnmarshalJSON(data []byte) error {
	*o = data[0] == '{'
	return nil
}

func (l *runLog) readerFor(head envelope) lineReader {
	switch head.Type {
	case "session_meta", "turn_context", "response_item", "event_msg":
		if head.Payload {
			return &codexReader{runLog: l}
		}
	case "user", "assistant", "system":
		if bool(head.Message) || head.Subtype == "init" {
			return &claudeReader{runLog: l}
		}
	}
	return nil
}

func (l *runLog) readLines(data []byte) {
	var reader lineReader
	line, lastLine := 0, 0
	for record := range bytes.Lines(data) {
		line++
		if record = bytes.TrimSpace(record); len(record) == 0 {
			continue
		}
		lastLine = line
		var head envelope
		if err := json.Unmarshal(record, &head); err != nil || record[0] != '{' {
			l.skipLine(record, line)
			continue
		}
		l.Records++
		if reader == nil {
			reader = l.readerFor(head)
		}
		if reader != nil && reader.read(head.Type, record, line) != nil {
			l.damage(line, "has a record of type "+head.Type+" in a shape that cannot be read")
		}
	}
	if reader != nil {
		reader.finish(lastLine)
	}
}

// skipLine tells a lost record from noise, such as standard error sent to the same file.
func (l *runLog) skipLine(text []byte, line int) {
	if text[0] == '{' || bytes.Contains(text, []byte(`"type":`)) {
		l.damage(line, "has a record that is cut short or is not valid JSON")
	} else {
		l.Stray = append(l.Stray, l.file.at(line))
	}
}
