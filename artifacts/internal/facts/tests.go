package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var levels = [...]struct {
	word  words.Concept
	trait artifacts.Trait
}{
	{words.Unit, artifacts.UnitTest}, {words.Integration, artifacts.IntegrationTest},
	{words.OtherLevel, artifacts.OtherTest}, {words.Manual, artifacts.ManualTest},
}

var levelWords = words.Of(words.Unit, words.Integration, words.OtherLevel, words.Manual)

// Levels turns the words for kinds of test into traits.
func Levels(found words.Set) (traits artifacts.Trait) {
	for _, level := range levels {
		if found.Has(level.word) {
			traits |= level.trait
		}
	}
	return traits
}

func (r *record) readTest() {
	if level := Levels(r.markedAs(levelWords)); level != 0 {
		r.state(level, r.first, marking)
	} else {
		r.state(r.levelInSentence(), r.first, levelOpensSentence)
	}
	for node := range r.nodes() {
		label, value := node.Meaning(), node.Content()
		switch {
		case node == r.first || label.Rest > 1:
		case label.Has(words.TestName) && r.saysNotAutomated(value):
			r.state(artifacts.ManualTest, node, labelledField)
		case label.Has(words.TestName) && r.Language.Filled(value):
			r.add(fieldAt(artifacts.TestName, node, value, labelledField))
		}
	}
	r.readResults()
}

var levelOpensSentence = reading.Stated("level-opens-sentence", "With no type, a test's own line may say what it is: “is a unit test”, “An API test that …”.")

func (r *record) levelInSentence() artifacts.Trait {
	text := r.first.Value()
	for start, end := range prose.Sentences(text) {
		level := r.Language.First(text[start:end], levelWords)
		opening := strings.TrimPrefix(strings.TrimPrefix(words.Fold(text[start:start+level.Start]), "this "), "is ")
		if words.Among(opening, "a an") && strings.Contains(text[start+level.Start:min(end, start+level.End+len(" test"))], " test") {
			return Levels(level.Concepts)
		}
	}
	return 0
}

func (r *record) saysNotAutomated(value string) bool {
	return r.Language.Starts(value, words.Manual) || r.Language.Opens(value, answers).Has(words.No)
}
