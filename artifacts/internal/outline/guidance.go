package outline

import (
	"sort"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	templateSentence = reading.Stated("template-sentence", "A sentence of five or more words that stands in one of the project's templates is guidance. A requirement that is the template's own stays.")
	noteToWriter     = reading.Stated("note-to-writer", "A quote, or a text that is all in italics, is guidance when it tells the writer what to write or gives an example.")
	labelledExample  = reading.Stated("labelled-example", "What stands under a label such as “Example:”, outside any item, is guidance.")
	rowOfPrompts     = reading.Stated("row-of-prompts", "A row that holds only a template's prompts is guidance.")
)

// Topics lists the readings of this stage.
func Topics() []reading.Topic {
	return []reading.Topic{{
		Question: "What is guidance, which defines, links and fills nothing?",
		Readings: []*reading.Reading{templateSentence, noteToWriter, labelledExample, rowOfPrompts},
	}}
}

// guidance is a run of text that speaks to the writer. isValue is true when it stands in the place of a field's value.
type guidance struct {
	blocks.Span
	isValue bool
	text    string
}

// findGuidance returns the runs in order.
func (f *File) findGuidance() (found []guidance) {
	inNote := false
	f.Root().Walk(func(node Node) bool {
		// The rest of a quote belongs to the note that opens it.
		inNote = inNote && node.Quoted() && f.continuesQuote(found[len(found)-1].End, node) && !isQuotedRecord(node)
		switch {
		case node.Is(records.Row) && isRowOfPrompts(node):
			found = append(found, guidance{Span: f.linesOf(node)})
			return true
		case isLabelledExample(node):
			found = append(found, guidance{Span: f.linesOf(node)})
			return true
		case isNoteToWriter(node) || inNote && node.HasValue():
			found, inNote = append(found, f.noteAt(node)), node.Quoted()
			return node.Is(records.Cell) || node.Is(records.Pair)
		case f.Language.templates == nil || !templateSentence.On():
		case isHouseRequirement(node):
			return true
		default:
			found = appendTemplateSentences(found, node)
		}
		return false
	})
	return found
}

func (f *File) continuesQuote(end int32, node Node) bool {
	return !strings.Contains(f.Between(end, node.Start()), "\n\n")
}

// linesOf spans the whole lines of a node and all under it.
func (f *File) linesOf(node Node) blocks.Span {
	start, end := strings.LastIndexByte(f.Text[:node.Start()], '\n')+1, int(node.End())
	rest, _, _ := strings.Cut(f.Text[end:], "\n")
	return blocks.Span{Start: int32(start), End: int32(end + len(rest))}
}

func (f *File) noteAt(node Node) guidance {
	if node.Is(records.Cell) || node.Is(records.Pair) || node.HasLabel() && isItalic(node.Value()) && !node.Quoted() {
		return guidance{node.ValueSpan(), true, node.Value()}
	}
	// Further fields on the line are part of the note.
	rest, _, _ := strings.Cut(f.Text[node.ValueSpan().End:], "\n")
	return guidance{Span: blocks.Span{Start: node.Start(), End: node.ValueSpan().End + int32(len(rest))}}
}

// isRowOfPrompts is false of a row with an ID such as FR-NNN, which hides an item.
func isRowOfPrompts(row Node) bool {
	prompts := 0
	for cell := range row.Children() {
		switch {
		case row.File.Language.IsPrompt(cell.Value()):
			prompts++
		// In a changelog a number is a version, whose sign-off may be what is not filled in.
		case words.HasWord(cell.Value()) && (!IsOrdinal(cell.Value()) || row.Place().InChangelog()):
			return false
		}
	}
	return prompts > 0 && !row.FirstChild().Lead().Known() && rowOfPrompts.On()
}

func isLabelledExample(node Node) bool {
	if !node.Is(records.Paragraph) || node.HasValue() || !node.Meaning().Has(words.Aside) || node.Place().InRecord {
		return false
	}
	label := node.File.Language.Mean(node.Label(), words.Of(words.Guidance))
	return label.Is(words.Guidance) && !node.Place().Has(words.Criteria) && labelledExample.On()
}

// isQuotedRecord is true of a requirement, a criterion or a field such as the status that stands in a quote.
func isQuotedRecord(node Node) bool {
	isField := node.IsField() && node.Meaning().Meets(words.Fields) && !node.Meaning().Has(words.Note)
	return node.Lead().Known() && node.SetOff() || isField || node.File.Language.Starts(node.Line(), words.Given)
}

