package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var strategyBesideID = reading.Stated("strategy", "An NFR's strategy is what the SAD writes beside its ID, under a Strategy label or in a section of strategies or NFRs.")

var strategySections = words.Of(words.Strategy, words.NonFunctional)

// findStrategies gives each NFR that the node cites what the record around it says.
func (f *File) findStrategies(node outline.Node) {
	nfrs := f.Cited(node, artifacts.NFR)
	if len(nfrs) == 0 || node.Is(records.Fence) || isPassingMention(node) || !strategyBesideID.On() {
		return
	}
	holder := recordAround(node)
	value, found := labelledStrategy(holder, node)
	if !found && holder.Place().Meets(strategySections) && !holder.Place().InAside() {
		value, found = textBeside(holder, node), true
	}
	if !found {
		return
	}
	field := fieldAt(artifacts.Strategy, holder, value, strategyBesideID)
	for _, nfr := range nfrs {
		f.said = append(f.said, statement{item: nfr, fields: []artifacts.Field{field}})
	}
}

// isPassingMention is true inside the strategy of another NFR, which must not stand in for a record that says TBD.
func isPassingMention(node outline.Node) bool {
	isPlainParagraph := node.Is(records.Paragraph) && node.Lead() == nil && !node.HasLabel()
	isStrategyField := node.Meaning().Has(words.Strategy) && !node.Meaning().Has(words.NonFunctional) && !node.Is(records.Heading)
	return isStrategyField || isPlainParagraph && node.Place().InRecord
}

// recordAround returns the record of which the node is a cell or a link field, or else the node.
func recordAround(node outline.Node) outline.Node {
	isLinkField := node.Meaning().Meets(words.Linking) && !node.Is(records.Heading)
	if node.Is(records.Cell) || node.Is(records.Inline) || isLinkField {
		return node.Parent()
	}
	return node
}

// A record's Strategy field is looked for among this many nodes, which keeps a long section linear.
const mostSearched = 64

func labelledStrategy(holder, citing outline.Node) (value string, found bool) {
	if !holder.Is(records.Row) && !holder.Is(records.Table) && !holder.Is(records.Heading) && citing.Lead() == nil {
		return "", false
	}
	for part := range holder.Descendants() {
		if part.Index() >= holder.Index()+mostSearched {
			break
		}
		label := part.Meaning()
		if label.Has(words.Strategy) && !label.Has(words.ID) && (label.Rest <= 1 || part.Is(records.Cell)) {
			return part.Content(), true
		}
	}
	return "", false
}

var notStrategies = words.Bookkeeping.With(words.Linking).With(words.Of(words.Measure, words.Type))

// textBeside takes a row's last cell of free text, what stands under a record, or the rest of a line.
func textBeside(holder, citing outline.Node) (value string) {
	switch {
	case holder.Is(records.Row):
		for cell := range holder.Children() {
			if cell != citing && !cell.Meaning().Meets(notStrategies) {
				value = cell.Value()
			}
		}
		return value
	case holder.HasChildren(), holder.Is(records.Heading):
		return holder.Body()
	}
	// In "NFR-001 Speed: TBD" the title must not pass for the strategy.
	value = holder.Value()
	for _, separator := range [...]string{": ", ":** ", " — ", " – ", " → "} {
		cut := strings.LastIndex(value, separator)
		if cut >= 0 && holder.File.Language.State(value[cut:]) == artifacts.Blank {
			return value[cut+len(separator):]
		}
	}
	return value
}
