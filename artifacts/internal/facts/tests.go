package facts

import (
	"github.com/tas-audit/tas-audit/artifacts"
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
	r.state(Levels(r.markedAs(levelWords)), r.first, marking)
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

func (r *record) saysNotAutomated(value string) bool {
	return r.Language.Starts(value, words.Manual) || r.Language.Opens(value, answers).Has(words.No)
}
