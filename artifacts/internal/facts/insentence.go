package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var fieldInSentence = reading.Inferred("field-in-sentence", "With no label for a field, a sentence that opens with its name gives it: “Its source is …”, “It applies to …”, “For validation, …”.")

// statedInSentence returns the node and the value of a sentence of the record that states a field.
func (r *record) statedInSentence(concept words.Concept) (at outline.Node, value string) {
	for node := range r.nodes() {
		if node.Is(records.Fence) || !fieldInSentence.On() {
			continue
		}
		text := node.Value()
		for start, end := range prose.Sentences(text) {
			for clause := range strings.SplitSeq(text[start:end], "; ") {
				if value = cmp.Or(r.valueAfterName(clause, concept), r.valueInSecondHalf(clause, concept)); value != "" {
					return node, value
				}
			}
		}
	}
	return outline.None, ""
}

// withoutOwner drops the "of this rule" from what follows a field's name.
func withoutOwner(text string) string {
	for _, opening := range [...]string{"of this ", "of the ", "for this ", "for the "} {
		if rest, found := strings.CutPrefix(text, opening); found {
			_, rest, _ = strings.Cut(rest, " ")
			return rest
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(text, "của quy tắc "), "này ")
}

var namedInText = reading.Doubtful("field-named-in-text", "Failing that, the second or a later sentence of a rule or a screen that has the name of the field may give it.", "that sentence was not understood")

// fieldNamedInText is the last resort for a record in running text. Its first sentence is the statement, which may have any word.
func (r *record) fieldNamedInText(role artifacts.Role, concept words.Concept) (field artifacts.Field, found bool) {
	isFirst := true
	for node := range r.nodes() {
		if node.Is(records.Fence) || node.Is(records.Heading) || !node.Meaning().Empty() && !node.Meaning().Meets(ownWords) {
			continue
		}
		text := node.Value()
		for start, end := range prose.Sentences(text) {
			if !isFirst && r.Language.Holds(text[start:end], concept) && namedInText.On() {
				return fieldAt(role, node, strings.TrimSpace(text[start:end]), namedInText), true
			}
			isFirst = false
		}
	}
	return field, false
}

func (r *record) ruleField(role artifacts.Role, concept words.Concept) (field artifacts.Field, found bool) {
	if field, found = r.bestField(role, concept); found {
		return field, true
	}
	return r.fieldNamedInText(role, concept)
}

// valueInSecondHalf reads the source in "It applies to all boats and comes from the Harbour Act."
func (r *record) valueInSecondHalf(clause string, concept words.Concept) string {
	if r.valueAfterName(clause, words.Scope) == "" {
		return ""
	}
	for _, half := range strings.Split(clause, " and ")[1:] {
		if value := r.valueAfterName(half, concept); value != "" {
			return value
		}
	}
	return ""
}

var topicOpenings = []string{"for", "as for", "as to", "on", "về"}

// valueAfterName allows a pronoun or the word for the kind before the name, and needs a verb after it or in it.
func (r *record) valueAfterName(clause string, concept words.Concept) string {
	const longestOpening = 48
	name := r.Language.First(clause[:min(len(clause), longestOpening)], words.Of(concept))
	if name.End == 0 {
		return ""
	}
	// "For validation, both fields are required."
	if value, isTopic := strings.CutPrefix(clause[name.End:], ", "); isTopic && slices.Contains(topicOpenings, words.Fold(clause[:name.Start])) {
		return value
	}
	for word := range strings.FieldsSeq(strings.ToLower(clause[:name.Start])) {
		if !words.Among(strings.Trim(word, "*_"), " it its it's is this the rule rule's screen screen's quy tắc này") {
			return ""
		}
	}
	verb, value, _ := strings.Cut(withoutOwner(strings.TrimLeft(clause[name.End:], " ")), " ")
	_, lastOfName, _ := strings.Cut(strings.ToLower(clause[name.Start:name.End]), " ")
	switch {
	case words.Among(verb, "is are là"):
		return value
	case words.Among(verb, "shall must"):
		return strings.TrimPrefix(value, "be ")
	case words.Among(lastOfName, "to on by from") || strings.HasSuffix(lastOfName, " cho"):
		return strings.TrimSpace(clause[name.End:])
	}
	return ""
}