func isNoteToWriter(node Node) bool {
	language := node.File.Language
	switch {
	case !node.HasValue() && !node.Quoted(), !noteToWriter.On():
		return false
	case node.Quoted() && !node.Is(records.Row):
		return !isQuotedRecord(node) && prose.Instructs(language.Vocabulary, withoutCallout(node.Line()), !node.Place().InRecord)
	case node.Is(records.Paragraph) && isItalic(restOfParagraph(node)):
		return node.Lead() == nil && prose.Instructs(language.Vocabulary, restOfParagraph(node), !node.Place().InRecord)
	}
	return isItalic(node.Value()) && prose.Instructs(language.Vocabulary, node.Value(), false)
}

// restOfParagraph is the node's text with the further fields of its last line.
func restOfParagraph(node Node) string {
	last := node
	for last.NextSibling().Is(records.Inline) {
		last = last.NextSibling()
	}
	return node.File.Between(node.Start(), last.ValueSpan().End)
}

func withoutCallout(text string) string {
	if _, rest, closed := strings.Cut(text, "]"); closed && strings.HasPrefix(text, "[!") {
		return rest
	}
	return text
}

func isItalic(text string) bool {
	if len(text) < 3 || text[0] != '_' && text[0] != '*' || text[1] == text[0] {
		return strings.HasPrefix(text, "<em>") || strings.HasPrefix(text, "<i>")
	}
	return strings.HasSuffix(strings.TrimRight(text, "."), text[:1])
}

// isHouseRequirement is true of a record, in the document of its kind, whose statement is the template's own and is no
// instruction. Every project of the house then has that item.
func isHouseRequirement(record Node) bool {
	id, statement := record.Lead(), record.Value()
	if record.Is(records.Row) {
		id = record.FirstChild().Lead()
		statement = record.FindChild(func(cell Node) bool { return cell.Lead() == nil && isSentence(cell.Value()) }).Value()
	} else if record.Is(records.Heading) && !isSentence(statement) {
		statement = record.FirstChild().Value()
	}
	language := record.File.Language
	if !id.Known() || record.Is(records.Cell) || record.IsTitle() || !record.File.Is(language.Kinds.Of(id.Kind).Home) {
		return false
	}
	for start, end := range prose.Sentences(statement) {
		return language.templates.hasSentence(statement[start:end]) && !prose.Instructs(language.Vocabulary, statement, false)
	}
	return false
}

func appendTemplateSentences(found []guidance, node Node) []guidance {
	// The first cell names what its row is about, as a label does.
	if node.Is(records.Cell) && node == node.Parent().FirstChild() {
		return found
	}
	text := proseOf(node)
	offset := node.ValueSpan().End - int32(len(text))
	for start, end := range prose.Sentences(text) {
		sentence := text[start:end]
		// A prompt stays, so that a finding can quote it.
		if node.File.Language.templates.hasSentence(sentence) && !isAnswer(node, sentence) {
			isValue := start == 0 && offset > node.Start() || start == 0 && node.Is(records.Cell)
			found = append(found, guidance{blocks.Span{Start: offset + int32(start), End: offset + int32(end)}, isValue, sentence})
		}
	}
	return found
}

// isAnswer is true of what a template may offer ready to use: N/A with its reason, and a lens or a checked box.
func isAnswer(node Node, sentence string) bool {
	language := node.File.Language
	keepsItsRecord := node.Lead() != nil && language.PromptIn(sentence) != ""
	standsAlone := node.Is(records.Paragraph) && !node.HasLabel() && node.Lead() == nil
	return keepsItsRecord || language.IsPrompt(sentence) && !standsAlone || language.Starts(sentence, words.NotApplicable)
}

// withoutGuidance blanks the runs. A value leaves a question mark, so that its label does not take the next paragraph.
func withoutGuidance(text string, runs []guidance) string {
	blanked := []byte(text)
	for _, run := range runs {
		for at := run.Start; at < run.End; at++ {
			if blanked[at] != '\n' {
				blanked[at] = ' '
			}
		}
		if run.isValue && !run.Empty() {
			blanked[run.Start] = '?'
		}
	}
	return string(blanked)
}

// Guidance returns the guidance that stands in the place of the node's value, or "".
func (n Node) Guidance() string {
	runs := n.File.guidance
	first := sort.Search(len(runs), func(i int) bool { return runs[i].Start >= n.Start() })
	if first < len(runs) && runs[first].Start < n.End() {
		return runs[first].text
	}
	return ""
}
