package define

import (
	"strconv"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// defineUnnumberedCriteria numbers by position the records of Acceptance Criteria that have no ID.
func (x *Index) defineUnnumberedCriteria(f *File) {
	if f.Feature == nil {
		return
	}
	position := 0
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		if !f.Meaning(n).Is(words.Criteria) || !f.HasChildren(n) || f.Place(n).InRecord || f.Place(n).Near.Meets(roles.Citing) {
			continue
		}
		var last *Definition
		for _, record := range f.criteriaUnder(n) {
			switch {
			case f.at[record] != nil || f.duplicates[record]:
				position, last = position+1, f.at[record]
			case last != nil && f.continuesCriterion(record, last):
				last.End = f.Nodes[record].End
				last.Text = f.Whole(last.Node, last.End)
			default:
				for position++; x.owned[ownedKey{f.Feature, "AC-" + strconv.Itoa(position)}] != nil; {
					position++
				}
				last = x.add(f, record, artifacts.AC, words.Excerpt(f.Whole(record, f.Nodes[record].End)))
				last.ID, last.key, last.Parent = "AC-"+strconv.Itoa(position), "AC-"+strconv.Itoa(position), f.Feature
				x.register(last)
			}
		}
		n = f.Nodes[n].End - 1
	}
}

var laterSteps = words.Of(words.When, words.Then, words.And)

// continuesCriterion joins the bullets Given, When and Then into one criterion.
func (f *File) continuesCriterion(n int32, last *Definition) bool {
	if last.End != n || f.Nodes[n].Form == records.Row || f.Nodes[n].Form == records.Heading {
		return false
	}
	opening := f.Opens(f.Line(n), laterSteps.With(roles.Steps))
	if opening.Has(words.Given) {
		return f.First(last.Text, roles.Steps).Concepts == words.Set{} && last.Token != records.None
	}
	return opening.Has(words.And) || opening.Has(words.Then) || opening.Has(words.When) && !f.First(last.Text, words.Of(words.Then)).Concepts.Has(words.Then)
}

// criteriaUnder returns the records of a section that are criteria. Where some have IDs, only their like are.
func (f *File) criteriaUnder(section int32) []int32 {
	var found, paragraphs []int32
	numbered := records.Root
	for n := section + 1; n < f.Nodes[section].End; n++ {
		node := &f.Nodes[n]
		switch {
		case f.at[n] != nil || f.duplicates[n]:
			numbered = node.Form
		case node.Form == records.Table || f.groupsCriteria(n):
			continue
		case f.Meaning(n).Is(words.Note) || f.Place(n).Near.Meets(roles.Citing) || f.State(f.Whole(n, node.End)) != artifacts.Filled:
			n = node.End - 1
			continue
		case node.Form == records.Paragraph && node.Lead == records.None && f.Opens(f.Line(n), roles.Steps) == words.Set{}:
			paragraphs, n = append(paragraphs, n), node.End-1
			continue
		}
		found, n = append(found, n), node.End-1
	}
	if len(found) == 0 {
		return paragraphs
	}
	like := found[:0]
	for _, n := range found {
		if form := f.Nodes[n].Form; numbered == records.Root || form == numbered || f.at[n] != nil {
			like = append(like, n)
		}
	}
	return like
}

// groupsCriteria is true of a heading or label over several criteria, and false of one over the steps of a single one.
func (f *File) groupsCriteria(n int32) bool {
	givens, others := 0, 0
	for child := n + 1; child < f.Nodes[n].End; child++ {
		if f.at[child] != nil {
			return true
		}
		if form := f.Nodes[child].Form; form == records.Row || form == records.Scenario || form == records.Heading {
			others++
		} else if f.Opens(f.Line(child), roles.Steps).Has(words.Given) {
			givens++
		}
	}
	return givens+others > 1 && f.Nodes[n].Form != records.Row && f.Nodes[n].Text.Empty()
}
