package resolve

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// lensToken returns the L1 that leads a cell or is among a record's first few words, or nil.
func lensToken(f *roles.File, n int32) *ids.Token {
	node := &f.Nodes[n]
	for cell := range f.Children(n) {
		if lead := f.LeadOf(cell); node.Form == records.Row && lead != nil && strings.HasPrefix(lead.Key, "L-") {
			return lead
		}
	}
	for t := node.FirstToken; t < f.Nodes[node.End-1].EndToken; t++ {
		token := &f.Tokens[t]
		if node.Form != records.Row && t >= node.EndToken || words.Count(f.Text[node.Start:token.Start], 5) == 5 {
			break
		}
		if stem, _ := ids.Split(token.Key); stem == "L-" && (node.Form != records.Paragraph || t == node.Lead || token.Start < node.Label.End) {
			return token
		}
	}
	return nil
}

func isRecord(form records.Form) bool {
	return form == records.Row || form == records.Heading || form == records.Item || form == records.Paragraph
}

// Lenses reads the lens file: the first record that each of L1, L2… leads.
func Lenses(f *roles.File) (lenses []*artifacts.Lens) {
	seen := map[string]bool{}
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		token := lensToken(f, n)
		if token == nil || !isRecord(f.Nodes[n].Form) || seen[token.Key] || token.Is(ids.Struck) || f.Place(n).Has(words.Changelog) ||
			f.Nodes[n].Form != records.Row && words.Count(strings.TrimLeft(f.Text[f.Nodes[n].Start:token.Start], "0123456789. "), 2) > 1 {
			continue
		}
		seen[token.Key] = true
		rest := f.Text[token.End:max(token.End, f.Nodes[f.Nodes[n].End-1].Text.End)]
		start, _ := words.NextWord(rest, 0)
		name := rest[start:]
		if end := strings.IndexAny(name, "|\n*:.?<"); end >= 0 {
			name = name[:end]
		}
		lenses = append(lenses, &artifacts.Lens{ID: f.Spelling(token), Name: define.NameIn(f.Language, name, artifacts.NoKind).Text, At: f.Position(n)})
	}
	return lenses
}

func (r *resolver) readDispositions() {
	var found []artifacts.Disposition
	var section artifacts.Position
	for n := int32(1); int(n) < len(r.Nodes); n++ {
		if !r.Place(n).Has(words.Disposition) || r.Place(n).Has(words.Changelog) {
			continue
		}
		section = cmp.Or(section, r.Position(n))
		if lens, from := r.lensOf(n); lens != nil {
			found = append(found, r.disposition(n, lens, from))
			n = r.Nodes[n].End - 1
		}
	}
	for _, document := range r.Documents {
		document.Dispositions, document.DispositionsAt = found, section
	}
}

// lensOf returns the lens that a record answers, by its ID or else its name, and the offset after that.
func (r *resolver) lensOf(n int32) (*artifacts.Lens, int32) {
	if !isRecord(r.Nodes[n].Form) && r.Nodes[n].Form != records.Pair {
		return nil, 0
	}
	token := lensToken(r.File.File, n)
	name, end := r.Label(n), r.Nodes[n].Label.End
	if r.Nodes[n].Form == records.Row && r.HasChildren(n) {
		name, end = r.Value(n+1), r.Nodes[n+1].Text.End
	}
	for _, lens := range r.lenses {
		if token != nil && words.NameKey(lens.ID) == words.NameKey(r.Spelling(token)) {
			return lens, token.End
		}
		if token == nil && lens.Name != "" && words.NameKey(lens.Name) == words.NameKey(name) {
			return lens, end
		}
	}
	return nil, 0
}

var dispositionWords = words.Of(words.Covered, words.NotApplicable, words.Negation, words.Unfilled)

func (r *resolver) disposition(n int32, lens *artifacts.Lens, from int32) artifacts.Disposition {
	d := artifacts.Disposition{Lens: lens, At: r.Position(n), State: artifacts.Blank}
	var detail []string
	for part := n; part < r.Nodes[n].End; part++ {
		if r.Nodes[part].Form == records.Inline && r.Nodes[r.Nodes[part].Parent].Form == records.Cell {
			continue
		}
		text := r.Line(part)
		if start := r.Nodes[part].Start; start < from && from <= r.Nodes[part].Text.End {
			if text = r.Text[from:r.Nodes[part].Text.End]; r.Nodes[part].Form == records.Cell {
				continue
			}
			if _, rest, named := strings.Cut(text, lens.Name); named && lens.Name != "" {
				text = rest
			}
		}
		if d.State == artifacts.Blank {
			if state, rest := r.answerIn(text, r.Nodes[part].Form == records.Cell); state != artifacts.Blank {
				d.State, text = state, rest
			} else if meaning := r.Meaning(part); !meaning.Has(words.Note) && !meaning.Has(words.Link) && !meaning.Is(words.Filler) && len(r.TokensOf(part)) == 0 {
				continue
			}
		}
		if r.State(text) != artifacts.Blank && !r.Meaning(part).Meets(words.Of(words.Meta, words.Date, words.Name)) {
			detail = append(detail, text)
			d.Refs = append(d.Refs, r.refsIn(part, text)...)
		}
	}
	d.Detail = strings.TrimLeft(words.Excerpt(strings.Join(detail, "; ")), " :—–-")
	return d
}

// answerIn finds Covered or N/A, which must open a cell. "Not covered" and "TBD" are no answer.
func (r *resolver) answerIn(text string, mustOpen bool) (state artifacts.FieldState, rest string) {
	match := r.First(text, dispositionWords)
	switch {
	case mustOpen && words.HasWord(text[:match.Start]):
	case match.Concepts.Has(words.NotApplicable):
		return artifacts.NotApplicable, text[match.End:]
	case match.Concepts.Has(words.Covered):
		return artifacts.Filled, text[match.End:]
	}
	return artifacts.Blank, text
}

func (r *resolver) refsIn(n int32, text string) (refs []*artifacts.Item) {
	for kind := artifacts.BO; kind <= artifacts.NFR; kind++ {
		refs = append(refs, r.itemsIn(n, kind)...)
		for found := range r.index.Names(kind).Find(text) {
			refs = append(refs, found.Item)
		}
	}
	return refs
}
