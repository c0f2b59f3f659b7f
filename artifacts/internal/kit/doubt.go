package kit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds what the reader is not sure of. Each case is MANUAL, where it would otherwise be a violation or a
// silent pass.

// linkMentions links in doubt each item that nothing covers, and that some line names.
func (r *reader) linkMentions(way *link) {
	if !kitMention.On() {
		return
	}
	for _, f := range r.files {
		if !slices.Contains(way.from.In, f.Stage().Key()) {
			continue
		}
		for _, l := range f.lines {
			isOwn := l.record != nil && l.record.kind == way.from && l.record.item != nil
			if isOwn || l.record == nil && f.Stage() == way.from.home {
				r.linkMention(way, claim{file: f, line: l, by: kitMention})
			}
		}
	}
}

func (r *reader) linkMention(way *link, c claim) {
	if c.line.record != nil {
		c.subject = c.line.record.item
	}
	text := way.textOf(c.line)
	for _, k := range way.to {
		for _, meant := range r.citedIn(c, k, text) {
			for _, item := range meant.items {
				if r.isCovered(item, way.from) {
					continue
				}
				if c.subject == nil {
					c.subject = r.remark(way.from, c)
				}
				r.join(c, item)
			}
		}
	}
}

// isCovered is true of an item that has a link from a kind, or from one that a rule takes in its place.
func (r *reader) isCovered(item *artifacts.Item, by *kind) bool {
	for _, check := range r.Rules {
		for _, name := range check.CoveredBy {
			if check.takes(by) && r.covered[side{item, r.kind(name).id}] {
				return true
			}
		}
	}
	return r.covered[side{item, by.id}]
}

// remark makes an item of a line that stands in none, since a link needs two ends.
func (r *reader) remark(k *kind, c claim) *artifacts.Item {
	item := &artifacts.Item{
		Kind: k.id, Key: k.Name + ":" + c.line.at.String(), Title: strings.Trim(c.line.text, " -*_#|"), Text: c.line.text, At: c.line.at,
		Document: r.document(c.file, k.home), Basis: c.basis(), Traits: artifacts.Doubtful,
	}
	putOff(item, item.At, item.Basis) // No rule may ask anything of it.
	r.Items = append(r.Items, item)
	return item
}

// vagueClaim is a citation such as "All".
type vagueClaim struct {
	claim
	way *link
}

func (r *reader) linkVaguely(c vagueClaim) {
	c.by = kitVague
	for _, one := range r.seriesFor(c.claim, c.way.to[0]) {
		key := vagueKey{one, c.way.from}
		if r.citedVaguely[key] || c.subject.Parked {
			continue
		}
		r.citedVaguely[key] = true
		for _, entry := range one.entries {
			if !r.isCovered(entry.item, c.way.from) {
				r.join(c.claim, entry.item)
			}
		}
	}
}

type vagueKey struct {
	series *series
	from   *kind
}

// omit notes a part of a file that no check can look into. One note for a file is enough to have it read.
func (r *reader) omit(f *file, at artifacts.Position, observed, fix string) {
	if !f.hasOmission {
		f.hasOmission = true
		r.Omissions = append(r.Omissions, artifacts.Omission{Name: strings.TrimPrefix(f.Path, r.Unscoped), At: at, Artifacts: f.Artifacts, Observed: observed, Fix: fix})
	}
}

// noteUnread names a line that looks like an item and is none, and a folder's requirements or tasks with no item at all.
func (r *reader) noteUnread(f *file) {
	const fix = "write it as the kit's template does, or name the file in audit.exclude in tas.yaml"
	if f.lostStatus {
		r.omit(f, artifacts.Position{File: f.Path, Line: 1}, "its frontmatter is not valid YAML, so a status there was not read", "correct it")
	}
	if r.Scope == inFolder && len(f.records) == 0 && f.Stage() != artifacts.SAD && len(f.lines) > 1 {
		r.omit(f, artifacts.Position{File: f.Path, Line: 1}, "no line of it has a form in which "+r.Name+" defines an item, so it was not audited", fix)
	}
	for _, k := range r.Kinds {
		if k.Resembles == nil || k.home != f.Stage() {
			continue
		}
		for _, l := range f.lines {
			if l.record == nil && !l.isCode && k.Resembles.matches(l.text) {
				r.omit(f, l.at, fmt.Sprintf("this line looks like a %s, and was not read as one", k.Name), fix)
			}
		}
	}
}

// noteAdditions names the items that a later document adds to those of their home, as a plan may add FRs to a PRD's.
func (r *reader) noteAdditions(k *kind) {
	added, isAtHome := map[*file][]string{}, map[string]bool{}
	for _, rec := range r.records[k] {
		if scope := r.scopeOf(rec.file, k); rec.file.Stage() == k.home {
			isAtHome[scope] = true
		} else if rec.file.Stage() > k.home && isAtHome[scope] && r.definitions[rec.item] == rec {
			added[rec.file] = append(added[rec.file], rec.item.ID)
		}
	}
	for f, ids := range added {
		document := r.document(f, f.Stage())
		document.Hints = append(document.Hints, fmt.Sprintf("%s defines what the %s does not have: %s", f.Path, k.home, strings.Join(ids, ", ")))
	}
}
