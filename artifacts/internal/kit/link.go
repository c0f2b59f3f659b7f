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

// side is an item together with the kind at the other end of a link.
type side struct {
	item  *artifacts.Item
	other artifacts.Kind
}

// link states the links. What is in doubt comes last, so that it yields to what is stated.
func (r *reader) link() {
	for _, own := range r.Kinds {
		for _, rec := range r.records[own] {
			r.linkToWhole(rec)
		}
	}
	for _, way := range r.Kit.Links {
		switch {
		case way.Mention:
		case way.Map:
			r.linkMaps(way)
		default:
			for _, rec := range r.records[way.from] {
				r.linkRecord(way, rec)
			}
		}
	}
	for _, way := range r.Kit.Links {
		if way.Mention {
			r.linkMentions(way)
		}
	}
	for _, one := range r.vague {
		r.linkVaguely(one)
	}
}

// linkToWhole also makes FR1.2 refine the FR1 in whose record it stands.
func (r *reader) linkToWhole(rec *record) {
	if r.definitions[rec.item] != rec {
		return
	}
	c := claim{rec.item, rec.file, rec.first(), kitPart}
	if outer := rec.outer; outer != nil && outer.kind == rec.kind && isPartOf(rec.number, outer.number) {
		rec.item.Parent = outer.item
	}
	if whole := rec.kind.whole; whole != nil {
		written, _, _ := strings.Cut(rec.number, ".")
		for _, one := range r.seriesFor(c, whole) {
			if item := one.exactly(written); item != nil {
				rec.item.Parent, r.parts[item] = item, append(r.parts[item], rec.item)
				r.join(c, item)
				break
			}
		}
	}
	if parent := rec.item.Parent; parent != nil {
		rec.item.Parked = rec.item.Parked || parent.Parked
		if field := parent.Field(artifacts.PutOff); field != nil {
			putOff(rec.item, field.At, rec.item.Basis)
		}
	}
}

func (r *reader) linkRecord(way *link, rec *record) {
	c := claim{subject: rec.item, file: rec.file, by: kitCitation}
	switch {
	case (way.Above || way.through != nil) && r.citing[side{rec.item, way.to[0].id}]:
		return
	case way.Above:
		c.by = kitHeading
		for c.line = rec.first().above; c.line != nil && !c.line.isTitle && !r.cite(way, c, way.textOf(c.line)); {
			c.line = c.line.above
		}
		return
	case way.through != nil:
		c.by = kitThrough
	case way.InPassing:
		c.by = kitPassing
	}
	for _, c.line = range rec.lines {
		text := way.textOf(c.line)
		if text == "" || c.line.isCode {
			continue
		}
		if way.through != nil {
			r.citeThrough(way, c, text)
			continue
		}
		if r.cite(way, c, text); way.Vague.matches(text) {
			r.vague = append(r.vague, vagueClaim{c, way})
		}
	}
}

// textOf returns the part of a line that holds citations, or "".
func (way *link) textOf(l *line) string {
	var parts []string
	if way.Column != nil {
		parts = l.cells(way.Column.matches)
	}
	if way.Text != nil {
		for _, match := range way.Text.FindAllStringSubmatch(l.text, -1) {
			parts = append(parts, cmp.Or(strings.Join(match[1:], ""), match[0]))
		}
	}
	if len(parts) == 0 || way.Unless.matches(l.text) || !way.admits(l) {
		return ""
	}
	text := strings.Join(parts, "; ")
	if way.Except != nil {
		return way.Except.ReplaceAllString(text, "")
	}
	return text
}

// linkMaps reads lines such as "FR1: Epic 2", which name both ends. They are often in a code fence.
func (r *reader) linkMaps(way *link) {
	for _, f := range r.files {
		if !slices.Contains(way.from.In, f.Stage().Key()) {
			continue
		}
		for _, l := range f.lines {
			text := way.textOf(l)
			if text == "" {
				continue
			}
			c := claim{file: f, line: l, by: kitCitation}
			for _, meant := range r.citedIn(c, way.from, way.subjectsOf(l)) {
				for _, c.subject = range meant.items {
					r.cite(way, c, text)
				}
			}
		}
	}
}

