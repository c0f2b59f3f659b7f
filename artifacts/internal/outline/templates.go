package outline

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A shorter sentence may be in a template and still be what the writer means.
const fewestGuidanceWords = 5

// Templates is what a project's own templates say to the writer. A nil one has nothing.
type Templates struct {
	sentences, prompts map[string]bool
}

// WithTemplates returns the language that takes the sentences and prompts of these files for guidance.
func (l *Language) WithTemplates(saved [][]byte) *Language {
	if len(saved) == 0 {
		return l
	}
	t := &Templates{sentences: map[string]bool{}, prompts: map[string]bool{}}
	reader := NewReader(l)
	for _, data := range saved {
		for node := range reader.readAsWritten(Identity{Artifacts: []artifacts.Artifact{artifacts.NoArtifact}}, data).Root().Descendants() {
			t.learn(node)
		}
	}
	with := *l
	with.templates = t
	return &with
}

func (t *Templates) learn(node Node) {
	if node.Is(records.Fence) {
		return
	}
	for _, bracket := range brackets(node.Line()) {
		// A word with a capital may be a button of the template's example, and an ID is never a prompt.
		isName := !strings.Contains(bracket, " ") && (words.IsUpper(bracket[1]) || strings.ContainsAny(bracket, "0123456789"))
		if !isName && words.HasWord(bracket) {
			t.prompts[promptKey(bracket)] = true
		}
	}
	text := proseOf(node)
	for start, end := range prose.Sentences(text) {
		if isSentence(text[start:end]) {
			t.sentences[words.Fold(text[start:end])] = true
		}
	}
}

func promptKey(bracket string) string { return bracket[:1] + words.Fold(bracket) }

// proseOf returns the text of a node that may be guidance. Headings, known labels and keys are never that.
func proseOf(node Node) string {
	switch {
	case node.Is(records.Heading), node.Is(records.Key), node.Is(records.Fence), node.Is(records.Scenario), node.IsInsideCell():
		return ""
	case node.Is(records.Cell), node.Is(records.Pair), node.Is(records.Inline), node.Lead() != nil, isFieldOfRecord(node):
		return node.Value()
	case !node.HasValue():
		return ""
	}
	return node.Line()
}

// isFieldOfRecord is false of a sentence outside any record that happens to start with a label.
func isFieldOfRecord(node Node) bool {
	return node.HasLabel() && (node.IsField() || node.Place().InRecord)
}

// isSentence is false of a few words, and of a list such as "loading, empty, error, done", which is a value.
func isSentence(text string) bool {
	count := words.Count(text, 100)
	return count >= fewestGuidanceWords && count > 2*(1+strings.Count(text, ",")+strings.Count(text, "·"))
}

func (t *Templates) hasPrompt(bracket string) bool { return t != nil && t.prompts[promptKey(bracket)] }

func (t *Templates) hasSentence(text string) bool { return t != nil && t.sentences[words.Fold(text)] }
