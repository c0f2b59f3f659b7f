package resolve

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func (c *record) describeScreen() {
	for _, part := range [...]struct {
		role    artifacts.Role
		concept words.Concept
	}{{artifacts.States, words.States}, {artifacts.Validation, words.Validation}, {artifacts.ContentMap, words.ContentMap}} {
		// The part may also be a section of its own, with a record for each screen.
		if c.addAllowingNone(part.role, part.concept) == nil && c.Mean(c.groupHeading(), words.Of(part.concept)).Has(part.concept) && c.DefinitionAt(c.node) == nil {
			c.add(part.role, c.node, c.Whole(c.node, c.end))
		}
	}
	if !slices.ContainsFunc(c.fields, func(field artifacts.Field) bool { return field.Role == artifacts.ContentMap }) {
		c.addAllowingNone(artifacts.ContentMap, words.Content)
	}
	var best *artifacts.Field
	for n := range c.labelled(words.ScreenFile) {
		if best == nil || best.State != artifacts.Filled {
			field := c.screenFile(n)
			if best == nil || field.State == artifacts.Filled {
				best = &field
			}
		}
	}
	if best != nil {
		c.fields = append(c.fields, *best)
	}
}

func (c *record) screenFile(n int32) artifacts.Field {
	field := artifacts.Field{Role: artifacts.ScreenFile, At: c.Position(n), Value: pathIn(c.Content(n)), State: c.State(c.Content(n))}
	switch {
	case field.State != artifacts.Filled:
		field.State = artifacts.Blank
	case strings.Contains(field.Value, "://"):
		field.State = artifacts.Remote
	case c.locate(field.Value) == "":
		field.State = artifacts.Dangling
	default:
		// A screen may have several files of one type.
		for part := range strings.FieldsFuncSeq(c.Content(n), func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
			if other := pathIn(strings.TrimLeft(part, " -")); path.Ext(other) == path.Ext(field.Value) && c.locate(other) == "" {
				field.Value, field.State = other, artifacts.Dangling
			}
		}
	}
	return field
}

// pathIn takes a link's destination, else a code span, else the first word with a dot or slash in it.
func pathIn(text string) string {
	for _, marks := range [...][2]string{{"](<", ">"}, {"](", ")"}, {`href="`, `"`}, {"`", "`"}, {"<code>", "</code>"}} {
		if _, rest, found := strings.Cut(text, marks[0]); found {
			inside, _, _ := strings.Cut(rest, marks[1])
			inside, _, _ = strings.Cut(inside, ` "`)
			return strings.TrimSpace(inside)
		}
	}
	text = strings.Trim(text, " *")
	if !strings.ContainsAny(text, "(,\n<") && path.Ext(strings.TrimSuffix(text, ".")) != "" && !strings.Contains(path.Ext(text), " ") {
		return strings.TrimSuffix(text, ".")
	}
	for word := range strings.FieldsSeq(text) {
		if word = strings.Trim(word, `*.,;()<>"'`); strings.ContainsAny(word, `./\`) {
			return word
		}
	}
	return text
}

// locate returns the path from the root of a file that a document names, trying from the document and then the root.
func (r *resolver) locate(name string) string {
	name, _, _ = strings.Cut(strings.ReplaceAll(strings.ReplaceAll(name, `\_`, "_"), `\`, "/"), "#")
	decoded, err := url.PathUnescape(name)
	if err != nil {
		decoded = name
	}
	for _, candidate := range [...]string{path.Join(path.Dir(r.Path), decoded), path.Join(".", decoded), path.Join(path.Dir(r.Path), name)} {
		if r.Exists(candidate) {
			return candidate
		}
	}
	return ""
}
