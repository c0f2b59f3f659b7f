package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var (
	fieldDecides       = reading.Stated("field-decides", "Where an item has a link field for a kind, prose and grouping add no link to that kind.")
	matrixAgainstField = reading.Inferred("matrix-against-field", "A link that a matrix states and the item's own field leaves out stands, and is shown for a person to judge.")
)

// Settle keeps each link once, as its strongest statement has it.
func Settle(index *define.Index, files []*File) []artifacts.Link {
	fields := make([]kinds.Set, len(index.Items))
	for _, file := range files {
		file.claimPlanned()
		for _, field := range file.fields {
			fields[field.item.Index].Add(field.kind)
		}
	}
	claims := byDownstream(len(index.Items), files)
	links := make([]artifacts.Link, 0, len(claims))
	// lastFrom holds, for each item, the last item that was linked to it.
	lastFrom := make([]*artifacts.Item, len(index.Items))
	for _, at := range claims {
		file := files[at.file]
		c := &file.claims[at.claim]
		isRepeat := lastFrom[c.to.Index] == c.from
		if !isRepeat && fieldDecides.On() && file.yields(c, fields) {
			file.explain(c.reference, artifacts.YieldsToField, &fieldDecides.Reading)
			continue
		}
		disputed := !isRepeat && c.via == artifacts.ViaMatrix && fields[c.from.Index].Has(c.to.Kind) && matrixAgainstField.On()
		if disputed {
			c.basis = matrixAgainstField.At(c.basis.Range)
		}
		file.explain(c.reference, artifacts.LinksByField+artifacts.Why(c.via), c.basis.Reading)
		if isRepeat {
			continue
		}
		lastFrom[c.to.Index] = c.from
		links = append(links, artifacts.Link{
			From: c.from, To: c.to, Relation: index.Kinds.Schema.Relation(c.from.Kind, c.to.Kind),
			At: artifacts.Position{File: file.Path, Line: int(c.line)}, Via: c.via, Disputed: disputed, Basis: c.basis,
		})
	}
	for _, file := range files {
		file.claims = nil
	}
	return links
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