// subjectsOf is a line of a map, with the prefix put before the bare numbers of its column of subjects.
func (way *link) subjectsOf(l *line) string {
	text := l.text
	for _, cell := range l.cells(way.SubjectColumn.matches) {
		text += "; " + strings.Replace(way.from.ID, "#", cell, 1)
	}
	return text
}

// cite links what a text cites, and reports whether it cites anything.
func (r *reader) cite(way *link, c claim, text string) (citesAny bool) {
	for _, k := range way.to {
		for _, meant := range r.citedIn(c, k, text) {
			r.take(c, k, meant)
			citesAny = true
		}
	}
	if !way.Wholes {
		return citesAny
	}
	whole := way.to[0].whole
	candidates := r.seriesFor(c, whole)
	if candidates == nil {
		return citesAny
	}
	ofPart := claim{c.subject, c.file, c.line, kitWhole}
	for _, one := range wholesIn(text) {
		meant := resolve(candidates, whole, one)
		r.take(c, whole, meant)
		for _, item := range meant.items {
			for _, part := range r.parts[item] {
				r.join(ofPart, part)
			}
		}
	}
	return citesAny
}

func (r *reader) citeThrough(way *link, c claim, text string) {
	for _, meant := range r.citedIn(c, way.through, text) {
		for _, between := range meant.items {
			for _, item := range r.upstream[between] {
				if item.Kind == way.to[0].id && !r.isCovered(item, way.from) {
					r.join(c, item)
				}
			}
		}
	}
}

// take links the items of a citation, and notes a reference for each ID that it writes out.
func (r *reader) take(c claim, k *kind, meant cited) {
	if !c.by.On() {
		return
	}
	for _, item := range meant.items {
		r.join(c, item)
	}
	for _, written := range meant.ends {
		// A heading cites for all the items below it.
		key := referenceKey{c.line, written.id}
		if r.referenced[key] {
			continue
		}
		r.referenced[key] = true
		why := artifacts.LinksByField
		switch {
		case written.target == nil && c.by == kitPassing:
			why = artifacts.InProse
		case written.target == nil:
			why = artifacts.Undefined
		case c.by == kitPassing:
			why = artifacts.LinksByProse
		}
		document := r.document(c.file, c.subject.Document.Artifact)
		r.References = append(r.References, artifacts.Reference{
			ID: written.id, Document: document, Subject: c.subject, Target: written.target, Line: int32(c.line.at.Line),
			Kind: k.id, Why: why, Stage: document.Artifact, Basis: c.basis(),
		})
	}
}

type referenceKey struct {
	line *line
	id   string
}

func (c claim) basis() artifacts.Basis { return c.by.At(c.file.Range(c.line.start, c.line.end)) }

func (r *reader) join(c claim, to *artifacts.Item) {
	ends := [2]*artifacts.Item{c.subject, to}
	if r.linked[ends] || !c.by.On() || c.subject == to {
		return
	}
	r.linked[ends], r.citing[side{c.subject, to.Kind}] = true, true
	r.upstream[c.subject] = append(r.upstream[c.subject], to)
	if !c.subject.Parked {
		r.covered[side{to, c.subject.Kind}] = true
	}
	l := artifacts.Link{From: c.subject, To: to, Relation: r.Kit.Schema.Relation(c.subject.Kind, to.Kind), At: c.line.at, Basis: c.basis()}
	switch c.by {
	case kitPart, kitHeading:
		l.Via = artifacts.ViaGrouping
	case kitPassing:
		l.Via = artifacts.ViaProse
	}
	if c.by.Doubt != "" {
		l.Doubted = &artifacts.Doubted{Quote: strings.Trim(c.line.text, " -*_#")}
	}
	r.Project.Links = append(r.Project.Links, l)
}
