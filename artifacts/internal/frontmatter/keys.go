package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

const deepestKey = 8

// Key is a key at any depth. The values of a list are joined with commas.
type Key struct {
	Name, Value string
	Line        int
	Depth       uint8
}

// Keys returns the keys in order. With an error, which is a Problem, they are those of Loose.
func (b Block) Keys(file string) ([]Key, error) {
	if !b.Found() {
		return nil, nil
	}
	if keys, isFlat := b.flatKeys(); isFlat {
		return keys, nil
	}
	root, err := b.Parse(file)
	if err != nil {
		root = b.Loose()
	}
	return appendKeys(nil, root, 0), err
}

func appendKeys(keys []Key, mapping *yaml.Node, depth uint8) []Key {
	for key, value := range yamltree.Pairs(mapping) {
		keys = append(keys, Key{key.Value, joined(value), key.Line, depth})
		if value.Style != yaml.FlowStyle && value.Line > key.Line && depth < deepestKey {
			keys = appendKeys(keys, value, depth+1)
		}
	}
	return keys
}

func joined(value *yaml.Node) string {
	if value.Kind != yaml.SequenceNode {
		return value.Value
	}
	values := make([]string, len(value.Content))
	for n, element := range value.Content {
		values[n] = element.Value
	}
	return strings.Join(values, ", ")
}

// flatKeys reads frontmatter that is only lines of "key: word" and "key: [word, word]", as that of thousands of
// Features is, without starting a YAML parser for each. A fuzz test holds that the two agree.
func (b Block) flatKeys() (keys []Key, isFlat bool) {
	keys, above := make([]Key, 0, 6), b.linesAbove()
	for line := range strings.Lines(b.yaml()) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		value, isPlain := plainValue(value)
		if !isPlainWord(name) || !isPlain {
			return nil, false
		}
		keys = append(keys, Key{Name: name, Value: value, Line: above + len(keys) + 1})
	}
	return keys, !b.Unclosed
}

func plainValue(value string) (unwrapped string, isPlain bool) {
	if !strings.HasPrefix(value, "[") || !strings.HasSuffix(value, "]") {
		return value, isPlainWord(value)
	}
	value = value[1 : len(value)-1]
	for element := range strings.SplitSeq(value, ", ") {
		if value != "" && !isPlainWord(element) {
			return "", false
		}
	}
	return value, true
}

func isPlainWord(text string) bool {
	for n, c := range []byte(text) {
		joins := n > 0 && (c == '-' || c == '_' || c == '.')
		if !words.IsLetter(c) && !words.IsDigit(c) && !joins {
			return false
		}
	}
	return text != "" && len(text) < 256
}
