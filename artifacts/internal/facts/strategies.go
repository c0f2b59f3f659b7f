package facts

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	strategyBesideID  = reading.Stated("strategy", "An NFR's strategy is what the SAD writes beside its ID, under a Strategy label or in a section of strategies or NFRs.")
	strategyElsewhere = reading.Inferred("strategy-elsewhere", "With no such record, it is the text of a record that its ID leads under any other heading.")
	strategyByName    = reading.Inferred("strategy-by-name", "In a section of strategies or NFRs, a label that is the NFR's own name, such as “Speed:”, stands for its ID.")
	onlyAllocated     = reading.Doubtful("strategy-only-allocated", "A record that only names Components beside the ID says where the NFR is met, and not how.", "it may say only where it is met, and not how")
)

var strategySections = words.Of(words.Strategy, words.NonFunctional)

// findStrategies gives each NFR that the node cites what the record around it says.
func (f *File) findStrategies(node outline.Node) {
	nfrs := f.Cited(node, artifacts.NFR)
	if len(nfrs) == 0 {
		f.findStrategyByName(node)
		return
	}
	if node.Is(records.Fence) || isPassingMention(node) {
		return
	}
	holder, by := recordAround(node), strategyBesideID
	value, isLabelled := labelledStrategy(holder, node)
	switch {
	case isLabelled:
	case holder.Place().InAside():
		return
	case holder.Place().Meets(strategySections) && !holder.Place().InMatrix():
		value = textBeside(holder, node, notStrategies)
	case leadsItsRecord(node):
		value, by = textBeside(holder, node, notStrategiesElsewhere), strategyElsewhere
	default:
		return
	}
	for _, nfr := range nfrs {
		f.sayStrategy(nfr, holder, value, by)
	}
}

func (f *File) sayStrategy(nfr *artifacts.Item, holder outline.Node, value string, by *reading.Reading) {
	// A summary of the requirements repeats them, and says nothing of how they are met.
	repeatsIt := by != strategyBesideID && words.HasWord(value) && strings.Contains(words.Fold(nfr.Text), words.Fold(value))
	isItsTitle := words.HasWord(value) && words.Fold(value) == words.Fold(nfr.Title)
	if repeatsIt || isItsTitle || !by.On() {
		return
	}
	if by == strategyElsewhere && f.onlyNamesItems(value) && onlyAllocated.On() {
		by = onlyAllocated
	}
	f.said = append(f.said, statement{item: nfr, fields: []artifacts.Field{freeTextAt(artifacts.Strategy, holder, value, by)}})
}

// onlyNamesItems is true of a text that is nothing but IDs and the names of Components.
func (f *File) onlyNamesItems(text string) bool {
	others := prose.CountWords(f.Language.Vocabulary, text, mostSearched)
	for found := range f.Index.Names(artifacts.Component).Find(text) {
		others -= words.Count(text[found.Start:found.End], mostSearched)
	}
	for _, token := range f.Language.IDs.Scan(text) {
		others -= words.Count(text[token.Start:token.End], mostSearched)
	}
	return others <= 0
}

func leadsItsRecord(node outline.Node) bool {
	isFirstCell := node == node.Parent().FirstChild() || !node.Is(records.Cell)
	return node.Lead().Known() && node.Lead().Kind == artifacts.NFR && isFirstCell && !node.Around().InRecord
}

// findStrategyByName reads "Speed: keys are cached" for "NFR-1 Speed: …".
func (f *File) findStrategyByName(node outline.Node) {
	if !node.Around().Meets(strategySections) || node.Around().InRecord {
		return
	}
	name, holder := node.Label(), node
	if node.Is(records.Cell) {
		name, holder = "", node.Parent()
		if node == holder.FirstChild() && len(holder.AllIDs()) == 0 {
			name = node.Value()
		}
	}
	if f.nfrsByName == nil {
		f.nfrsByName = f.nameNFRs()
	}
	if nfr := f.nfrsByName[words.NameKey(names.WithoutNumbering(name))]; nfr != nil && name != "" {
		f.sayStrategy(nfr, holder, textBeside(holder, node, notStrategies), strategyByName)
	}
}

// nameNFRs leaves out a name that two NFRs share.
func (f *File) nameNFRs() map[string]*artifacts.Item {
	byName := map[string]*artifacts.Item{}
	for _, item := range f.Index.Items {
		if item.Kind != artifacts.NFR {
			continue
		}
		name := words.NameKey(names.Plain(item.Title).Text)
		if _, taken := byName[name]; taken {
			item = nil
		}
		byName[name] = item
	}
	return byName
}

// keepStatedStrategies lets the record in the proper place decide, even when it says TBD.
func keepStatedStrategies(item *artifacts.Item) {
	isStated := func(field artifacts.Field) bool {
		return field.Role == artifacts.Strategy && field.Basis.Reading != &strategyElsewhere.Reading && field.Basis.Reading != &onlyAllocated.Reading
	}
	if slices.ContainsFunc(item.Fields, isStated) {
		item.Fields = slices.DeleteFunc(item.Fields, func(field artifacts.Field) bool { return field.Role == artifacts.Strategy && !isStated(field) })
	}
}

// isPassingMention is true inside the strategy of another NFR, which must not stand in for a record that says TBD.
func isPassingMention(node outline.Node) bool {
	isPlainParagraph := node.Is(records.Paragraph) && node.Lead() == nil && !node.HasLabel()
	inValue := node.IDs()[0].Start >= node.ValueSpan().Start
	isStrategyField := node.Meaning().Has(words.Strategy) && !node.Meaning().Has(words.NonFunctional) && !node.Is(records.Heading) && inValue
	return isStrategyField || isPlainParagraph && node.Place().InRecord
}

// recordAround returns the record of which the node is a cell or a link field, or else the node.
func recordAround(node outline.Node) outline.Node {
	isLinkField := node.Meaning().Meets(words.Linking) && !node.Meaning().Has(words.Strategy) && !node.Is(records.Heading)
	if node.Is(records.Cell) || node.Is(records.Inline) || isLinkField {
		return node.Parent()
	}
	return node
}

// A record's Strategy field is looked for among this many nodes, which keeps a long section linear.
const mostSearched = 64

func labelledStrategy(holder, citing outline.Node) (value string, found bool) {
	if holder.Meaning().Mostly(words.Strategy) && holder.HasValue() {
		return holder.Value(), true
	}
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

var (
	notStrategies          = words.Bookkeeping.With(words.Linking).With(words.Of(words.Measure, words.Type, words.Name))
	notStrategiesElsewhere = words.Bookkeeping.With(words.Of(words.Measure, words.Type, words.Statement, words.Name))
)

// textBeside takes a row's last cell of free text, what stands under a record, or the rest of a line.
func textBeside(holder, citing outline.Node, otherColumns words.Set) (value string) {
	switch {
	case holder.Is(records.Row):
		for cell := range holder.Children() {
			if cell != citing && !cell.Meaning().Meets(otherColumns) {
				value = cell.Value()
			}
		}
		return value
	case holder.Is(records.Heading), holder.HasChildren() && !holder.FirstChild().Is(records.Inline) && words.Count(holder.Value(), 6) < 6:
		return holder.Body()
	}
	// In "NFR-001 Speed: TBD" the title must not pass for the strategy.
	value = holder.Value()
	for _, separator := range [...]string{": ", ":** ", ".** ", " — ", " – ", " → "} {
		cut := strings.LastIndex(value, separator)
		if cut >= 0 && holder.File.Language.State(value[cut+len(separator):]) == artifacts.Blank {
			return value[cut+len(separator):]
		}
	}
	return value
}
