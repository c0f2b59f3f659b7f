package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the facts of the SAD's kinds.

var (
	infraWord   = reading.Stated("infra", "A Component is infrastructure when a field of it says so, when a field or sentence opens with that word or says that it is, or when “infra” stands anywhere in it.")
	originField = reading.Stated("origin", "“origin: baseline”, as a field or in the text, says that the item exists already.")
)

func (r *record) readInfra() {
	for node := range r.nodes() {
		if r.saysInfra(node) {
			r.state(artifacts.Infrastructure, node, infraWord)
			return
		}
	}
}

func (r *record) saysInfra(node outline.Node) bool {
	value, isField := node.Value(), node != r.first
	if r.Language.Holds(node.Label(), words.Infra) && (isField || r.infraFollowsName(node)) {
		return outline.IsTick(value) || r.Language.Filled(node.Content()) && !r.Language.Opens(value, answers).Has(words.No)
	}
	for match := range r.Language.Scan(value, words.Of(words.Infra)) {
		if !match.Concepts.Empty() && r.isCalledInfra(node, match) {
			return true
		}
	}
	return false
}

// infraFollowsName is true of "Doorman → infra: signs users in", where the word shares a label with the name.
func (r *record) infraFollowsName(node outline.Node) bool {
	return node.Is(records.Item) && !r.Language.Holds(r.item.Name()+" "+r.item.Title, words.Infra)
}

// isCalledInfra is false of "uses the mail infrastructure", and of the word in the Component's name.
func (r *record) isCalledInfra(node outline.Node, match words.Match) bool {
	value, isField := node.Value(), node != r.first
	before, word, after := value[:match.Start], value[match.Start:match.End], value[match.End:]
	name := names.Of(r.Language.Vocabulary, r.item.Title, r.kind).Text
	isInItsName := match.End <= len(name) && strings.HasPrefix(words.NameKey(value), words.NameKey(name))
	reasonIsBlank := words.HasWord(after) && r.Language.State(after) == artifacts.Blank
	lead := strings.TrimRight(before, " *_(")
	followsVerb := words.Among(lead[strings.LastIndexByte(lead, ' ')+1:], "is as là")
	if isInItsName && !followsVerb || reasonIsBlank {
		return false
	}
	opensField := isField && !words.HasWord(before) && !node.Meaning().Has(words.Modules)
	isPredicate := followsVerb || strings.HasSuffix(lead, ".") || strings.HasSuffix(lead, "—")
	return opensField || (isPredicate || strings.EqualFold(word, "infra")) && prose.StanceAfter(r.Language.Vocabulary, before) != prose.Denied
}

func (r *record) readOrigin() {
	for node := range r.nodes() {
		if r.saysBaseline(node) {
			r.state(artifacts.Baseline, node, originField)
			return
		}
	}
}

func (r *record) saysBaseline(node outline.Node) bool {
	if node != r.first && node.Meaning().Has(words.Origin) {
		// The value may repeat its label, as the specification writes it: "origin: baseline".
		value := node.Content()
		if label := r.Language.Opening(value, words.Of(words.Origin)); !label.Concepts.Empty() {
			value = value[label.End:]
		}
		return r.Language.Starts(value, words.Baseline)
	}
	if node.HasLabel() && node.Meaning().Empty() && words.Fold(node.Value()) == "baseline" {
		return true // Under a label that we do not know, the word says enough.
	}
	// Folding costs, so most lines are turned away first.
	return strings.Contains(node.Line(), "rigin") && strings.Contains(words.Fold(node.Line()), "origin baseline")
}
