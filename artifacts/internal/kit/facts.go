package kit

import (
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

func (rec *record) basis(by *reading.Reading) artifacts.Basis {
	return by.At(rec.file.Range(rec.first().start, rec.lines[len(rec.lines)-1].end))
}

// readFacts gives an item its fields from every record, and all else from the one that defines it.
func (r *reader) readFacts(rec *record) {
	item, first := rec.item, rec.first()
	rec.readFields()
	isDefinition := r.definitions[item] == rec
	if r.PutOff.matches(first.text) || first.isUnder(r.PutOffUnder, false) || isDefinition && rec.form.PutOff {
		putOff(item, first.at, rec.basis(kitForm))
	}
	if !isDefinition {
		return
	}
	text := rec.text()
	item.Text, item.Basis = rec.file.Between(first.start, rec.lines[len(rec.lines)-1].end), rec.basis(kitForm)
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Join(strings.Fields(withoutTicks.Replace(text)), " "))) // A hash never fails.
	item.Wording = hash.Sum64()
	if slices.ContainsFunc(r.Rules, func(check *rule) bool { return check.Measurable && check.Every == rec.kind.Name }) {
		rec.readMeasure(text, r.Absolute)
	}
}

// withoutTicks keeps the progress of the work out of an item's wording.
var withoutTicks = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]", "[-]", "[ ]")

func putOff(item *artifacts.Item, at artifacts.Position, basis artifacts.Basis) {
	if item.Field(artifacts.PutOff) == nil {
		item.Fields = append(item.Fields, artifacts.Field{Role: artifacts.PutOff, At: at, Basis: basis})
	}
}

var (
	// anyID finds the IDs whose numbers are no quantities.
	anyID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z]+(?:-[A-Z]*\d+|R\d+|S\d+)\b`) })
	// purpose finds the clause that says why, whose words demand nothing.
	purpose = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s) (?:so that|to keep|to ensure|in order to) .*`) })
)

// readMeasure takes a vague word for the demand only in a short statement. A long one has details to verify it by.
func (rec *record) readMeasure(text string, absolute *pattern) {
	const mostWords = 16
	item, vocabulary := rec.item, rec.file.Language.Vocabulary
	text = anyID().ReplaceAllString(text, " ")
	if quantity, _ := prose.MeasureIn(vocabulary, text); quantity != prose.NoQuantity {
		item.Traits |= artifacts.Quantified
		return
	}
	demand := purpose().ReplaceAllString(text, "")
	switch _, vague := prose.MeasureIn(vocabulary, demand); {
	case vague == "" && absolute.matches(demand):
		item.Traits |= artifacts.Quantified
	case vague != "" && len(strings.Fields(demand)) <= mostWords:
		item.Fields = append(item.Fields, artifacts.Field{Role: artifacts.VagueWord, Value: vague, At: item.At, Basis: item.Basis})
	}
}

func (rec *record) readFields() {
	add := func(label, value string, l *line, by *reading.Reading) {
		if l != nil && by.On() {
			rec.item.Fields = append(rec.item.Fields, artifacts.Field{Role: artifacts.Asked, Label: label, Value: value, At: l.at, Basis: rec.basis(by)})
		}
	}
	for _, label := range slices.Sorted(maps.Keys(rec.kind.Fields)) {
		if l := rec.find(rec.kind.Fields[label]); l != nil {
			add(label, l.text, l, kitForm)
		} else if l := rec.find(rec.kind.MaybeFields[label]); l != nil {
			add(label, strings.Trim(l.text, " -*"), l, kitUnlabelled)
		}
	}
	for _, label := range rec.kind.labels {
		if rec.kind.Fields[label] == nil {
			value, l := rec.labelled(label)
			add(label, value, l, kitForm)
		}
	}
}

// find returns the first line that matches, and is no label with nothing under it. It may be nil.
func (rec *record) find(wanted *pattern) *line {
	for n, l := range rec.lines {
		isLabel := l.level > 0 || strings.HasSuffix(l.text, ":")
		hasContent := n+1 < len(rec.lines) && (rec.lines[n+1].level == 0 || l.level > 0 && rec.lines[n+1].level > l.level)
		isFound := n > 0 && wanted.matches(l.text) || n == 0 && !isLabel && wanted.matches(rec.title)
		if isFound && (!isLabel || hasContent) {
			return l
		}
	}
	return nil
}

// labelled returns the first value that follows "Label:" or stands in such a column. Its line is nil if there is none.
func (rec *record) labelled(label string) (string, *line) {
	for _, l := range rec.lines {
		values := l.cells(func(header string) bool { return strings.EqualFold(header, label) })
		for part := range strings.FieldsFuncSeq(l.text, func(r rune) bool { return strings.ContainsRune("()|;·", r) }) {
			if name, value, _ := strings.Cut(part, ":"); strings.EqualFold(strings.Trim(name, " -*_"), label) {
				values = append(values, value)
			}
		}
		for _, value := range values {
			if value = strings.Trim(value, " _*.—–-?"); !slices.Contains([]string{"", "tbd", "todo", "n/a"}, strings.ToLower(value)) {
				return value, l
			}
		}
	}
	return "", nil
}
