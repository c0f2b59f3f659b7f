package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var (
	fieldDecides       = reading.Stated("field-decides", "Where an item has a link field for a kind, prose and grouping add no link to that kind.")
	noneDecides        = reading.Stated("none-decides", "An item's own “none”, N/A or dash for a kind outweighs a matrix.")
	matrixAgainstField = reading.Inferred("matrix-against-field", "A link that a matrix states and the item's own field leaves out stands, and is shown for a person to judge.")
)

// settlement is the claims that stand, while they are chosen.
type settlement struct {
	files []*File
	// fields and refused hold, for each item, the kinds that it has a link field for, and one that says "none".
	fields, refused []kinds.Set
	standing        []claimAt
	// lastTo holds, for each item, the number of standing claims up to the last one that leads to it.
	lastTo []int32
}

// Settle keeps each link once, as its strongest statement has it.
func Settle(index *define.Index, files []*File) []artifacts.Link {
	count := len(index.Items)
	s := settlement{files: files, fields: make([]kinds.Set, count), refused: make([]kinds.Set, count), lastTo: make([]int32, count)}
	for _, file := range files {
		file.claimPlanned()
		for _, field := range file.fields {
			s.fields[field.item].Add(field.kind)
		}
		for _, field := range file.refusals {
			s.refused[field.item].Add(field.kind)
		}
	}
	passOnToSuccessors(files)
	claims := byDownstream(count, files)
	s.standing = claims[:0] // It never overtakes the loop.
	for _, at := range claims {
		s.settle(at)
	}
	links := make([]artifacts.Link, len(s.standing))
	parallel.InRuns(len(links), func(n int) { links[n] = linkOf(s.find(s.standing[n])) })
	for _, file := range files {
		file.claims = nil
	}
	return links
}

func (s *settlement) find(at claimAt) (*File, *claim) {
	file := s.files[at.file]
	return file, &file.claims[at.claim]
}

func (s *settlement) settle(at claimAt) {
	file, c := s.find(at)
	if s.mergeRepeat(at) {
		return
	}
	switch {
	case fieldDecides.On() && file.yields(c, s.fields):
		file.explain(c.reference, artifacts.YieldsToField, &fieldDecides.Reading)
		return
	case c.via != artifacts.ViaField && s.refused[c.from.Index].Has(c.to.Kind) && noneDecides.On():
		file.explain(c.reference, artifacts.YieldsToField, &noneDecides.Reading)
		return
	case c.via == artifacts.ViaMatrix && s.fields[c.from.Index].Has(c.to.Kind) && matrixAgainstField.On():
		c.basis = matrixAgainstField.At(c.basis.Range)
	}
	file.explain(c.reference, artifacts.LinksByField+artifacts.Why(c.via), c.basis.Reading)
	c.confirmEnds()
	s.standing = append(s.standing, at)
	s.lastTo[c.to.Index] = int32(len(s.standing))
}

// mergeRepeat reports whether the claim's link stands already. The surer of the two claims is kept.
func (s *settlement) mergeRepeat(at claimAt) bool {
	file, c := s.find(at)
	last := s.lastTo[c.to.Index]
	if last == 0 {
		return false
	}
	_, earlier := s.find(s.standing[last-1])
	if earlier.from != c.from {
		return false
	}
	file.explain(c.reference, artifacts.LinksByField+artifacts.Why(c.via), c.basis.Reading)
	// A field that puts its link off is the item's own word, which no other statement mends.
	if c.basis.SurerThan(earlier.basis) && !earlier.isDisputed() && !earlier.isTakenBack() {
		s.standing[last-1] = at
	}
	return true
}

func (c *claim) isDisputed() bool { return c.basis.Reading == &matrixAgainstField.Reading }

func (c *claim) isTakenBack() bool {
	return c.basis.Reading == &putOffLink.Reading || c.basis.Reading == &spokenOf.Reading
}

func linkOf(file *File, c *claim) artifacts.Link {
	link := artifacts.Link{
		From: c.from, To: c.to, Relation: file.Index.Kinds.Schema.Relation(c.from.Kind, c.to.Kind),
		At: artifacts.Position{File: file.Path, Line: int(c.line)}, Via: c.via, Disputed: c.isDisputed(), Basis: c.basis,
	}
	switch {
	case c.basis.Reading == &unknownLinkLabel.Reading:
		link.Doubted = &artifacts.Doubted{Label: file.quotes[c.reference]}
	case c.isTakenBack():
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
