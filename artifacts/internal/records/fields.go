package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	longestLabel   = 100
	mostLabelWords = 6
	// Inside a line, fewer words make a label, so that a clause before a colon is not one.
	mostInlineLabelWords = 3
	// The name of a field that has no colon is no longer than this.
	mostFieldWords = 4
)

type label struct {
	blocks.Span
	valueStart int32
	colon      bool
	emphasised bool
}

func (l label) found() bool { return !l.Empty() }

// labelAt reads "**L:**", "**L**:", "*L*:" or "L:". At the start of a line, "**L**" with no colon is a label too.
func (b *builder) labelAt(line blocks.Span, atLineStart bool) label {
	text := b.Text[line.Start:min(line.End, line.Start+longestLabel)]
	from := 0
	if strings.HasPrefix(text, "[x]") || strings.HasPrefix(text, "[X]") {
		from = 3
	}
	start, _ := words.NextWord(text, from)
	opening := text[:start]
	found := label{emphasised: strings.ContainsAny(opening, "*_") || strings.Contains(opening, "<b>") || strings.Contains(opening, "<strong>")}
	end, closed := labelEnd(text, start, found.emphasised)
	switch {
	case end < len(text) && text[end] == ':' && (end+1 == len(text) || strings.IndexByte(" *_<\t", text[end+1]) >= 0):
		found.colon = true
	case closed > 0 && atLineStart && (strings.Contains(opening, "**") || strings.Contains(opening, "<")):
		end = closed
	case atLineStart && found.emphasised && b.runInHeading(text[start:]) > 0:
		end = start + b.runInHeading(text[start:])
	case atLineStart && start == 0 && b.plainRunIn(text) > 0:
		end = b.plainRunIn(text)
		return label{Span: blocks.Span{Start: line.Start, End: line.Start + int32(end)}, valueStart: line.Start + int32(end+len(". ")), colon: true}
	default:
		return label{}
	}
	most := mostLabelWords
	if !atLineStart && !found.emphasised {
		most = mostInlineLabelWords
	}
	if count := words.Count(text[start:end], most+1); count == 0 || count > most {
		return label{}
	}
	found.Span = blocks.Span{Start: line.Start + int32(start), End: line.Start + int32(end)}
	value := b.Text[found.End:line.End]
	value = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(value, ":*_"), "</b>"), "</strong>"), " \t")
	found.valueStart = line.End - int32(len(value))
	return found
}

var fieldsOverLists = words.Fields.With(words.Linking).With(words.Of(words.Criteria, words.ContextRefs, words.Filler))

// runInHeading returns the length of a field's name that stands in italics with a full stop, as in "*States.* …", or 0.
func (b *builder) runInHeading(text string) int {
	end := strings.IndexAny(text, "*_")
	if end < 2 || text[end-1] != '.' || !strings.HasPrefix(text[end+1:], " ") {
		return 0
	}
	if meaning := b.vocabulary.Mean(text[:end], fieldsOverLists); !meaning.Known() || meaning.Set == words.Of(words.Filler) {
		return 0
	}
	return end
}

// plainRunIn is runInHeading with no italics, as in "Content Map. The screen shows …".
func (b *builder) plainRunIn(text string) int {
	const longestName = 24
	name, _, found := strings.Cut(text[:min(len(text), longestName)], ". ")
	if !found || !words.IsUpper(text[0]) || words.Count(name, mostFieldWords) == mostFieldWords || strings.ContainsAny(name, "0123456789") {
		return 0
	}
	if meaning := b.vocabulary.Mean(name, runInFields); !meaning.Known() {
		return 0
	}
	return len(name)
}

var runInFields = words.Of(words.Scope, words.Source, words.ContentMap, words.States, words.Validation, words.Strategy, words.Criteria)

// labelOfLine also takes a line that is only the name of a field, with no colon, when a list or table stands under it.
func (b *builder) labelOfLine(line *blocks.Block, below []blocks.Block) label {
	found := b.labelAt(line.Span, true)
	if !found.found() && line.Form == blocks.Item {
		found = b.questionAt(line.Span)
	}
	if found.found() || len(below) == 0 || line.Form == blocks.More || line.End-line.Start > longestLabel/2 {
		return found
	}
	next := &below[0]
	holdsList := next.Form == blocks.Item && next.Level > line.Level || next.Form == blocks.Row && next.Level >= line.Level
	if !holdsList || words.Count(b.Of(line.Span), mostFieldWords+1) > mostFieldWords {
		return found
	}
	meaning := b.vocabulary.Mean(b.Of(line.Span), fieldsOverLists)
	if !meaning.Known() || meaning.Set == words.Of(words.Filler) {
		return found
	}
	return label{Span: line.Span, valueStart: line.End}
}

