package evidence

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// member is a value inside a JSON document. The key of an array's element is "*".
type member struct {
	key    string
	offset int
}

// walk visits the members of the JSON value at start, down to a depth, and gives the offset after it, or -1 if the
// text ends first. It checks nothing, so that it can recognise a damaged report; encoding/json does the reading.
func walk(text string, start, depth int, visit func(path []string, offset int)) int {
	var path []string
	var inArray []bool
	valueNext := false
	for i := start; i < len(text); i++ {
		c := text[i]
		if c <= ' ' {
			continue
		}
		isValue := valueNext && c != ']'
		if isValue && len(path) <= depth {
			visit(path, i)
		}
		valueNext = false
		switch c {
		case '{', '[':
			path, inArray, valueNext = append(path, "*"), append(inArray, c == '['), c == '['
		case '}', ']':
			path, inArray = path[:len(path)-1], inArray[:len(inArray)-1]
			if len(path) == 0 {
				return i + 1
			}
		case ':':
			valueNext = true
		case ',':
			valueNext = inArray[len(inArray)-1]
		case '"':
			end := stringEnd(text, i)
			if !isValue {
				path[len(path)-1] = text[i+1 : end]
			}
			i = end
		}
	}
	return -1
}

// stringEnd finds the closing quote of the string at start, or else the end of the text.
func stringEnd(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(text)
}

// members lists, in order, the values at a path such as "runs/*/results/*", where * is any key or element.
func (in *input) members(pattern string) []member {
	steps := strings.Split(pattern, "/")
	var found []member
	walk(in.text, in.start, len(steps), func(path []string, offset int) {
		if slices.EqualFunc(steps, path, func(step, key string) bool { return step == "*" || step == key }) {
			found = append(found, member{path[len(path)-1], offset})
		}
	})
	return found
}

// lines gives a function that returns the line of each value at a path in turn, which encoding/json cannot tell.
func (in *input) lines(pattern string) func() int {
	var lines []int
	return func() int {
		if lines == nil {
			lines = []int{}
			for _, m := range in.members(pattern) {
				lines = append(lines, in.line(m.offset))
			}
		}
		if len(lines) == 0 {
			return 1
		}
		line := lines[0]
		lines = lines[1:]
		return line
	}
}

// outline is the keys of the top object, or of the objects in the top array, each with the text from its value on.
type outline struct {
	values map[string]string
	array  bool
	// end is the offset after the document, or -1 if it is cut off.
	end int
}

func outlineOf(text string, start int) outline {
	o := outline{values: map[string]string{}, array: text[start] == '['}
	depth := 1
	if o.array {
		depth = 2
	}
	o.end = walk(text, start, depth, func(path []string, offset int) {
		if len(path) == depth {
			o.values[path[depth-1]] = text[offset:]
		}
	})
	return o
}

func (o outline) hasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return o.values[key] != "" })
}

func (o outline) opens(key, prefix string) bool { return strings.HasPrefix(o.values[key], prefix) }

// word is the value of a key, if it is a string.
func (o outline) word(key string) string {
	if !o.opens(key, `"`) {
		return ""
	}
	return o.values[key][1:stringEnd(o.values[key], 0)]
}

func (o outline) hasOnly(keys string) bool {
	allowed := strings.Fields(keys)
	for key := range o.values {
		if !slices.Contains(allowed, key) {
			return false
		}
	}
	return true
}

// mayBeCutReport is for a document that ends before the key that would tell its format.
func (o outline) mayBeCutReport() bool {
	if o.array {
		return o.hasOnly("description id keyword line name tags uri comments location status")
	}
	return slices.ContainsFunc([]string{"$schema version runs properties", "Time ImportPath Action", "actions advisories", "error message", "version scan vulnerabilities"}, o.hasOnly)
}

func (in *input) readJSON() (*Report, error) {
	top := outlineOf(in.text, in.start)
	switch {
	case isGoTest(top):
		return in.readGoTest()
	case isCucumber(top):
		return in.readCucumber(top)
	case isSARIF(top):
		return in.readSARIF(top)
	case isTrivy(top):
		return in.readTrivy(top)
	case isGitLab(top):
		return in.readGitLab(top)
	case isNPM(top):
		return in.readNPM(top)
	case top.end < 0 && top.mayBeCutReport():
		return nil, in.cutOff("JSON")
	}
	return nil, ErrUnknownFormat
}

// unmarshal reads the document. Log text may follow it, but not more JSON, which would go unread.
func (in *input) unmarshal(format string, top outline, into any) error {
	end := top.end
	if end < 0 {
		end = len(in.text)
	}
	err := json.Unmarshal([]byte(in.text[in.start:end]), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if top.end < 0 && in.start+int(syntax.Offset) >= len(strings.TrimSpace(in.text)) {
			return in.cutOff(format)
		}
		return in.malformed(format, in.start+int(syntax.Offset)-1, syntax.Error())
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return in.malformed(format, in.start+int(mistyped.Offset)-1, "unexpected "+mistyped.Value+" in "+tag("the value", mistyped.Field))
	}
	if err != nil {
		return in.malformed(format, in.start, err.Error())
	}
	rest := strings.TrimLeft(in.text[end:], " \t\r\n")
	if rest != "" && strings.IndexByte(`,]}"`, rest[0]) >= 0 {
		return in.malformed(format, len(in.text)-len(rest), "it goes on after its closing bracket")
	}
	if more := bodyStart(rest); more < len(rest) {
		return in.refuse(in.line(len(in.text)-len(rest)+more), "a second document follows the "+format+" report", "write each report to a file of its own")
	}
	return nil
}

// looseText is a field that writers give as a string, a number, a list of lines or an object with a name.
type looseText string

func (t *looseText) UnmarshalJSON(data []byte) error {
	var err error
	switch data[0] {
	case '"', 'n':
		err = json.Unmarshal(data, (*string)(t))
	case '{':
		var named struct{ Name string }
		err = json.Unmarshal(data, &named)
		*t = looseText(named.Name)
	case '[':
		var lines []string
		err = json.Unmarshal(data, &lines)
		*t = looseText(strings.Join(lines, "\n"))
	default:
		*t = looseText(data)
	}
	return err
}
