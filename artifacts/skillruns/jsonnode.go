package skillruns

import (
	"bytes"
	"encoding/json"
	"iter"
)

// jsonNode is a JSON value that knows the line it starts on, which encoding/json does not keep.
type jsonNode struct {
	raw  json.RawMessage
	line int
}

// members yields an object's values with their keys, or an array's with none. It stops at a syntax error.
func (n jsonNode) members() iter.Seq2[string, jsonNode] {
	return func(yield func(string, jsonNode) bool) {
		decoder := json.NewDecoder(bytes.NewReader(n.raw))
		opening, _ := decoder.Token()
		if _, ok := opening.(json.Delim); !ok {
			return
		}
		line, counted := n.line, 0
		for decoder.More() {
			var key string
			if opening == json.Delim('{') {
				token, _ := decoder.Token()
				key, _ = token.(string)
			}
			var raw json.RawMessage
			if decoder.Decode(&raw) != nil {
				return
			}
			start := int(decoder.InputOffset()) - len(raw)
			line, counted = line+bytes.Count(n.raw[counted:start], []byte("\n")), start
			if !yield(key, jsonNode{raw, line}) {
				return
			}
		}
	}
}

// get returns an object's value, or an empty node.
func (n jsonNode) get(key string) jsonNode {
	for name, value := range n.members() {
		if name == key {
			return value
		}
	}
	return jsonNode{line: n.line}
}

// text is the value if it is a string.
func (n jsonNode) text() (text string) {
	_ = json.Unmarshal(n.raw, &text)
	return text
}
