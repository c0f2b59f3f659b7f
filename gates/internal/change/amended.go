package change

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/passage"
)

// Amendment is a change to what a document says of an item, outside the item's own words.
type Amendment struct {
	// Item is of today. At is the place of the new text, or else of the item or of the document that lost the old one.
	Item *artifacts.Item
	At   artifacts.Position
	// What completes "it was …", as in "linked to BR-005".
	What string
}

// amendments lists the items whose links, strategy or class changed, each once for a document.
func (d *Diff) amendments() (all []Amendment) {
	type place struct {
		item *artifacts.Item
		file string
	}
	seen := map[place]bool{}
	for _, amendment := range slices.Concat(d.relinks(), d.redesigns()) {
		if key := (place{amendment.Item, amendment.At.File}); !seen[key] {
			seen[key], all = true, append(all, amendment)
		}
	}
	return all
}

// relinks leaves out the links of items that were added, removed or reworded, since those are listed themselves.
func (d *Diff) relinks() (all []Amendment) {
	gone, made := d.differingLinks()
	// A criterion's tag is its Feature's link too, and one line is one change.
	isOfPart := map[artifacts.Position]bool{}
	for _, link := range slices.Concat(gone, made) {
		isOfPart[link.At] = isOfPart[link.At] || link.From.Kind == artifacts.AC
	}
	add := func(link *artifacts.Link, from, to *artifacts.Item, at artifacts.Position, verb string) {
		if from == nil || to == nil || d.Before(from) == nil || d.Before(to) == nil || !d.edited[at.File] || from.Kind == artifacts.Feature && isOfPart[link.At] {
			return
		}
		if d.Before(from).Wording == from.Wording || from.At.File != at.File {
			all = append(all, Amendment{from, at, verb + to.Name()})
		}
	}
	for _, link := range made {
		add(link, link.From, link.To, link.At, "linked to ")
	}
	for _, link := range gone {
		from, at := d.After(link.From), artifacts.Position{File: link.At.File}
		if from != nil && from.At.File == at.File {
			at = from.At
		}
		add(link, from, d.After(link.To), at, "unlinked from ")
	}
	return all
}

// differingLinks returns the links that only the base has, and those that only today has.
func (d *Diff) differingLinks() (gone, made []*artifacts.Link) {
	old, now := d.Base.Links, d.Head.Links
	isSame := func(a, b *artifacts.Link) bool { return d.After(a.From) == b.From && d.After(a.To) == b.To }
	for len(old) > 0 && len(now) > 0 && isSame(&old[0], &now[0]) {
		old, now = old[1:], now[1:]
	}
	for len(old) > 0 && len(now) > 0 && isSame(&old[len(old)-1], &now[len(now)-1]) {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	type ends struct{ from, to *artifacts.Item }
	isKept := make(map[ends]bool, len(old))
	for n := range old {
		isKept[ends{d.After(old[n].From), d.After(old[n].To)}] = false
	}
	for n := range now {
		if _, existed := isKept[ends{now[n].From, now[n].To}]; existed {
			isKept[ends{now[n].From, now[n].To}] = true
		} else {
			made = append(made, &now[n])
		}
	}
	for n := range old {
		if !isKept[ends{d.After(old[n].From), d.After(old[n].To)}] {
			gone = append(gone, &old[n])
		}
	}
	return gone, made
}

// redesigns compares what the SAD says of the items of earlier documents.
func (d *Diff) redesigns() (all []Amendment) {
	for _, item := range d.Head.Items {
		role, name := artifacts.Strategy, "strategy"
		if item.Kind == artifacts.Entity {
			role, name = artifacts.Class, "class"
		} else if item.Kind != artifacts.NFR {
			continue
		}
		was := d.Before(item)
		if was == nil {
			continue
		}
		old, now := textsOf(was, role), textsOf(item, role)
		switch {
		case slices.Equal(old, now) || passage.Digest(old) == passage.Digest(now):
		case len(now) == 0:
			all = append(all, Amendment{item, artifacts.Position{File: was.Field(role).At.File}, "left with no " + name})
		default:
			all = append(all, Amendment{item, item.Field(role).At, "given another " + name})
		}
	}
	return slices.DeleteFunc(all, func(amendment Amendment) bool { return !d.edited[amendment.At.File] })
}

func textsOf(item *artifacts.Item, role artifacts.Role) (texts []passage.Passage) {
	for _, field := range item.Fields {
		if field.Role == role {
			texts = append(texts, passage.Passage{Text: field.Value})
		}
	}
	return texts
}

func editedFiles(base *artifacts.Project, head map[string]*artifacts.Document) map[string]bool {
	earlier, edited := byPath(base), map[string]bool{}
	for file, document := range head {
		edited[file] = earlier[file] == nil || earlier[file].Text != document.Text
	}
	return edited
}

// SaysOtherwise reports whether two texts differ in more than layout, emphasis, comments and the status in their frontmatter.
func SaysOtherwise(old, now string) bool {
	return old != now && passage.Digest([]passage.Passage{{Text: old}}) != passage.Digest([]passage.Passage{{Text: now}})
}
