package kit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// record is the lines that define or restate an item, without those of the items inside it.
type record struct {
	kind *kind
	form *form
	file *file
	// number is as written, and empty for an item with no ID. word is its prefix, where the kit does not know that.
	number, word, title string
	lines               []*line
	// outer is the record that holds this one. It may be nil.
	outer *record
	// item is nil until the definitions are chosen, and stays so for a record that is refused.
	item *artifacts.Item

	// index is that of its first line in the file, and lastPart the position of the last part counted inside it.
	index, lastPart int
}

func (rec *record) first() *line { return rec.lines[0] }

// text is all that the record says after its ID.
func (rec *record) text() string {
	parts := []string{rec.title}
	for _, l := range rec.lines[1:] {
		parts = append(parts, l.text)
	}
	return strings.Join(parts, "\n")
}

// scanner finds the records of one file, and needs no other.
type scanner struct {
	*file
	kinds []*kind
	// open holds the records that reach the current line, the innermost last.
	open []*record
	// firstForms remembers firstFormIn.
	firstForms map[extent]int
}

// extent is where the forms of a kind compete: in the record of its whole, or with none, in the file.
type extent struct {
	kind  *kind
	whole *record
}

func (k *Kit) scan(f *file) {
	s := &scanner{file: f, firstForms: map[extent]int{}}
	for _, own := range k.Kinds {
		if slices.Contains(own.In, f.Stage().Key()) && kitForm.On() {
			s.kinds = append(s.kinds, own)
		}
	}
	for n, l := range f.lines {
		s.open = slices.DeleteFunc(s.open, func(rec *record) bool { return rec.endsAt(l) })
		if mark := s.recordAt(n, true); mark != nil {
			f.records = append(f.records, mark)
		}
		if rec := s.recordAt(n, false); rec != nil && !slices.ContainsFunc(s.open, rec.repeats) {
			s.start(rec)
		} else if len(s.open) > 0 {
			l.record = s.open[len(s.open)-1]
			l.record.lines = append(l.record.lines, l)
		}
	}
}

func (s *scanner) start(rec *record) {
	l := rec.first()
	s.open = slices.DeleteFunc(s.open, func(other *record) bool {
		if other.first().level > 0 {
			return other.kind == rec.kind && !isPartOf(rec.number, other.number) && rec.number != ""
		}
		return other.first().indent >= l.indent && other.kind != rec.kind.whole
	})
	if len(s.open) > 0 {
		rec.outer = s.open[len(s.open)-1]
	}
	// An epic may list the requirements that it covers in the form of their definitions.
	if rec.outer != nil && rec.form.Weak {
		rec.outer.lines = append(rec.outer.lines, l)
	}
	l.record, s.open, s.records = rec, append(s.open, rec), append(s.records, rec)
}

// isPartOf is true of 3.2 and 3.
func isPartOf(part, whole string) bool {
	return strings.HasPrefix(string(numberOf(part)), string(numberOf(whole))+".")
}

// repeats is true of "US1 scenarios" inside US1.
func (rec *record) repeats(outer *record) bool {
	return outer.kind == rec.kind && rec.number != "" && numberOf(outer.number) == numberOf(rec.number) && outer.first().level > 0 && !outer.form.Weak
}

func (rec *record) endsAt(l *line) bool {
	first := rec.first()
	switch {
	case l.level > 0 && rec.kind.Keeps.matches(l.text) && first.level > 0:
		return false
	case first.level > 0:
		return l.level > 0 && l.level <= first.level && (rec.index > 0 || !rec.kind.HasOwnFile)
	}
	runsOn := rec.kind.RunsOn && (!rec.form.Weak || !first.isListed())
	return l.level > 0 || l.indent <= first.indent && !runsOn && !isWrapped(rec.lines[len(rec.lines)-1], l)
}

// isWrapped is true of plain text right under a line that is no row.
func isWrapped(previous, l *line) bool {
	return l.start == previous.end+1 && !l.isListed() && !l.isCode && !previous.isRow()
}

// innermost returns the open record of a kind, or nil.
func (s *scanner) innermost(of *kind) *record {
	for _, rec := range slices.Backward(s.open) {
		if rec.kind == of {
			return rec
		}
	}
	return nil
}

