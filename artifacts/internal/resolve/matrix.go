package resolve

import (
	"cmp"
	"sort"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// column is the references of one cell that stand where a link does.
type column struct {
	references []int32
	// first is true of the cell that leads the row.
	first bool
}

// groupers are the kinds in whose record a table may still be a matrix of other items.
var groupers = kinds(artifacts.BO, artifacts.PG, artifacts.Module, artifacts.SADModule, artifacts.Feature)

// row reads a row that defines nothing. Inside an item its cells are that item's fields; elsewhere it is a matrix row.
func (r *resolver) row(n int32, s scope) {
	if item := cmp.Or(r.Restated(n), r.screenOfMapRow(n, s)); item != nil {
		r.walkChildren(n, r.enterRestatement(n, item, s))
		return
	}
	s.feature = r.featureNamedIn(n, r.Nodes[n].End, s.feature)
	place := r.Place(n)
	isMatrix := (s.subject == nil || groupers.has(s.subject.Kind) || !s.defining) && !s.foreign && !s.denied && !place.Has(words.ContentMap) &&
		!place.Near.Has(words.Aside) && !place.Near.Has(words.Disposition) && !s.claiming
	var columns []column
	leading := true
	for cell := range r.Children(n) {
		first := len(r.references)
		inner := s
		if isMatrix && s.subject == nil {
			inner.label = nil
		}
		r.walk(cell, inner)
		if isMatrix {
			// In the section of a kind, that kind's ID leads the row in whichever column it stands.
			lead := r.LeadOf(cell)
			ownKind := lead != nil && lead.Kind != artifacts.NoKind && place.Near.Has(roles.Word(lead.Kind)) && !place.Near.Has(words.Matrix)
			columns = append(columns, column{r.endsIn(cell, first, s), leading || ownKind})
			leading = leading && cell == n+1 && (strings.Trim(r.Value(cell), "0123456789.") == "" || r.isRowNumber(cell))
		}
	}
	if isMatrix && len(columns) > 0 {
		r.linkColumns(n, columns)
	}
}

// screenOfMapRow returns the screen of a row in a Content Map, or a table of states or validation, that all screens share.
func (r *resolver) screenOfMapRow(n int32, s scope) *artifacts.Item {
	if s.subject != nil || !r.Is(artifacts.DesignSpec) || !r.Place(n).Has(words.ContentMap) && (s.label == nil || !s.label.Has(words.States) && !s.label.Has(words.Validation)) {
		return nil
	}
	for cell := range r.Children(n) {
		if screens := r.itemsIn(cell, artifacts.Screen); len(screens) == 1 && (cell == n+1 || r.Meaning(cell).Has(words.Screens)) {
			return screens[0]
		}
	}
	return nil
}

func (r *resolver) inMatrix(n int32) bool {
	return r.Place(n).Near.Has(words.Matrix) || r.Stage() == artifacts.Matrix
}

// isRowNumber is true of a matrix's own row ID, such as TR-01. A story or use case is a third item.
func (r *resolver) isRowNumber(cell int32) bool {
	lead := r.LeadOf(cell)
	if lead == nil || lead.Kind != artifacts.NoKind || !r.inMatrix(cell) || r.namedByID(lead) != nil {
		return false
	}
	prefix, _, _ := strings.Cut(lead.Key, "-")
	return words.Among(prefix, "TR RT RTM TM TRC TRACE ROW")
}

// endsIn returns the references of a cell that could be an end of a link, names and ticked columns included.
func (r *resolver) endsIn(cell int32, first int, s scope) (ends []int32) {
	label := r.Meaning(cell)
	if label.Has(words.SeeAlso) && label.Rest == 0 || label.Has(words.Note) && !label.Has(words.Link) {
		return nil
	}
	for n := first; n < len(r.references); n++ {
		reference := &r.references[n]
		listed := reference.Why != artifacts.InProse || r.opensWithID(cell) || reference.Target == nil && r.isTerse(cell)
		if listed && reference.Why != artifacts.Denied && reference.Why != artifacts.StruckOut && reference.Why <= artifacts.Planned {
			ends = append(ends, int32(n))
		}
	}
	for _, kind := range linkedByName {
		if kind != artifacts.Entity && r.mayName(kind) && r.namesKind(label, kind, s.subject) {
			r.eachName(cell, kind, false, func(reference int32) { ends = append(ends, reference) })
		}
	}
	if header := r.Nodes[cell].Label; isTick(r.Value(cell)) {
		for t := sort.Search(len(r.Tokens), func(t int) bool { return r.Tokens[t].Start >= header.Start }); t < len(r.Tokens) && r.Tokens[t].End <= header.End; t++ {
			if item, _ := r.index.Lookup(r.Tokens[t].Key, r.Tokens[t].Kind, s.feature); item != nil {
				reference := r.note(&r.Tokens[t], nil, item, artifacts.OutsideItems)
				r.references[reference].Line = int32(r.Position(cell).Line)
				ends = append(ends, reference)
			}
		}
	}
	return ends
}

func isTick(text string) bool {
	text = strings.Trim(text, " *\ufe0f")
	return len(text) <= 4 && words.Among(text, "x X ✓ ✔ ✅ ● • ☑")
}

// linkColumns links the row's leading items to the rest, and two other cells when one of them holds a single ID.
func (r *resolver) linkColumns(row int32, columns []column) {
	var leads []int32
	var others []column
	for _, column := range columns {
		if column.first && len(leads) == 0 {
			leads = column.references
		} else if len(column.references) > 0 {
			others = append(others, column)
		}
	}
	if len(leads) == 0 && (!r.inMatrix(row) && !r.headedByKinds(row) || r.isThirdItem(row)) {
		return
	}
	third := false
	if len(leads) > 0 {
		third = r.references[leads[0]].Kind >= artifacts.AC
		r.attribute(row, leads, others)
	}
	for n, column := range others {
		r.linkAll(leads, column.references)
		for _, other := range others[:min(n, 32)] {
			if !third && (r.isSingle(column) || r.isSingle(other)) {
				r.linkAll(other.references, column.references)
			}
		}
	}
}

// headedByKinds is true when two columns are headed by words for kinds.
func (r *resolver) headedByKinds(row int32) bool {
	count := 0
	for cell := range r.Children(row) {
		if r.Meaning(cell).Meets(roles.KindWords) {
			count++
		}
	}
	return count >= 2 && r.Place(row).Near == words.Set{}
}

func (r *resolver) isThirdItem(row int32) bool {
	lead := r.LeadOf(row + 1)
	return lead != nil && lead.Kind == artifacts.NoKind && !lead.Is(ids.Loose) && !r.isRowNumber(row+1) || r.Meaning(row+1).Has(words.Aside)
}

func (r *resolver) isSingle(c column) bool { return len(c.references) == 1 }

// attribute makes the row's leading item the subject of its other references, and an undefined ID in it a broken link.
func (r *resolver) attribute(row int32, leads []int32, others []column) {
	lead := &r.references[leads[0]]
	if lead.Target != nil && len(leads) == 1 {
		r.describeRestatement(row, lead.Target)
	}
	for _, reference := range leads {
		r.explainLead(reference)
	}
	for _, column := range others {
		for _, n := range column.references {
			reference := &r.references[n]
			if !related(lead.Kind, reference.Kind) {
				continue
			}
			if reference.Subject == nil || lead.Kind == artifacts.Feature {
				reference.Subject = lead.Target
			}
			if r.Stage() == artifacts.Matrix {
				reference.Stage = max(lead.Kind.Home(), reference.Kind.Home())
			}
			for _, end := range []*artifacts.Reference{lead, reference} {
				if end.Target == nil && end.Why != artifacts.Ambiguous && end.Why != artifacts.UnknownName {
					end.Why = artifacts.Undefined
				}
			}
		}
	}
}

func (r *resolver) explainLead(n int32) {
	if reference := &r.references[n]; reference.Why == artifacts.OutsideItems || reference.Why == artifacts.InProse {
		if reference.Why = artifacts.Restates; reference.Target == nil {
			reference.Why = artifacts.LeadsElsewhere
		}
	}
}

func (r *resolver) linkAll(as, bs []int32) {
	if len(as) == 0 || !r.spend((len(as)-1)*len(bs), r.references[as[0]].Line) {
		return
	}
	for _, a := range as {
		for _, b := range bs {
			if x, y := r.references[a].Target, r.references[b].Target; x != nil && y != nil && related(x.Kind, y.Kind) {
				r.state(x, y, b, r.references[b].Line, artifacts.ViaMatrix)
			}
		}
	}
}
