package resolve

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func wordOf(item *artifacts.Item) words.Concept { return roles.Word(item.Kind) }

var measureWords = words.Of(words.Vague, words.Number, words.NotNumber, words.Standard, words.Section)

// withoutIDs returns the node's text with its IDs left out, since their digits are no quantity. AES-256 stays.
func (c *record) withoutIDs(n int32) string {
	text := c.Nodes[n].Text
	var kept []byte
	at := text.Start
	for t := c.Nodes[n].FirstToken; t < c.Nodes[c.Nodes[n].End-1].EndToken && c.Tokens[t].Start < text.End; t++ {
		token := &c.Tokens[t]
		if token.Start >= at && !token.Is(ids.InMarkup) && (token.Kind != artifacts.NoKind || !c.Opens(c.Spelling(token), measureWords).Has(words.Standard)) {
			kept, at = append(kept, c.Text[at:token.Start]...), min(token.End, text.End)
		}
	}
	if at == text.Start {
		return c.Value(n)
	}
	return string(kept) + c.Text[at:text.End]
}

// describeMeasure finds a quantity or a named standard, or else the first vague word.
func (c *record) describeMeasure() {
	vague, vagueNode := "", c.node
	for n := range c.nodes() {
		if c.Nodes[n].Text.Empty() || !c.isText(n) {
			continue
		}
		text := c.withoutIDs(n)
		// The number of a section or footnote is no quantity.
		pointsElsewhere := false
		for match := range c.Scan(text, measureWords) {
			isDigits, before := words.IsDigit(text[match.Start]), strings.TrimRight(text[:match.Start], " ")
			pointsElsewhere = match.Concepts.Has(words.Section) || isDigits && (pointsElsewhere || strings.HasSuffix(before, "§") || strings.HasSuffix(before, "[^"))
			isNumber := isDigits && !pointsElsewhere
			if isNumber && !isOrdinalCell(c.Nodes[n].Form, n == c.node+1, text) || match.Concepts.Has(words.Number) || match.Concepts.Has(words.Standard) {
				c.traits |= artifacts.Quantified
				return
			}
			if match.Concepts.Has(words.Vague) && vague == "" {
				vague, vagueNode = text[match.Start:match.End], n
			}
		}
	}
	if vague != "" {
		c.add(artifacts.VagueWord, vagueNode, vague)
	}
}

func isOrdinalCell(form records.Form, first bool, text string) bool {
	return form == records.Cell && first && strings.Trim(text, "0123456789.") == ""
}

// describeCriterion looks for Given, When and Then in that order, or as three filled columns.
func (c *record) describeCriterion() {
	step := words.Given
	var columns words.Set
	for n := c.node; n < c.end; n++ {
		node, label := &c.Nodes[n], c.Meaning(n)
		switch {
		case node.Form == records.Fence && !c.isPlainFence(n), c.IsDuplicate(n):
			continue
		case node.Form == records.Row:
			columns = words.Set{}
		case (node.Form == records.Cell || node.Form == records.Pair) && label.Rest == 0 && label.Meets(roles.Steps) && label.Both(roles.Steps) != roles.Steps:
			if c.State(c.Value(n)) == artifacts.Filled {
				columns = columns.With(label.Both(roles.Steps))
			}
			if columns == roles.Steps {
				c.traits |= artifacts.HasCriterion
				return
			}
			continue
		case label.Rest == 0 && label.Set != words.Set{} && !label.Meets(roles.Steps) && !label.Is(words.Filler):
			step = words.Given
		}
		text := c.Line(n)
		if label.Both(roles.Steps) == roles.Steps || node.Form == records.Cell {
			text = c.Value(n)
		}
		if step = c.followSteps(withoutStruck(text), step, c.HasChildren(n)); step > words.Then {
			c.traits |= artifacts.HasCriterion
			return
		}
	}
}

func withoutStruck(text string) string {
	if !strings.Contains(text, "~~") {
		return text
	}
	var kept strings.Builder
	for n, part := range strings.Split(text, "~~") {
		if n%2 == 0 {
			kept.WriteString(part)
		}
	}
	return kept.String()
}

// followSteps returns the keyword that is awaited after the text. A new Given starts a new criterion.
func (c *record) followSteps(text string, step words.Concept, goesOn bool) words.Concept {
	for match := range c.Scan(text, roles.Steps) {
		switch {
		case match.Concepts.Has(words.Given) && startsClause(text, match.Start):
			step = words.When
		case step == words.When && match.Concepts.Has(words.When):
			step = words.Then
		case step == words.Then && match.Concepts.Has(words.Then) && (c.State(text[match.End:]) == artifacts.Filled || goesOn && !words.HasWord(text[match.End:]) || c.Opens(text[match.End:], notApplicable).Has(words.No)):
			return words.Then + 1
		}
	}
	return step
}

// startsClause tells the keyword from the same word in a sentence: "a given day".
func startsClause(text string, at int) bool {
	first, _ := utf8.DecodeRuneInString(text[at:])
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at], " "))
	return unicode.IsUpper(first) || !unicode.IsLetter(before) && before != ','
}

func (r *resolver) isPlainFence(n int32) bool {
	language := strings.ToLower(r.Label(n))
	return language == "" || language == "text" || language == "txt" || language == "plaintext"
}

func (r *resolver) isDiagram(n int32) bool {
	language, _, _ := strings.Cut(strings.ToLower(r.Label(n)), " ")
	return words.Among(language, "mermaid plantuml puml dot graphviz d2 c4 c4plantuml structurizr ascii") ||
		r.isPlainFence(n) && (r.Place(n).Has(words.Context) || r.Place(n).Has(words.Flows))
}
