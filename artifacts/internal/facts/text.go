package facts

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	ownWords = words.Of(words.Measure, words.Criteria, words.Statement)
	notText  = words.Bookkeeping.With(words.Linking).With(words.Of(words.Type, words.Source))
)

// isText is true of the nodes that say what the item is, as against its links and bookkeeping. The nearest label that
// we know decides.
func (r *record) isText(node outline.Node) bool {
	for ; node.Index() > r.first.Index(); node = node.Parent() {
		label := node.Meaning()
		if node.HasLabel() && isOfHistory(node.Label()) {
			return false
		}
		if label.Empty() || label.Rest > 1 {
			continue
		}
		headsOwnText := (label.Meets(ownWords) || label.Has(r.kind.Word)) && !label.Has(words.ID)
		if headsOwnText || !label.Meets(notText) {
			return true
		}
		// An expected result is a note on anything but a criterion.
		return r.kind.Asks(schema.Testability) && r.Language.Holds(node.Label(), words.Result)
	}
	return true
}

// isOfHistory is true of the label of a remark on an earlier version: "Changed in v3", "Previously".
func isOfHistory(label string) bool {
	for _, opening := range [...]string{"Changed in ", "Revised in ", "Amended in ", "Updated in ", "Previously", "Formerly", "Trước đây"} {
		if strings.HasPrefix(label, opening) {
			return true
		}
	}
	return false
}

// withoutIDs returns the node's value with its IDs left out, since their digits are no quantity. AES-256 stays.
func withoutIDs(node outline.Node) string {
	file, value := node.File, node.ValueSpan()
	var kept []byte
	at := value.Start
	for _, token := range node.AllIDs() {
		if token.Start >= value.End {
			break
		}
		isStandard := token.Foreign() && file.Language.Starts(file.Spelling(&token), words.Standard)
		if token.Start >= at && !token.Is(ids.InMarkup) && !isStandard {
			kept, at = append(kept, file.Between(at, token.Start)...), token.End
		}
	}
	if at == value.Start {
		return node.Value()
	}
	return string(kept) + file.Between(at, value.End)
}

// text is the item's statement, without its links and bookkeeping.
func (r *record) text() string {
	var parts []string
	for node := range r.nodes() {
		if !r.isText(node) || node.Meaning().Has(words.Scope) || node.Is(records.Fence) || node.IsInsideCell() {
			continue
		}
		if text := withoutIDs(node); words.HasWord(text) {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, " ")
}

func (r *record) readStatement() {
	if !ownText.On() {
		return
	}
	field := freeTextAt(artifacts.Statement, r.first, r.text(), ownText)
	// A title does not mend a description that says "Not implemented".
	for node := range r.nodes() {
		if field.Basis.Doubt() == "" && isBareDenial(r.Language, node.Value()) && r.isText(node) && (!node.HasLabel() || node.Meaning().Meets(ownWords) || node.Meaning().Has(r.kind.Word)) {
			field.Basis.Reading = &bareDenial.Reading
		}
	}
	r.add(field)
}

var promptInText = reading.Stated("prompt-in-text", "A template's prompt in an item's own text, such as “within [N] seconds”, leaves the item unfilled.")

// readPrompt looks in the texts that say what the item is. Its other fields have checks of their own.
func (r *record) readPrompt() {
	if r.kind.IsSpec() || r.kind.Naming == schema.ByFile || !promptInText.On() || !words.HasAnyByte(r.item.Text, "[{<?") {
		return
	}
	for node := range r.nodes() {
		label := node.Meaning()
		isOwnText := node == r.first || !node.HasLabel() && node.Parent() == r.first || label.Meets(promptedLabels) || label.Has(r.kind.Word)
		if !isOwnText || node.Is(records.Fence) || node.Is(records.Scenario) || !r.isText(node) {
			continue
		}
		prompt := r.Language.PromptIn(r.withoutParameters(node.Value()))
		if node.HasValue() && !words.HasWord(node.Value()) {
			prompt = cmp.Or(prompt, node.Guidance())
		}
		if prompt != "" {
			field := fieldAt(artifacts.Prompt, node, prompt, promptInText)
			field.State = artifacts.Blank
			r.add(field)
			return
		}
	}
}

var promptedLabels = words.Of(words.Statement, words.Name, words.Measure)

// wording adds up a hash of each part of the text, with its label, so that their order does not count.
func (r *record) wording() (sum uint64) {
	for node := range r.nodes() {
		text := strings.TrimRight(node.Value(), ". ")
		if text != "" && !node.Is(records.Key) && r.isText(node) {
			sum += hashOfWording(node.Label()) * hashOfWording(text)
		}
	}
	return sum
}

// hashOfWording is FNV-1a without case, spacing, emphasis, markup, or the marks of a wrapped quotation.
func hashOfWording(text string) uint64 {
	hash, lineStart := uint64(14695981039346656037), false
	for at := 0; at < len(text); at++ {
		c := text[at]
		switch c {
		case '\n':
			lineStart = true
			continue
		case ' ', '\t', '*', '_', '`', '[':
			continue
		case '>':
			if lineStart {
				continue
			}
		case '<', ']':
			if length := words.Markup(text[at:]); length > 0 {
				at += length - 1
				continue
			}
		}
		if words.IsUpper(c) {
			c |= 0x20
		}
		hash, lineStart = (hash^uint64(c))*1099511628211, false
	}
	return hash
}
