package names

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const longestName = 400

// Name is a record's name taken apart.
type Name struct {
	// Text has no numbering, no "Module:" or "Persona 1:" before it, and no description after it.
	Text string
	// Aliases are the other things that it answers to: "Persona 1", what stood in brackets.
	Aliases []string
	// SaysKind is true when the word for the kind stood before or after it.
	SaysKind bool
	// IsCompound is true when that word stood first with no mark or number after it, as in "Component Design Patterns".
	IsCompound bool
}

// Of takes apart the text of a heading, list item or cell that names an item of the kind.
func Of(vocabulary *words.Vocabulary, text string, kind *kinds.Kind) Name {
	name := Name{Text: WithoutNumbering(words.Clean(text[:min(len(text), longestName)]))}
	name.cutKindBefore(vocabulary, kind.Word)
	name.cutDescription()
	if !kind.Has(schema.ProperName) {
		name.noteKindAfter(vocabulary, kind.Word)
	}
	return name.finished()
}

// Plain is Of for a text that names no item, such as the title of a section.
func Plain(text string) Name {
	name := Name{Text: WithoutNumbering(words.Clean(text[:min(len(text), longestName)]))}
	name.cutDescription()
	return name.finished()
}

// cutKindBefore takes "Module:" or "Persona 1 —" from the start.
func (n *Name) cutKindBefore(vocabulary *words.Vocabulary, word words.Concept) {
	match := vocabulary.Opening(n.Text, words.Of(word))
	if match.Concepts.Empty() || n.Text[match.End-1] == 's' || !words.HasWord(n.Text[match.End:]) {
		return
	}
	if n.Text[match.End] == '-' && !words.IsUpper(n.Text[match.End+1]) && words.IsLetter(n.Text[match.End+1]) {
		return // Component-based
	}
	n.SaysKind = true
	// A bilingual heading says the word twice: "Phân hệ (Module): Loans".
	again := vocabulary.Opening(n.Text[match.End:], words.Of(word))
	if !again.Concepts.Empty() && strings.HasPrefix(n.Text[match.End+again.End:], ")") {
		match.End += again.End + 1
	}
	number, rest := cutNumber(n.Text[match.End:])
	nextWord, _ := words.NextWord(rest, 0)
	n.IsCompound = number == "" && rest[:nextWord] == " "
	if number != "" {
		n.Aliases = append(n.Aliases, n.Text[:match.End]+" "+number)
	}
	if isCode(number) {
		n.Aliases = append(n.Aliases, number)
	}
	if words.HasWord(rest) {
		n.Aliases, n.Text = append(n.Aliases, n.Text), strings.TrimLeft(rest, " :.—–-·")
	}
}

// isCode is true of "M1", which names an item by itself, and false of "1" and "A".
func isCode(number string) bool { return len(number) > 1 && !words.IsDigit(number[0]) }

// cutNumber takes the "1", "A" or "M1" from " 1: Name".
func cutNumber(text string) (number, rest string) {
	start, end := words.NextWord(text, 0)
	number, rest = text[start:end], text[end:]
	isDigits := strings.Trim(number, "0123456789") == ""
	isLetter := len(number) == 1 && !strings.HasPrefix(rest, " ")
	isShortCode := len(number) <= 3 && strings.TrimRight(number, "0123456789") != number && words.HasWord(rest)
	if start == 1 && (isDigits || isLetter || isShortCode) {
		return number, rest
	}
	return "", text
}

// cutDescription drops what follows a sentence, a dash, a colon or a bracket. A short one may be a second name.
func (n *Name) cutDescription() {
	// A short word before a full stop may be an abbreviation: "St. Mary".
	const longestAbbreviation = 4
	if first, _, found := strings.Cut(n.Text, ". "); found && len(first)-strings.LastIndexByte(first, ' ')-1 > longestAbbreviation {
		n.Text = first
	}
	for _, separator := range [...]string{": ", " — ", " – ", " - ", " · ", " (", " -> ", " <- ", " → ", " ← "} {
		before, after, found := strings.Cut(n.Text, separator)
		if !found {
			continue
		}
		n.Text = before
		if words.Count(after, 5) < 5 {
			n.Aliases = append(n.Aliases, before+" "+after, after)
		}
	}
}

// noteKindAfter lets "Handover Module" answer to "Handover".
func (n *Name) noteKindAfter(vocabulary *words.Vocabulary, word words.Concept) {
	space := strings.LastIndexByte(n.Text, ' ')
	if space > 0 && vocabulary.Starts(n.Text[space:], word) && !strings.HasSuffix(n.Text, "s") {
		n.Aliases, n.SaysKind = append(n.Aliases, n.Text[:space]), true
	}
}

// finished adds the short forms of "Mai, the baker", "M1 Intake" and "The baker".
func (n *Name) finished() Name {
	for _, separator := range [...]string{", ", " the "} {
		if before, _, found := strings.Cut(n.Text, separator); found {
			n.Aliases = append(n.Aliases, before)
		}
	}
	if code, rest, found := strings.Cut(n.Text, " "); found && len(code) <= 3 && words.IsUpper(code[0]) && words.IsDigit(code[len(code)-1]) {
		n.Aliases = append(n.Aliases, rest)
	}
	for _, article := range [...]string{"The ", "the "} {
		if rest, found := strings.CutPrefix(n.Text, article); found {
			n.Aliases = append(n.Aliases, rest)
		}
	}
	n.Text = strings.Trim(n.Text, " :.")
	return *n
}

// WithoutNumbering drops an emoji and "4.1", "4A." or "IV." from the start.
func WithoutNumbering(text string) string {
	start, _ := words.NextWord(text, 0)
	number, rest, found := strings.Cut(text[start:], " ")
	isNumbering := found && words.IsDigit(number[0]) && (strings.Trim(number, "0123456789.)") == "" || strings.HasSuffix(number, "."))
	if !isNumbering && words.LetterNumbering(text[start:]) == 0 {
		return text[start:]
	}
	start, _ = words.NextWord(rest, 0)
	return rest[start:]
}
