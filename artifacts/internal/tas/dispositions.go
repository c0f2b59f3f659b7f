package tas

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// ReadDispositions gives the file's documents their answers to the lenses.
func ReadDispositions(f *define.Finder, lenses []*artifacts.Lens) {
	var found []artifacts.Disposition
	var section artifacts.Position
	f.Root().Walk(func(node outline.Node) bool {
		if !node.Place().Has(words.Disposition) || node.Place().InChangelog() {
			return false
		}
		section = cmp.Or(section, node.Position())
		lens, nameEnd := lensOf(node, lenses)
		if lens != nil {
			found = append(found, answerOf(f, node, lens, nameEnd))
		}
		return lens != nil
	})
	for _, document := range f.Documents {
		document.Dispositions, document.DispositionsAt = found, section
	}
}

// lensOf returns the lens that a record answers, by its ID or else its name, and the offset after that.
func lensOf(record outline.Node, lenses []*artifacts.Lens) (lens *artifacts.Lens, end int32) {
	if !isRecord(record) && !record.Is(records.Pair) {
		return nil, 0
	}
	name, end := record.Label(), record.LabelSpan().End
	nameOf := func(lens *artifacts.Lens) string { return lens.Name }
	if token := lensID(record); token != nil {
		name, end = record.File.Spelling(token), token.End
		nameOf = func(lens *artifacts.Lens) string { return lens.ID }
	} else if record.Is(records.Row) {
		name, end = record.FirstChild().Value(), record.FirstChild().ValueSpan().End
	}
	for _, lens := range lenses {
		if nameOf(lens) != "" && words.NameKey(nameOf(lens)) == words.NameKey(name) {
			return lens, end
		}
	}
	return nil, 0
}

var (
	detailLabels = words.Of(words.Note, words.Link)
	notDetails   = words.Of(words.Meta, words.Date, words.Name)
)

func answerOf(f *define.Finder, record outline.Node, lens *artifacts.Lens, nameEnd int32) artifacts.Disposition {
	answer := artifacts.Disposition{Lens: lens, At: record.Position(), State: artifacts.Blank}
	var details []string
	for part := range record.Through(record.Last()) {
		text := textAfterLens(part, lens, nameEnd)
		if text == "" {
			continue
		}
		if answer.State == artifacts.Blank {
			answer.State, text = answerIn(part, text)
		}
		if answer.State == artifacts.Blank && !mayPrecedeAnswer(part) {
			continue
		}
		if f.Language.State(text) != artifacts.Blank && !part.Meaning().Meets(notDetails) {
			details = append(details, text)
			answer.Refs = append(answer.Refs, refsIn(f, part, text)...)
		}
	}
	answer.Detail = strings.TrimLeft(words.Excerpt(strings.Join(details, "; ")), " :—–-")
	return answer
}

// textAfterLens returns a part's text without the lens's own ID and name.
func textAfterLens(part outline.Node, lens *artifacts.Lens, nameEnd int32) string {
	namesLens := part.Start() < nameEnd && nameEnd <= part.ValueSpan().End
	switch {
	case part.IsInsideCell(), namesLens && part.Is(records.Cell):
		return ""
	case !namesLens:
		return part.Line()
	}
	text := part.File.Between(nameEnd, part.ValueSpan().End)
	if _, rest, named := strings.Cut(text, lens.Name); named {
		return rest
	}
	return text
}

// mayPrecedeAnswer is true of a column of refs or reasons that stands before the answer's.
func mayPrecedeAnswer(part outline.Node) bool {
	return len(part.IDs()) > 0 || part.Meaning().Meets(detailLabels) || part.Meaning().Is(words.Filler)
}

var answerWords = words.Of(words.Covered, words.NotApplicable, words.Negation, words.Unfilled)

// answerIn finds Covered or N/A, which must open a cell. "Not covered" and "TBD" are no answer.
func answerIn(part outline.Node, text string) (state artifacts.FieldState, rest string) {
	if state = tickIn(part, text); state != artifacts.Blank {
		return state, ""
	}
	match := part.File.Language.First(text, answerWords)
	switch {
	case part.Is(records.Cell) && words.HasWord(text[:match.Start]):
	case match.Concepts.Has(words.NotApplicable):
		return artifacts.NotApplicable, text[match.End:]
	case match.Concepts.Has(words.Covered):
		return artifacts.Filled, text[match.End:]
	}
	return artifacts.Blank, text
}

var answerColumns = words.Of(words.Disposition, words.Status, words.Result, words.Matrix, words.Covered, words.NotApplicable)

// tickIn reads a cell that is only a tick, in the column of answers or in that of one answer. An x may be a cross there.
func tickIn(cell outline.Node, text string) artifacts.FieldState {
	if !cell.Is(records.Cell) || !outline.IsTick(text) {
		return artifacts.Blank
	}
	switch column := cell.File.Language.Mean(cell.Label(), answerColumns.With(words.Of(words.Negation))); {
	case column.Is(words.NotApplicable) && !column.Has(words.Covered):
		return artifacts.NotApplicable
	case column.Has(words.Negation):
	case column.Is(words.Covered), column.Meets(answerColumns) && strings.ContainsAny(text, "✓✔✅☑"):
		return artifacts.Filled
	}
	return artifacts.Blank
}

func refsIn(f *define.Finder, part outline.Node, text string) (refs []*artifacts.Item) {
	for _, kind := range f.Index.Kinds.All {
		if kind.Home > artifacts.PRD {
			continue
		}
		refs = append(refs, f.Cited(part, kind.ID)...)
		for found := range f.Index.Names(kind.ID).Find(text) {
			refs = append(refs, found.Item)
		}
	}
	return refs
}
