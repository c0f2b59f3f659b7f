package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

// claim is a line in which an item may cite others.
type claim struct {
	subject *artifacts.Item
	file    *file
	line    *line
	by      *reading.Reading
}

func (r *reader) link(files []*file) {
	for _, rec := range r.records {
		r.linkToWhole(rec)
	}
	// What is in doubt comes last, so that it yields to what is stated.
	var vague []func()
	for _, way := range r.Kit.Links {
		if way.SubjectInLine {
			r.linkMaps(way, files)
			continue
		}
		for _, rec := range r.records {
			if rec.kind != way.from {
				continue
			}
			if way.Above {
				r.linkByHeading(way, rec)
				continue
			}
			for _, l := range rec.lines {
				c, text := claim{rec.item, rec.file, l, kitCitation}, way.textOf(l)
				if way.Doubtful {
					c.by = kitMention
				}
				r.cite(way, c, text)
				if way.Vague.matches(text) {
					vague = append(vague, func() { r.citeVaguely(way, c) })
				}
			}
		}
	}
	r.covered = map[coverage]bool{}
	for _, l := range r.Project.Links {
		r.covered[coverage{l.From.Kind, l.To}] = r.covered[coverage{l.From.Kind, l.To}] || !l.From.Parked
	}
	for _, cite := range vague {
		cite()
	}
}

// coverage is that an item has a link with some item of a kind.
type coverage struct {
	kind artifacts.Kind
	item *artifacts.Item
}

// textOf returns the part of a line that holds citations.
func (way *link) textOf(l *line) string {
	var parts []string
	for _, match := range way.Text.FindAllStringSubmatch(l.text, -1) {
		parts = append(parts, cmp.Or(strings.Join(match[1:], ""), match[0]))
	}
	if len(parts) == 0 || !way.admits(l) || way.Unless.matches(l.text) {
		return ""
	}
	text := strings.Join(parts, ", ")
	if way.Except.Regexp != nil {
		return way.Except.ReplaceAllString(text, "")
	}
	return text
}

func (r *reader) linkToWhole(rec *record) {
	if rec.kind.whole == nil || rec.item.At != rec.lines[0].at {
		return
	}
	written, _, _ := strings.Cut(rec.written, ".")
	whole := r.byID[rec.kind.whole.keyOf(rec.file.scope, written)]
	if whole != nil {
		r.parts[whole], rec.item.Parked = append(r.parts[whole], rec.item), rec.item.Parked || whole.Parked
		r.join(claim{rec.item, rec.file, rec.lines[0], kitPart}, whole)
	}
}

func (r *reader) linkByHeading(way *link, rec *record) {
	if r.cites[coverage{way.to[0].id, rec.item}] {
		return
	}
	for above := rec.lines[0].above; above != nil && above.level > 1; above = above.above {
		if text := way.textOf(above); len(way.to[0].citations(text)) > 0 {
			r.cite(way, claim{rec.item, rec.file, above, kitHeading}, text)
			return
		}
	}
}

// linkMaps reads lines such as "FR1: Epic 2", which name both ends.
func (r *reader) linkMaps(way *link, files []*file) {
	for _, f := range files {
		for n := 0; n < len(f.lines) && f.Is(way.from.home); n++ {
			l := &f.lines[n]
			text := way.textOf(l)
			if text == "" {
				continue
			}
			for _, cited := range way.from.citations(l.text) {
				if subject := r.byID[way.from.keyOf(f.scope, cited.first)]; subject != nil {
					r.cite(way, claim{subject, f, l, kitCitation}, text)
				}
			}
		}
	}
}

func (r *reader) cite(way *link, c claim, text string) {
	if text == "" {
		return
	}
	for _, k := range way.to {
		for _, cited := range k.citations(text) {
			for _, item := range r.resolve(c, k, cited) {
				r.join(c, item)
			}
		}
	}
	if !way.Wholes {
		return
	}
	c.by = kitWhole
	for _, cited := range wholesIn(text) {
		for _, whole := range r.resolve(c, way.to[0].whole, cited) {
			for _, part := range r.parts[whole] {
				r.join(c, part)
			}
		}
	}
}

// resolve returns the items that a citation means, and notes a reference for each of its ends. Where the scope defines
// no such item at all, the number means something else.
func (r *reader) resolve(c claim, k *kind, cited citation) (items []*artifacts.Item) {
	series := r.series[seriesKey{c.file.scope, k.ID}]
	if len(series) == 0 || !c.by.On() {
		return nil
	}
	for _, written := range slices.Compact([]string{cited.first, cmp.Or(cited.last, cited.first)}) {
		target, why := r.byID[k.keyOf(c.file.scope, written)], artifacts.LinksByField
		if target != nil {
			items = append(items, target)
		} else if why = artifacts.Undefined; c.by.Doubt != "" || c.by == kitHeading {
			why = artifacts.InProse
		}
		document := r.document(c.file, c.subject.Document.Artifact)
		r.References = append(r.References, artifacts.Reference{
			ID: k.spell(c.file.scope, written), Document: document, Subject: c.subject, Target: target, Line: int32(c.line.at.Line),
			Kind: k.id, Why: why, Stage: document.Artifact, Basis: c.basis(),
		})
	}
	first, last := numberOf(cited.first), numberOf(cited.last)
	for n := 0; n < len(series) && cited.last != ""; n++ {
		if series[n].number > first && series[n].number < last {
			items = append(items, series[n].item)
		}
	}
	return items
}

func (r *reader) citeVaguely(way *link, c claim) {
	c.by = kitVague
	for _, entry := range r.series[seriesKey{c.file.scope, way.to[0].ID}] {
		if key := (coverage{c.subject.Kind, entry.item}); !r.covered[key] && !c.subject.Parked {
			r.covered[key] = true
			r.join(c, entry.item)
		}
	}
}

func (c claim) basis() artifacts.Basis { return c.by.At(c.file.Range(c.line.start, c.line.end)) }

func (r *reader) join(c claim, to *artifacts.Item) {
	ends := [2]*artifacts.Item{c.subject, to}
	if r.linked[ends] || !c.by.On() {
		return
	}
	r.linked[ends], r.cites[coverage{to.Kind, c.subject}] = true, true
	l := artifacts.Link{From: c.subject, To: to, Relation: r.Kit.Schema.Relation(c.subject.Kind, to.Kind), At: c.line.at, Basis: c.basis()}
	if c.by == kitPart || c.by == kitHeading {
		l.Via = artifacts.ViaGrouping
	}
	if c.by.Doubt != "" {
		l.Doubted = &artifacts.Doubted{Quote: strings.Trim(c.line.text, " -*_")}
	}
	r.Project.Links = append(r.Project.Links, l)
}