// recordAt returns the record that a line starts, or nil.
func (s *scanner) recordAt(n int, isMark bool) *record {
	for _, k := range s.kinds {
		if k.Mark != isMark {
			continue
		}
		whole, holder := s.innermost(k.whole), s.innermost(k)
		isHeld := holder != nil && (!holder.form.Weak || holder.first().level > 0)
		for rank, f := range k.Defines {
			if f.Outside && isHeld {
				continue
			}
			rec := s.match(n, k, f, whole)
			if rec == nil || f.LastResort && s.firstFormIn(k, f, whole) != rank {
				continue
			}
			if f.ByPosition {
				rec.number = whole.nextPart(rec.number)
			}
			return rec
		}
	}
	return nil
}

// firstFormIn returns the index of the first form that a line matches, where a form of last resort competes.
func (s *scanner) firstFormIn(k *kind, resort *form, whole *record) int {
	where, start := extent{kind: k}, 0
	if resort.Inside {
		where.whole, start = whole, whole.index+1
	}
	first, isKnown := s.firstForms[where]
	if !isKnown {
		first = slices.IndexFunc(k.Defines, func(f *form) bool {
			for n := start; n < len(s.lines) && (where.whole == nil || !s.isPast(whole, n)); n++ {
				if s.match(n, k, f, where.whole) != nil {
					return true
				}
			}
			return false
		})
		s.firstForms[where] = first
	}
	return first
}

// isPast looks ahead: it is true of the line at which a record will end.
func (s *scanner) isPast(rec *record, n int) bool {
	return rec.endsAt(s.lines[n]) || s.match(n, rec.kind, rec.form, nil) != nil
}

// match returns the record that a form makes of a line, or nil.
func (s *scanner) match(n int, k *kind, f *form, whole *record) *record {
	l := s.lines[n]
	if l.isCode || (f.Inside || f.ByPosition) && whole == nil || f.Of != "" && f.Of != s.Stage().Key() {
		return nil
	}
	groups := f.Line.FindStringSubmatchIndex(l.text)
	if groups == nil {
		return nil
	}
	rec := &record{kind: k, form: f, file: s.file, title: l.text, lines: []*line{l}, index: n}
	if !rec.takeID(groups) || f.Unless.matches(l.text) || f.File != nil && !f.File.matches(strings.ToLower(s.Path)) {
		return nil
	}
	if f.Inside && !f.ByPosition && !isPartOf(rec.number, whole.number) {
		return nil
	}
	countsOn := f.ByPosition && whole.lastPart > 0 && rec.number == strconv.Itoa(whole.lastPart+1)
	if !countsOn && !f.admits(l) || f.Having != nil && !s.isFollowedBy(n, f.Having) {
		return nil
	}
	return rec
}

// takeID splits the first line. It is false where the ID only starts a longer word, a range or a list.
func (rec *record) takeID(groups []int) bool {
	text := rec.title
	group := func(name string) (value string, end int) {
		if n := 2 * rec.form.Line.SubexpIndex(name); n > 0 && groups[n] >= 0 {
			return text[groups[n]:groups[n+1]], groups[n+1]
		}
		return "", 0
	}
	number, end := group("n")
	rest := text[end:]
	if number == "" {
		rec.title = strings.Trim(syntax().listEntry.ReplaceAllString(rest, ""), " #|")
		return true
	}
	if rec.kind.whole != nil {
		number = strings.Replace(number, "-", ".", 1)
	}
	rec.word, _ = group("word")
	rec.number, rec.title = number, strings.TrimRight(strings.TrimLeft(rest, " :.|)]—–-*~"), " :.|*~")
	isCut := rest != "" && (words.IsLetter(rest[0]) || words.IsDigit(rest[0]))
	isList := rec.kind.Unique && rec.first().level == 0 && rec.kind.citation.goesOn(rest)
	return !isCut && !isList
}

func (s *scanner) isFollowedBy(n int, wanted *pattern) bool {
	for _, l := range s.lines[n+1:] {
		if isFound := wanted.matches(l.text); isFound || l.level > 0 {
			return isFound
		}
	}
	return false
}

// nextPart numbers an entry of the record's list. It counts on where the list repeats a number, as Markdown shows it.
// An insertion such as 3a keeps its own.
func (rec *record) nextPart(written string) string {
	if written == "" || words.IsDigit(written[len(written)-1]) {
		const highest = 1 << 20
		position, _ := strconv.Atoi(written) // No number, or one that is too long, counts as the next.
		rec.lastPart = max(position%highest, rec.lastPart+1)
		written = strconv.Itoa(rec.lastPart)
	}
	return rec.number + "." + written
}
