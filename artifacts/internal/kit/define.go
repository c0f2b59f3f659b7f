package kit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// seriesKey names the IDs of one scope that are spelled alike. Two kinds may share a spelling.
type seriesKey struct{ scope, spelling string }

type itemKey struct {
	seriesKey
	number number
}

func (k *kind) keyOf(scope, written string) itemKey {
	return itemKey{seriesKey{scope, k.ID}, numberOf(written)}
}

// series is the items of a seriesKey.
type series struct {
	scope string
	// word is the prefix that the project has taught, or "".
	word string
	// entries are in the order of their numbers.
	entries []numbered
}

type numbered struct {
	number number
	item   *artifacts.Item
}

func (r *reader) keyOf(rec *record) itemKey {
	scope := r.scopeOf(rec.file, rec.kind)
	if rec.number == "" {
		return itemKey{seriesKey{scope, rec.kind.Name + ":"}, number(rec.title)}
	}
	return rec.kind.keyOf(scope, rec.number)
}

// define makes one item of all the records that have an ID. The first that is not weak defines it.
func (r *reader) define() {
	winners := map[itemKey]*record{}
	for _, f := range r.files {
		f.records = slices.DeleteFunc(f.records, r.hasSecondUnknownPrefix(f))
		for _, rec := range f.records {
			key := r.keyOf(rec)
			if first := winners[key]; first == nil || first.form.Weak && !rec.form.Weak {
				winners[key] = rec
			}
		}
	}
	for _, f := range r.files {
		for _, rec := range f.records {
			if key := r.keyOf(rec); winners[key] == rec {
				r.enter(rec, key)
			}
		}
	}
	for _, f := range r.files {
		for _, rec := range f.records {
			if winner := winners[r.keyOf(rec)]; winner == rec || r.restates(rec, winner) {
				rec.item = winner.item
				r.records[rec.kind] = append(r.records[rec.kind], rec)
			}
		}
	}
	for _, one := range r.series {
		slices.SortFunc(one.entries, func(a, b numbered) int { return cmp.Compare(a.number, b.number) })
	}
}

// hasSecondUnknownPrefix refuses, and reports, the records that would give a kind two prefixes to learn from a file.
// Their numbers would clash.
func (r *reader) hasSecondUnknownPrefix(f *file) func(*record) bool {
	learned := map[*kind]string{}
	return func(rec *record) bool {
		learned[rec.kind] = cmp.Or(learned[rec.kind], rec.word)
		if !isAcronym(rec.word) || rec.word == learned[rec.kind] {
			return false
		}
		r.omit(f, rec.first().at, fmt.Sprintf("its IDs that start with %s were not read; those with %s were, as %s", rec.word, learned[rec.kind], rec.kind.Name),
			"give them one prefix, or describe their form under audit.kit in tas.yaml")
		return true
	}
}

func isAcronym(word string) bool {
	return word != "" && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == ""
}

func (r *reader) enter(rec *record, key itemKey) {
	l := rec.first()
	rec.item = &artifacts.Item{
		Kind: rec.kind.id, Key: rec.kind.Name + ":" + key.scope + rec.title, Title: rec.title, At: l.at,
		Document: r.document(rec.file, rec.kind.home), Parked: r.Dropped.matches(l.text),
	}
	r.Items, r.definitions[rec.item] = append(r.Items, rec.item), rec
	if rec.number == "" {
		return
	}
	one := r.series[key.seriesKey]
	if one == nil {
		one = &series{scope: key.scope, word: rec.word}
		r.series[key.seriesKey] = one
		r.bySpelling[key.spelling] = append(r.bySpelling[key.spelling], one)
	}
	one.entries = append(one.entries, numbered{key.number, rec.item})
	rec.item.ID = one.spell(rec.kind, rec.number)
	rec.item.Key = rec.item.ID
}

func (s *series) spell(k *kind, written string) string {
	if isAcronym(s.word) {
		return s.scope + s.word + written
	}
	return s.scope + strings.Replace(k.ID, "#", written, 1)
}

// restates reports whether a second record is about the same item. If not, it notes the fault.
func (r *reader) restates(rec, winner *record) bool {
	if !rec.kind.Unique || rec.number == "" {
		return true
	}
	if rec.file == winner.file {
		if rec.form.Weak || rec.first().chapter() != winner.first().chapter() || isSameText(rec.title, winner.title) {
			return true
		}
		winner.item.Document.Duplicates = append(winner.item.Document.Duplicates, artifacts.Duplicate{Of: winner.item, At: rec.first().at})
		return false
	}
	// A shard is a copy, while a list in a later document may put the item in its own words.
	needed := sameText
	if rec.file.Stage() != winner.file.Stage() {
		needed = sameSubject / 2
	}
	if wordsOf(rec.text()).overlap(wordsOf(winner.text())) < needed {
		r.omit(rec.file, rec.first().at, fmt.Sprintf("it gives %s other text than %s does, and that one was taken", winner.item.ID, winner.item.At),
			"make the copies agree, give new items new IDs, or name one file in audit.exclude in tas.yaml")
	}
	return true
}

func isSameText(a, b string) bool {
	a, b = words.Fold(a), words.Fold(b)
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}
