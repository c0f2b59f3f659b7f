package define

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// fileID is the ID that a whole file goes by. token is None when only its path says so.
type fileID struct {
	key, spelling string
	node, token   int32
}

// ownID looks in the frontmatter, the title, a label under the title, the file's name and then its folders.
func (f *File) ownID(kind artifacts.Kind) fileID {
	firstHeading := true
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		node, meaning := &f.Nodes[n], f.Meaning(n)
		if node.Form == records.Heading && !firstHeading {
			break
		}
		named := meaning.Is(words.ID) || meaning.Is(roles.Word(kind)) && !meaning.Has(words.Dependencies) && !meaning.Has(words.Link)
		if token := f.soleToken(n, kind); token != records.None && (named || node.Form == records.Heading) {
			return fileID{f.Tokens[token].Key, f.spell(token), n, token}
		}
		firstHeading = firstHeading && node.Form != records.Heading
	}
	for name := f.Path; name != "."; name = path.Dir(name) {
		base := strings.TrimSuffix(path.Base(name), path.Ext(f.Path))
		for _, token := range f.IDs.Scan(base) {
			if token.Kind == kind && !token.Is(ids.Wildcard|ids.Placeholder) {
				return fileID{token.Key, base[token.Start:token.End], 0, records.None}
			}
		}
		// In a folder of decisions or Features, 0007-queue.md is number 7.
		if digits := len(base) - len(strings.TrimLeft(base, "0123456789")); digits > 0 && digits < 5 && name == f.Path && f.Is(kind.Home()) {
			_, prefix := f.IDs.Prefix(kind.String())
			return fileID{prefix + "-" + words.Unpadded(base[:digits]), kind.String() + "-" + base[:digits], 0, records.None}
		}
	}
	return fileID{token: records.None}
}

// defineWholeFiles defines the Feature of each Feature spec and the ADR of each ADR file.
func (x *Index) defineWholeFiles() {
	for _, f := range x.Files {
		kind := artifacts.Feature
		if f.Documents[0].IsADR {
			kind = artifacts.ADR
		} else if !f.Is(artifacts.FeatureSpec) {
			continue
		}
		id := f.ownID(kind)
		if first := x.byKey[id.key]; first != nil {
			f.markDuplicate(0, first)
			f.candidates = nil
			continue
		}
		if id.key == "" && kind == artifacts.ADR {
			continue
		}
		d := x.add(f, 0, kind, f.fileTitle())
		d.ID, d.key, d.Token, d.At = id.spelling, id.key, id.token, f.Position(id.node)
		if id.key != "" {
			x.register(d)
		}
		if kind == artifacts.Feature {
			f.Feature = &d.Item
		}
	}
}

func (f *File) fileTitle() string {
	for n := range f.Children(0) {
		if f.Nodes[n].Form == records.Heading {
			return words.Excerpt(cmp.Or(f.Label(n), f.Value(n)))
		}
	}
	return path.Base(f.Path)
}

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
