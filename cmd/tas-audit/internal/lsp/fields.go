package lsp

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// mostExamples bounds the links that are looked at to learn what a label is for.
const mostExamples = 500

// kindsOfField returns the kinds that the field at the cursor can link to, or none when any ID may stand there.
func (c cursor) kindsOfField() []artifacts.Kind {
	label := labelAt(c.text(c.file), c.offset-len(c.typed))
	if label == "" {
		return nil
	}
	for _, name := range []string{label, strings.TrimSuffix(label, "s")} {
		if kind := c.Schema.Named(name); kind != artifacts.NoKind {
			return []artifacts.Kind{kind}
		}
	}
	subject := c.lastItem(func(*artifacts.Item) bool { return true })
	if subject == nil {
		return nil
	}
	kinds := c.kindsLinkedUnder(label, subject.Kind)
	if len(kinds) == 1 && c.couldBeTyping(kinds[0]) {
		return kinds
	}
	for _, kind := range c.Schema.Kinds() {
		if c.Schema.Relation(subject.Kind, kind) != "" {
			kinds = append(kinds, kind)
		}
	}
	if !slices.ContainsFunc(kinds, c.couldBeTyping) {
		return nil
	}
	return kinds
}

func (c cursor) couldBeTyping(kind artifacts.Kind) bool {
	letters, _, _ := strings.Cut(strings.ToUpper(c.typed), "-")
	return slices.ContainsFunc(c.Items, func(item *artifacts.Item) bool {
		return item.Kind == kind && strings.HasPrefix(strings.ToUpper(c.nameIn(c.file, item)), letters)
	})
}

// kindsLinkedUnder learns what a label is for from the items that already use it, so it needs no word of any language.
func (c cursor) kindsLinkedUnder(label string, subject artifacts.Kind) (kinds []artifacts.Kind) {
	seen := map[artifacts.Kind]int{}
	for n := range c.References {
		reference := &c.References[n]
		isExample := reference.Why.Links() && reference.Subject != nil && reference.Subject.Kind == subject
		if !isExample || slices.Contains(kinds, reference.Kind) || seen[reference.Kind] == mostExamples {
			continue
		}
		seen[reference.Kind]++
		if at := c.placeOf(reference); labelAt(c.text(at.file), at.start) == label {
			kinds = append(kinds, reference.Kind)
		}
	}
	return kinds
}

var lastLabel = pattern(`([^:;·,.()]+):[^:]*$`)

// labelAt returns the header of the table column at an offset, or else the words before the last colon, or "".
func labelAt(t *text, offset int) string {
	plain := func(label string) string { return strings.ToLower(strings.Trim(label, " \t*_`-+#>")) }
	cellsOf := func(row string) []string { return strings.Split(strings.ReplaceAll(row, `\|`, ""), "|") }
	isRow := func(number int) bool { return strings.HasPrefix(strings.TrimSpace(t.at(t.line(number))), "|") }
	number := t.lineAt(offset)
	before := t.content[t.line(number).start:offset]
	if !isRow(number) {
		if match := lastLabel().FindStringSubmatch(before); match != nil {
			return plain(match[1])
		}
		return ""
	}
	for number > 0 && isRow(number-1) {
		number--
	}
	headers, column := cellsOf(t.at(t.line(number))), len(cellsOf(before))-1
	// The first column says what the row is about, and links nothing.
	if column <= 1 || column >= len(headers) {
		return ""
	}
	return plain(headers[column])
}
