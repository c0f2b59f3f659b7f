package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var (
	fieldDecides       = reading.Stated("field-decides", "Where an item has a link field for a kind, prose and grouping add no link to that kind.")
	noneDecides        = reading.Stated("none-decides", "An item's own “none”, N/A or dash for a kind outweighs a matrix.")
	matrixAgainstField = reading.Inferred("matrix-against-field", "A link that a matrix states and the item's own field leaves out stands, and is shown for a person to judge.")
)

// settlement is the links that stand, while they are chosen.
type settlement struct {
	schema *artifacts.Schema
	// fields and refused hold, for each item, the kinds that it has a link field for, and one that says "none".
	fields, refused []kinds.Set
	links           []artifacts.Link
	// lastTo holds, for each item, the number of links up to the last one that leads to it.
	lastTo []int32
}

// Settle keeps each link once, as its strongest statement has it.
func Settle(index *define.Index, files []*File) []artifacts.Link {
	count := len(index.Items)
	s := settlement{schema: index.Kinds.Schema, fields: make([]kinds.Set, count), refused: make([]kinds.Set, count), lastTo: make([]int32, count)}
	for _, file := range files {
		file.claimPlanned()
		for _, field := range file.fields {
			s.fields[field.item.Index].Add(field.kind)
		}
		for _, field := range file.refusals {
			s.refused[field.item.Index].Add(field.kind)
		}
	}
	claims := byDownstream(count, files)
	s.links = make([]artifacts.Link, 0, len(claims))
	for _, at := range claims {
		s.settle(files[at.file], &files[at.file].claims[at.claim])
	}
	for _, file := range files {
		file.claims = nil
	}
	return s.links
}

func (s *settlement) settle(file *File, c *claim) {
	if last := s.lastTo[c.to.Index]; last > 0 && s.links[last-1].From == c.from {
		file.explain(c.reference, artifacts.LinksByField+artifacts.Why(c.via), c.basis.Reading)
		// A field that puts its link off is the item's own word, which no other statement mends.
		if earlier := &s.links[last-1]; c.basis.SurerThan(earlier.Basis) && !earlier.Disputed && !isTakenBack(earlier) {
			*earlier = s.linkOf(file, c)
		}
		return
	}
	isMatrix := c.via == artifacts.ViaMatrix
	switch {
	case fieldDecides.On() && file.yields(c, s.fields):
		file.explain(c.reference, artifacts.YieldsToField, &fieldDecides.Reading)
		return
	case c.via != artifacts.ViaField && s.refused[c.from.Index].Has(c.to.Kind) && noneDecides.On():
		file.explain(c.reference, artifacts.YieldsToField, &noneDecides.Reading)
		return
	}
	link := s.linkOf(file, c)
	if isMatrix && s.fields[c.from.Index].Has(c.to.Kind) && matrixAgainstField.On() {
		link.Disputed, link.Basis = true, matrixAgainstField.At(c.basis.Range)
	}
	file.explain(c.reference, artifacts.LinksByField+artifacts.Why(c.via), link.Basis.Reading)
	confirm(&link)
	s.links = append(s.links, link)
	s.lastTo[c.to.Index] = int32(len(s.links))
}

func isTakenBack(link *artifacts.Link) bool {
	return link.Basis.Reading == &putOffLink.Reading || link.Basis.Reading == &spokenOf.Reading
}

func (s *settlement) linkOf(file *File, c *claim) artifacts.Link {
	link := artifacts.Link{
		From: c.from, To: c.to, Relation: s.schema.Relation(c.from.Kind, c.to.Kind),
		At: artifacts.Position{File: file.Path, Line: int(c.line)}, Via: c.via, Basis: c.basis,
	}
	switch c.basis.Reading {
	case &unknownLinkLabel.Reading:
		link.Doubted = &artifacts.Doubted{Label: file.quotes[c.reference]}
	case &putOffLink.Reading, &spokenOf.Reading:
		link.Doubted = &artifacts.Doubted{Quote: file.quotes[c.reference]}
	}
	return link
}

// yields is true of prose and grouping beside a link field of the downstream item, or of the item whose prose it is.
func (f *File) yields(c *claim, fields []kinds.Set) bool {
	inUpstreamProse := c.via == artifacts.ViaProse && f.reference(c.reference).Subject == c.to
	return c.via >= artifacts.ViaGrouping && fields[c.from.Index].Has(c.to.Kind) || inUpstreamProse && fields[c.to.Index].Has(c.from.Kind)
}

// claimAt locates a claim among the files.
type claimAt struct{ file, claim int32 }

// byDownstream lists the claims of each item together, strongest first. A counting sort does what a map of pairs would,
// in a fifth of the time.
func byDownstream(items int, files []*File) []claimAt {
	const ways = int(artifacts.ViaProse) + 1
	next := make([]int32, items*ways+1)
	for _, file := range files {
		for n := range file.claims {
			next[file.claims[n].from.Index*ways+int(file.claims[n].via)+1]++
		}
	}
	for n := 1; n < len(next); n++ {
		next[n] += next[n-1]
	}
	sorted := make([]claimAt, next[len(next)-1])
	for f, file := range files {
		for n := range file.claims {
			slot := &next[file.claims[n].from.Index*ways+int(file.claims[n].via)]
			sorted[*slot] = claimAt{int32(f), int32(n)}
			*slot++
		}
	}
	return sorted
}
