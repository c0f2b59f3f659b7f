package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	askedField  = reading.Stated("asked-field", "A field that a rule of audit.rules names is the value under that label, in any letter case.")
	longerLabel = reading.Doubtful("longer-label", "A label with more words than the rule gives, such as “Risk owner” for “Owner”, may be that field.", "its label is not quite that of the rule")
)

// readAsked reads the fields that the project's own rules name.
func (r *record) readAsked() {
	for _, label := range r.kind.Labels {
		wanted := wordsOfLabel(label)
		for node := range r.nodes() {
			written, by := wordsOfLabel(node.Label()), askedField
			if written != wanted {
				by = longerLabel
			}
			if node == r.first || !strings.Contains(written, wanted) || !by.On() {
				continue
			}
			field := freeTextAt(artifacts.Asked, node, words.Clean(node.Content()), by)
			if field.State == artifacts.Blank && r.Language.Opens(field.Value, answers).Has(words.No) {
				field.State = artifacts.Filled // "No" and "None" are answers.
			}
			field.Label = label
			r.add(field)
		}
	}
}

// wordsOfLabel has a space on both sides of each word, so that one label is found in another only by whole words.
func wordsOfLabel(label string) string {
	spaced := " "
	for start, end := range words.Parts(label) {
		spaced += strings.ToLower(label[start:end]) + " "
	}
	return spaced
}
