package facts

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func (r *record) readFeature() {
	if reference, found := r.fieldOrNone(artifacts.DesignReference, words.DesignReference); found {
		hasPlaceholder := slices.ContainsFunc(r.Language.IDs.Scan(reference.Value), func(token ids.Token) bool { return token.Is(ids.Placeholder) })
		if hasPlaceholder && reference.State == artifacts.Filled {
			reference.State = artifacts.Blank
		}
		r.add(reference)
	}
	for node := range r.labelled(words.Status) {
		// A status in a cell or a section is that of a task or a dependency.
		if node.Meaning().Rest == 0 && !node.Is(records.Cell) && (node.Is(records.Key) || node.Place().Empty()) {
			r.readWorkStatus(node)
			return
		}
	}
}

var workStates = words.Of(words.NotStarted, words.InDevelopment, words.Done)

func (r *record) readWorkStatus(node outline.Node) {
	value := words.Clean(strings.Trim(node.Content(), `"'`))
	r.add(fieldAt(artifacts.WorkStatus, node, value, labelledField))
	// "Ready for QA" is not "Ready": a status that we do not know in full is examined, never skipped.
	state := r.Language.Mean(value, workStates)
	if state.Is(words.NotStarted) {
		r.state(artifacts.NotStarted, node, labelledField)
	}
	if state.Is(words.InDevelopment) {
		r.state(artifacts.InDevelopment, node, labelledField)
	}
	if r.Language.Opens(value, workStates).Has(words.Done) {
		r.state(artifacts.Done, node, labelledField)
	}
}
