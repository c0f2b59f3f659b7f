package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// lead is an ID at the start of a line, and how it is parted from what follows.
type lead struct {
	token, textStart int32
	// marked means a colon or dash after the ID, or bold around it. setOff also allows a bracket or a capital.
	marked, setOff bool
	foreign        bool
}

// suits keeps a sentence or a wrapped line that happens to start with an ID from becoming a record.
func (l lead) suits(form blocks.Form) bool {
	switch {
	case l.foreign || form == blocks.More:
		return l.marked
	case form == blocks.Paragraph:
		return l.setOff || l.marked
	}
	return true
}

// findLead looks for a token before which stand only marks, a checkbox, or the number of a heading or a clause.
func (b *builder) findLead(line blocks.Span, numbered bool) lead {
	b.skipTo(line.Start)
	if int(b.token) == len(b.Tokens) || b.Tokens[b.token].Start >= line.End {
		return lead{token: None}
	}
	n := b.token
	for b.Tokens[n].Is(ids.InMarkup) && int(n+1) < len(b.Tokens) && b.Tokens[n+1].Start < line.End {
		n++
	}
	token := &b.Tokens[n]
	if token.Is(ids.InMarkup) || token.End > line.End || !onlyMarks(withoutClauseNumber(b.Text[line.Start:token.Start]), numbered, token) {
		return lead{token: None}
	}
	return b.leadAt(n, line)
}

// leadAt looks at how the token that leads a line is parted from the rest of it.
func (b *builder) leadAt(n int32, line blocks.Span) lead {
	token := &b.Tokens[n]
	found := lead{token: n, foreign: token.Kind == artifacts.NoKind}
	after := b.Text[token.End:line.End]
	start, _ := words.NextWord(after, 0)
	between := after[:start]
	if cut := strings.IndexAny(between, "([{\"“'≥≤$"); cut >= 0 && !strings.Contains(between[:cut+1], "](") {
		between = between[:cut]
	}
	first, _ := utf8.DecodeRuneInString(after[start:])
	separated := strings.ContainsAny(between, ":—–|·") || strings.Contains(between, "- ") || strings.Contains(between, "<br")
	// In "**AT-1, Clerk.**" the comma starts a title.
	hasBoldTitle := between == ", " && unicode.IsUpper(first) && strings.HasSuffix(b.Text[line.Start:token.Start], "**") && !b.startsAt(n+1, token.End+int32(start))
	listed := strings.ContainsAny(between, ",/;→") && !separated && !hasBoldTitle
	found.marked = !listed && (separated || strings.ContainsAny(b.Text[line.Start:token.Start], "*~") || strings.Contains(between, "</"))
	found.setOff = !listed && (separated || len(between) < start || start == len(after) || !unicode.IsLower(first))
	// Opening emphasis belongs to the text, where it may start a label.
	if space := strings.LastIndexByte(between, ' '); space >= 0 && strings.Trim(between[space+1:], "*_`~<>") == "" {
		between = between[:space+1]
	}
	found.textStart = token.End + int32(len(between))
	return found
}

// headsSection is true of "C4 Level 3: Components", where what looks like an ID stands before the name of a section.
func (b *builder) headsSection(heading blocks.Span, found lead) bool {
	if strings.Contains(b.Text[b.Tokens[found.token].Start:b.Tokens[found.token].End], "-") {
		return false
	}
	title := b.Text[found.textStart:heading.End]
	meaning := b.vocabulary.Mean(title[strings.LastIndexAny(title, ":—–")+1:], words.Labels)
	return meaning.Rest == 0 && (meaning.Plural.Meets(words.Kinds) || meaning.Has(words.Context))
}

var citingLabels = words.Of(words.Link, words.DesignReference, words.Dependencies)

// awaitsCitation is true right after a label such as "Design Reference" that has no value yet.
func (b *builder) awaitsCitation() bool {
	last := &b.Nodes[len(b.Nodes)-1]
	if last.Form != Paragraph || !last.Text.Empty() {
		return false
	}
	meaning := b.vocabulary.Mean(b.Of(last.Label), citingLabels)
	return meaning.Known()
}

func (b *builder) startsAt(token, offset int32) bool {
	return int(token) < len(b.Tokens) && b.Tokens[token].Start == offset
}

// withoutClauseNumber drops "2.1", "§2.1.", "(a)", "b)" or "iv." from the start. Markdown takes none of them for a list.
func withoutClauseNumber(before string) string {
	number, rest, found := strings.Cut(before, " ")
	if !found {
		return before
	}
	number = strings.Trim(number, "*_§")
	bare := strings.Trim(number, "(.)")
	isDotted := strings.Contains(number, ".") && strings.Trim(bare, "0123456789.") == ""
	isCounter := len(bare) == 1 || strings.Trim(bare, "ivx") == "" || strings.Trim(bare, "IVX") == "" || len(bare) == 2 && words.IsDigit(bare[0])
	if isDotted || isCounter && strings.ContainsAny(number, ".)") {
		return rest
	}
	return before
}

func onlyMarks(before string, numbered bool, token *ids.Token) bool {
	if len(before) > 120 {
		return false
	}
	for start, end := words.NextWord(before, 0); start < end; start, end = words.NextWord(before, end) {
		checkbox := end-start == 1 && start > 0 && before[start-1] == '[' && strings.HasPrefix(before[end:], "]")
		projectCode := token.Is(ids.AfterCode) && before[end:] == "-"
		if !checkbox && !projectCode && (!numbered || !words.IsDigit(before[start])) {
			return false
		}
	}
	return true
}