// questionAt takes the question of "What does it show? The basket." for the label of its answer.
func (b *builder) questionAt(line blocks.Span) label {
	question, answer, _ := strings.Cut(b.Text[line.Start:min(line.End, line.Start+longestLabel)], "? ")
	first, _, _ := strings.Cut(question, " ")
	if answer == "" || !words.Among(first, "What Where Which Who How Why") || strings.ContainsAny(question, ".0123456789") {
		return label{}
	}
	end := line.Start + int32(len(question))
	return label{Span: blocks.Span{Start: line.Start, End: end}, valueStart: end + int32(len("? ")), colon: true}
}

// labelEnd returns the offset of the colon, or of what rules a colon out, and that of the closing emphasis.
func labelEnd(text string, start int, emphasised bool) (end, closed int) {
	inBracket := false
	for end = start; end < len(text); end++ {
		switch c, rest := text[end], text[end:]; {
		case endsLabel(rest), c == ')' && !inBracket, c != ')' && (inBracket || c == '(') && strings.HasPrefix(rest[1:], ":"):
			return end, closed
		case c == '(' || c == ')':
			inBracket = c == '('
		case inBracket:
		case emphasised && closed == 0 && closesEmphasis(rest):
			closed = end
		case closed > 0 && words.Markup(rest) > 0:
			end += words.Markup(rest) - 1
		case closed > 0 && strings.IndexByte("*_ ", c) < 0, !emphasised && strings.IndexByte(".,!", c) >= 0 && strings.HasPrefix(rest[1:], " "):
			return end, closed
		}
	}
	return end, closed
}

func endsLabel(text string) bool {
	c := text[0]
	return c == ':' || c == '|' || c == ';' || c == '\n' || strings.HasPrefix(text, "·") || strings.HasPrefix(text, "<br")
}

func closesEmphasis(text string) bool {
	return text[0] == '*' || strings.HasPrefix(text, "</") || strings.HasPrefix(text, "__")
}

// nextField returns the offset of the first label inside the text, or the text's end.
func (b *builder) nextField(text blocks.Span, fromStart bool) int32 {
	lastColon := text.Start + int32(strings.LastIndexByte(b.Of(text), ':'))
	for at := text.Start; at < lastColon; at++ {
		c := b.Text[at]
		if c == ' ' || at == text.Start && !fromStart || at > text.Start && !mayPrecedeLabel(b.Text[at-1], c) {
			continue
		}
		marked := c == '*' || c == '_' || strings.HasPrefix(b.Text[at:], "<b>") || strings.HasPrefix(b.Text[at:], "<strong>")
		if !marked && !b.afterSeparator(text.Start, at) {
			continue
		}
		if found := b.labelAt(blocks.Span{Start: at, End: text.End}, false); found.colon {
			return at
		}
	}
	return text.End
}

func mayPrecedeLabel(before, c byte) bool {
	return before == ' ' || before == '>' || before == '(' || before == '[' || before == '\n' && c != '\n'
}

// afterSeparator reports whether a plain label may start here: after a hard separator, or after a soft one
// when it has a capital or is known.
func (b *builder) afterSeparator(start, at int32) bool {
	first, _ := utf8.DecodeRuneInString(b.Text[at:])
	if !unicode.IsLetter(first) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(b.Text[max(start, at-8):at], " "))
	return strings.ContainsRune("·•|;>\n([", last) || strings.ContainsRune(".,—–-", last) && (unicode.IsUpper(first) || b.isKnownLabel(at))
}

// isKnownLabel is true of the name of a field before a colon, for writers who use no capitals.
func (b *builder) isKnownLabel(at int32) bool {
	const longestName = 24
	name, _, hasColon := strings.Cut(b.Text[at:min(len(b.Text), int(at)+longestName)], ": ")
	if !hasColon || b.Text[at-1] != ' ' {
		return false
	}
	meaning := b.vocabulary.Mean(name, fieldsOverLists)
	return meaning.Known() && !meaning.Has(words.Filler) && !meaning.Meets(words.Steps)
}

// trimSeparators returns where the text that starts at start ends, before the fields in rest.
func (b *builder) trimSeparators(start int32, rest blocks.Span) int32 {
	if rest.Empty() {
		return rest.End
	}
	return start + int32(len(strings.TrimRight(b.Text[start:rest.Start], " \n·•|;,([")))
}

// addFields adds each labelled value of the rest of a line.
func (b *builder) addFields(rest blocks.Span) {
	for !rest.Empty() {
		found := b.labelAt(rest, false)
		node := Node{Form: Inline, Start: rest.Start, Label: found.Span, Text: blocks.Span{Start: found.valueStart, End: rest.End}}
		rest.Start = b.nextField(node.Text, b.startsBold(node.Text))
		node.Text.End = b.trimSeparators(node.Text.Start, rest)
		// The bracket of "(Trigger: a new store)" is no part of the value.
		if value := strings.TrimSuffix(b.Of(node.Text), "."); strings.HasSuffix(value, ")") && !strings.Contains(value, "(") {
			node.Text.End = node.Text.Start + int32(len(value)) - 1
		}
		b.add(node)
	}
}

func (b *builder) startsBold(text blocks.Span) bool { return strings.HasPrefix(b.Of(text), "**") }
