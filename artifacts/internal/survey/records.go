package survey

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// record is a row, a line or a heading that an ID leads, in a section that tells a kind.
type record struct {
	file *outline.File
	at   artifacts.Position
	key  string
	// written is the prefix as the document spells it.
	written string
	telling
	// prefixSays is NoKind for an unknown prefix.
	prefixSays artifacts.Kind
	// isLoose is true of an ID with no separator, and isPadded of a number that starts with a zero.
	isLoose, isPadded bool
}

// series is what the IDs of one numbering share: "SRS-PAY-".
func (r record) series() string {
	stem, _ := ids.Split(r.key)
	return stem
}

// prefix is the first part of the ID: "SRS".
func (r record) prefix() string {
	prefix, _, _ := strings.Cut(r.key, "-")
	return prefix
}

// family is the kind, and for a test its prefix too: a project keeps each sort of test in another place.
func (r record) family() numbering {
	if r.told.Has(schema.IsTest) {
		return numbering{r.prefix(), r.told}
	}
	return numbering{told: r.told}
}

// isInPlace is true when the file, as discovery found it, can define the kind.
func (r record) isInPlace() bool { return !r.file.Is(artifacts.NoArtifact) && r.file.MayDefine(r.told) }

// lister finds the records of one file.
type lister struct {
	*outline.File
	found []record
}

func recordsOf(file *outline.File) []record {
	l := &lister{File: file}
	l.visit(file.Root(), telling{})
	l.settleVague()
	return l.withMainSeriesOfTitle()
}

func (l *lister) visit(parent outline.Node, outer telling) {
	for node := range parent.Children() {
		inner := outer
		switch id := ownID(node); {
		case node.Place().InChangelog() || node.Quoted():
			continue
		case id != nil && isColumnOfOtherKind(node, outer):
		case id != nil && !l.groupsRecords(node, id, outer):
			l.note(id, outer)
			inner = telling{}
		case id != nil:
		case outer.told != nil && outer.told.Naming == schema.ByName && l.noteNumberless(node, outer):
			inner = telling{}
		case node.Is(records.Heading) || node.HasLabel() && !node.HasValue() && node.HasChildren() && !node.Is(records.Cell):
			inner = tellingOf(node, outer)
		}
		if !node.Is(records.Row) {
			l.visit(node, inner)
		}
	}
}

// ownID returns the ID that leads a record, or stands in its ID column or field. It may be nil.
func ownID(node outline.Node) *ids.Token {
	id := node.Lead()
	switch {
	case node.Is(records.Row):
		id = idCell(node).Lead()
	case node.Meaning().Is(words.ID) && node.IsBareID() && !node.Is(records.Key):
		id = &node.IDs()[0]
	case !node.Is(records.Heading) && !node.SetOff():
		return nil
	}
	if id == nil || !id.Single() || id.Is(ids.Short|ids.InMarkup) {
		return nil
	}
	return id
}

func idCell(row outline.Node) outline.Node {
	first := row.FirstChild()
	if outline.IsOrdinal(first.Value()) {
		return first.NextSibling()
	}
	isHeadedByID := func(cell outline.Node) bool { return cell.Meaning().Is(words.ID) && !cell.Meaning().Meets(words.Kinds) }
	if cell := row.FindChild(isHeadedByID); cell.Exists() && first.Lead() == nil {
		return cell
	}
	return first
}

// isColumnOfOtherKind is true of a row that starts with the ID of its Module, in a table of Components.
func isColumnOfOtherKind(node outline.Node, around telling) bool {
	header := idCell(node).Meaning()
	return node.Is(records.Row) && around.told != nil && header.Meets(words.Kinds) && !header.Has(around.told.Word) && !header.Has(words.Features)
}

// groupsRecords is true of "MOD-1 Billing" over a list of requirements, which makes it none itself.
func (l *lister) groupsRecords(node outline.Node, id *ids.Token, around telling) bool {
	if around.told == nil || id.Kind == around.told.ID {
		return false
	}
	if l.Language.Kinds.Of(id.Kind).Has(schema.HoldsOthers) {
		return true
	}
	if !node.Is(records.Heading) {
		return false
	}
	stem, _ := ids.Split(id.Key)
	others := 0
	node.Walk(func(inner outline.Node) (isOfField bool) {
		own := ownID(inner)
		if own != nil && !strings.HasPrefix(own.Key, stem) && (own.Foreign() || own.Kind == around.told.ID) {
			others++
		}
		// Under a label such as "Validation", the IDs are parts of the record.
		return own != nil || inner.HasLabel() && !inner.Is(records.Heading) && !inner.Meaning().Has(around.told.Word)
	})
	return others > 0
}

func (l *lister) note(id *ids.Token, around telling) {
	if around.told == nil {
		return
	}
	spelling := l.Spelling(id)
	digits := spelling[len(strings.TrimRight(spelling, "0123456789")):]
	written, _, _ := strings.Cut(strings.TrimSuffix(spelling, digits), "-")
	l.found = append(l.found, record{
		file: l.File, at: l.At(id.Start), key: id.Key, written: written, telling: around, prefixSays: id.Kind, isLoose: id.Is(ids.Loose), isPadded: len(digits) > 1 && digits[0] == '0',
	})
}

var numberless = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^[*`_\\[]*(([A-Z]{2,8})(?:-[A-Z]{2,16}){1,3})(?:$|[^\\w-])")
})

// noteNumberless takes an ID such as CMP-PAY, which only a kind that goes by name may have.
func (l *lister) noteNumberless(node outline.Node, around telling) (isRecord bool) {
	text := node.Line()
	if node.Is(records.Row) {
		text = idCell(node).Value()
	}
	match := numberless().FindStringSubmatch(names.WithoutNumbering(text))
	if match != nil {
		l.found = append(l.found, record{file: l.File, key: match[1] + "-", written: match[2], telling: around})
	}
	return match != nil
}

// settleVague says what "Data requirements" are in a BRD: business requirements, unless the file has FRs of its own.
func (l *lister) settleVague() {
	hasFRs := slices.ContainsFunc(l.found, func(r record) bool { return r.told.ID == artifacts.FR && !r.isVague })
	for n := range l.found {
		if r := &l.found[n]; r.isVague && r.told.ID == artifacts.FR && l.Is(artifacts.BRD) && !hasFRs {
			r.told = l.Language.Kinds.Of(artifacts.BR)
		}
	}
}

// withMainSeriesOfTitle drops the records that only the title speaks for, but for those of the most frequent prefix.
// A document also numbers its error codes, its endpoints and its figures.
func (l *lister) withMainSeriesOfTitle() []record {
	counts, main := map[string]int{}, ""
	var hasHeading kinds.Set
	for _, r := range l.found {
		switch {
		case !r.byTitle:
			hasHeading.Add(r.told.ID)
		case r.prefixSays == r.told.ID || !r.isVague || strings.Contains(r.prefix(), "R"):
			if counts[r.prefix()]++; counts[r.prefix()] > counts[main] {
				main = r.prefix()
			}
		}
	}
	return slices.DeleteFunc(l.found, func(r record) bool {
		isOwnPrefix := r.prefixSays == r.told.ID
		return r.byTitle && !isOwnPrefix && (r.prefix() != main || hasHeading.Has(r.told.ID))
	})
}
