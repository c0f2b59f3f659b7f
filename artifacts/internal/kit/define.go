package kit

import (
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// record is the lines that define or restate an item, without those of the items inside it.
type record struct {
	item    *artifacts.Item
	kind    *kind
	file    *file
	written string
	lines   []*line
	// lastPart is the position of the last part that was counted inside it.
	lastPart int
}

func (r *reader) define(f *file) {
	var open []*record
	for n := range f.lines {
		l := &f.lines[n]
		open = slices.DeleteFunc(open, func(rec *record) bool { return rec.endsAt(l) })
		if remark := r.recordAt(f, l, open, false); remark != nil {
			r.enter(remark)
		}
		if rec := r.recordAt(f, l, open, true); rec != nil && !slices.ContainsFunc(open, rec.isSubheadingOf) {
			r.enter(rec)
			open = append(slices.DeleteFunc(open, func(other *record) bool { return other.kind == rec.kind }), rec)
		} else if len(open) > 0 {
			innermost := open[len(open)-1]
			innermost.lines = append(innermost.lines, l)
		}
	}
}

// isSubheadingOf is true of "US1 scenarios" inside US1.
func (rec *record) isSubheadingOf(outer *record) bool {
	return outer.kind == rec.kind && numberOf(outer.written) == numberOf(rec.written) && outer.lines[0].level > 0
}

func (rec *record) endsAt(l *line) bool {
	first := rec.lines[0]
	if first.level > 0 {
		return l.level > 0 && l.level <= first.level
	}
	return l.level > 0 || l.indent <= first.indent && !rec.kind.RunsOn && !isWrapped(rec.lines[len(rec.lines)-1], l)
}

// isWrapped is true of plain text right under another line.
func isWrapped(previous, l *line) bool {
	first := strings.TrimLeft(l.text, " ")[0]
	return l.at.Line == previous.at.Line+1 && !words.IsDigit(first) && strings.IndexByte("-*+|>", first) < 0
}

// recordAt returns the record that a line starts, or nil. Its item is new, and may yet turn out to be restated.
func (r *reader) recordAt(f *file, l *line, open []*record, withID bool) *record {
	for _, k := range r.Kinds {
		if withID != (k.ID != "") || !slices.Contains(k.In, f.Stage().Key()) || !kitForm.On() {
			continue
		}
		whole := slices.IndexFunc(open, func(rec *record) bool { return rec.kind == k.whole })
		for _, form := range k.Defines {
			match := form.line.FindStringSubmatchIndex(l.text)
			if match == nil || form.Inside && whole < 0 || !form.admits(l) {
				continue
			}
			rec, title := &record{kind: k, file: f, lines: []*line{l}}, l.text
			if group := 2 * form.line.SubexpIndex("n"); group > 0 {
				rec.written, title = l.text[match[group]:match[group+1]], l.text[match[group+1]:]
			}
			if form.ByPosition {
				rec.written = open[whole].nextPart(rec.written)
			}
			rec.item = &artifacts.Item{Kind: k.id, At: l.at, Title: strings.Trim(title, " :：.|)—–-*~"), Parked: r.Parked.matches(l.text)}
			return rec
		}
	}
	return nil
}

// nextPart counts on where a list repeats a number, as Markdown shows it.
func (rec *record) nextPart(written string) string {
	position, _ := strconv.Atoi(written) // A number that is too long counts as the next.
	rec.lastPart = max(min(position, 1<<20), rec.lastPart+1)
	return rec.written + "." + strconv.Itoa(rec.lastPart)
}

// enter adds a record's item to the project, unless it has one with that ID.
func (r *reader) enter(rec *record) {
	item, k, f := rec.item, rec.kind, rec.file
	item.Document, item.Key = r.document(f, k.home), k.Name+":"+f.scope+item.Title
	key := itemKey{seriesKey{f.scope, k.Name}, number(item.Title)}
	if k.ID != "" {
		item.ID, key = k.spell(f.scope, rec.written), k.keyOf(f.scope, rec.written)
		item.Key = item.ID
	}
	first := r.byID[key]
	switch {
	case first == nil:
		r.byID[key], r.Items, r.chapters[item] = item, append(r.Items, item), rec.lines[0].chapter()
		r.series[key.seriesKey] = append(r.series[key.seriesKey], numbered{key.number, item})
	case !k.Unique, isSameText(first.Title, item.Title), first.Document == item.Document && r.chapters[first] != rec.lines[0].chapter():
		rec.item = first
	case first.Document == item.Document:
		item.Document.Duplicates = append(item.Document.Duplicates, artifacts.Duplicate{Of: first, At: item.At})
		return
	default:
		r.noteRival(item, first)
		return
	}
	r.records = append(r.records, rec)
}

func isSameText(a, b string) bool {
	a, b = words.Fold(a), words.Fold(b)
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

// noteRival says once for a file that it gives an ID of another file a new text.
func (r *reader) noteRival(item, first *artifacts.Item) {
	if n := len(r.Omissions); n > 0 && r.Omissions[n-1].Name == item.At.File {
		return
	}
	r.Omissions = append(r.Omissions, artifacts.Omission{
		Name: item.At.File, At: item.At, Artifacts: []artifacts.Artifact{item.Document.Artifact},
		Observed: fmt.Sprintf("it defines %s with other text than %s does, and only the first definition of an ID was read", item.ID, first.At),
		Fix:      "make the copies agree, give new items new IDs, or name one file in audit.exclude in tas.yaml",
	})
}

func (k *kind) spell(scope, written string) string {
	return scope + strings.Replace(k.ID, "#", written, 1)
}

func (k *kind) keyOf(scope, written string) itemKey {
	return itemKey{seriesKey{scope, k.ID}, numberOf(written)}
}

func (rec *record) basis() artifacts.Basis {
	return kitForm.At(rec.file.Range(rec.lines[0].start, rec.lines[len(rec.lines)-1].end))
}

// readFacts gives an item its fields from every record, and all else from the one that defines it.
func (rec *record) readFacts() {
	item, first, last := rec.item, rec.lines[0], rec.lines[len(rec.lines)-1]
	text := item.Title
	for _, l := range rec.lines[1:] {
		text += "\n" + l.text
	}
	for _, label := range slices.Sorted(maps.Keys(rec.kind.Fields)) {
		if found := rec.find(rec.kind.Fields[label]); found != nil {
			item.Fields = append(item.Fields, artifacts.Field{Role: artifacts.Asked, Label: label, Value: found.text, At: found.at, Basis: rec.basis()})
		}
	}
	if item.At != first.at {
		return
	}
	item.Text, item.Basis = rec.file.Between(first.start, last.end), rec.basis()
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Join(strings.Fields(withoutTicks.Replace(text)), " "))) // A hash never fails.
	item.Wording = hash.Sum64()
	switch quantity, vague := prose.MeasureIn(rec.file.Language.Vocabulary, anyID().ReplaceAllString(text, " ")); {
	case quantity != prose.NoQuantity:
		item.Traits |= artifacts.Quantified
	case vague != "":
		item.Fields = append(item.Fields, artifacts.Field{Role: artifacts.VagueWord, Value: vague, At: item.At, Basis: item.Basis})
	}
}

// find returns the first line of the body that matches, and is no label with nothing under it. It may be nil.
func (rec *record) find(wanted pattern) *line {
	for n, l := range rec.lines {
		isLabel := l.level > 0 || strings.HasSuffix(l.text, ":")
		hasContent := n+1 < len(rec.lines) && (rec.lines[n+1].level == 0 || l.level > 0 && rec.lines[n+1].level > l.level)
		if n > 0 && wanted.matches(l.text) && (!isLabel || hasContent) {
			return l
		}
	}
	return nil
}

// withoutTicks keeps the progress of the work out of an item's wording.
var withoutTicks = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]")
