package resolve

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// testLevels is the vocabulary of a test's kind.
var testLevels = words.Of(words.Unit, words.Integration, words.OtherLevel, words.Manual)

// Levels turns the concepts of testLevels into traits.
func Levels(found words.Set) (traits artifacts.Trait) {
	for concept, trait := range map[words.Concept]artifacts.Trait{
		words.Unit: artifacts.UnitTest, words.Integration: artifacts.IntegrationTest, words.OtherLevel: artifacts.OtherTest, words.Manual: artifacts.ManualTest,
	} {
		if found.Has(concept) {
			traits |= trait
		}
	}
	return traits
}

func (c *record) describeTest() {
	c.traits |= Levels(c.markedAs(testLevels))
	for n := range c.nodes() {
		switch meaning, value := c.Meaning(n), c.Content(n); {
		case n == c.node || meaning.Rest > 1:
		case meaning.Has(words.TestName) && (c.Opens(value, testLevels).Has(words.Manual) || c.Opens(value, answers).Has(words.No)):
			c.traits |= artifacts.ManualTest
		case meaning.Has(words.TestName) && c.State(value) == artifacts.Filled:
			c.add(artifacts.TestName, n, value)
		case meaning.Has(words.Result) || meaning.Is(words.Status):
			c.add(artifacts.Result, n, value)
		}
	}
}
