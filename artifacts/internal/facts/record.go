package facts

import (
	"cmp"
	"iter"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	labelledField = reading.Stated("labelled-field", "A field is the value under its label, which may have one word that we do not know. A filled one beats a blank one.")
	ownText       = reading.Stated("own-text", "An item's statement is its record without IDs, links and bookkeeping such as status and priority.")
	yesOrNoField  = reading.Stated("yes-or-no", "A field such as “UI: Yes” or “PII: —” is an answer. Any other filled value, such as a list, is a yes.")
	notYetDecided = reading.Doubtful("not-yet-decided", "A free text that says “not chosen yet” or “will follow”, or that tells the writer what to write, may fill nothing.", "it may not be decided yet")
	marking       = reading.Stated("marking", "An item's type is in its Type field, else in a short value or a bracket, else in the heading above it.")
)

// record is the nodes that say something of one item, from first to last, and what they say.
type record struct {
	*File
	statement
	kind        *kinds.Kind
	first, last outline.Node
}

func (f *File) recordOf(item *artifacts.Item, first, last outline.Node) record {
	return record{File: f, statement: statement{item: item}, kind: f.Index.KindOf(item), first: first, last: last}
}

func (r *record) readAll() {
	for _, fact := range r.kind.Facts {
		readers[fact](r)
	}
	r.readAsked()
}

// state notes that the item has some traits.
func (r *record) state(traits artifacts.Trait, at outline.Node, by *reading.Reading) {
	if traits != 0 && by.On() {
		r.traits |= traits
		r.guess(traits, at, by)
	}
}

// guess notes a fact that is not sure enough to be a trait.
func (r *record) guess(traits artifacts.Trait, at outline.Node, by *reading.Reading) {
	if by.On() {
		r.facts = append(r.facts, factAt(traits, at, by))
	}
}

func factAt(traits artifacts.Trait, node outline.Node, by *reading.Reading) artifacts.Fact {
	return artifacts.Fact{Traits: traits, At: node.Position(), Basis: by.At(node.Range())}
}

// doubt notes a fact that a person must judge, with the text to judge it by.
func (r *record) doubt(traits artifacts.Trait, at outline.Node, by *reading.Reading, quote string) {
	fact := factAt(traits, at, by)
	fact.Quote = quote
	r.facts = append(r.facts, fact)
}

// fieldAt takes a value with a template's prompt in it, and one that is only guidance, for a blank.
func fieldAt(role artifacts.Role, node outline.Node, value string, by *reading.Reading) artifacts.Field {
	language := node.File.Language
	field := artifacts.Field{Role: role, Value: value, At: node.Position(), State: language.State(value), Basis: by.At(node.Range())}
	switch {
	case !words.HasWord(value):
		field.Value = cmp.Or(node.Guidance(), value)
	case field.State == artifacts.Filled && role != artifacts.Statement && language.PromptIn(value) != "":
		field.State = artifacts.Blank
	}
	return field
}

// freeTextAt is fieldAt for a field that any words may fill, unless they say that the matter is still open.
func freeTextAt(role artifacts.Role, node outline.Node, value string, by *reading.Reading) artifacts.Field {
	field := fieldAt(role, node, value, by)
	if field.State == artifacts.Filled && !words.HasWord(withoutStruck(value)) {
		field.State = artifacts.Blank
	}
	promisesSource := role == artifacts.Source && prose.LooksAhead(prose.SentenceAround(value, 0)) && notYetDecided.On()
	if field.State == artifacts.Filled && (promisesSource || isOpen(node.File.Language, value)) {
		field.Basis.Reading = &notYetDecided.Reading
	} else if field.State == artifacts.Filled && isBareDenial(node.File.Language, value) {
		field.Basis.Reading = &bareDenial.Reading
	}
	return field
}

func isOpen(language *outline.Language, text string) bool {
	isList := strings.Count(text, ",") >= words.Count(text, 100)/4
	isOpen := language.Starts(text, words.Unfilled) && !isList || prose.SaysUndecided(language.Vocabulary, text) || prose.Instructs(language.Vocabulary, text[:min(len(text), 60)], false)
	return isOpen && notYetDecided.On()
}

func (r *record) add(field artifacts.Field) {
	r.fields = append(r.fields, field)
}

func (r *record) whole() string {
	return r.Between(r.first.Start(), max(r.first.End(), r.last.End()))
}

// nodes yields the record's nodes, leaving out those of other items inside it.
func (r *record) nodes() iter.Seq[outline.Node] {
	return func(yield func(outline.Node) bool) {
		skipped := outline.None
		for node := range r.first.Through(r.last) {
			switch {
			case skipped.Holds(node):
			case node != r.first && r.isNotItsOwn(node):
				skipped = node
			case !yield(node):
				return
			}
		}
	}
}

func (r *record) isNotItsOwn(node outline.Node) bool {
	return r.DefinitionAt(node) != nil || r.IsDuplicate(node) || node.Place().InChangelog()
}

// labelled yields the record's fields whose label holds the concept and at most one unknown word.
func (r *record) labelled(concept words.Concept) iter.Seq[outline.Node] {
	return func(yield func(outline.Node) bool) {
		for node := range r.nodes() {
			if node != r.first && node.Meaning().Mostly(concept) && labelledField.On() && !yield(node) {
				return
			}
		}
	}
}

// firstLabelled may be None.
func (r *record) firstLabelled(concept words.Concept) outline.Node {
	for node := range r.labelled(concept) {
		return node
	}
	return outline.None
}

// bestField returns the first field of a concept that is not blank, or else the last one.
func (r *record) bestField(role artifacts.Role, concept words.Concept) (field artifacts.Field, found bool) {
	for node := range r.labelled(concept) {
		field, found = freeTextAt(role, node, node.Content(), labelledField), true
		if field.State != artifacts.Blank {
			break
		}
	}
	if found {
		return field, true
	}
	node, value := r.statedInSentence(concept)
	if !node.Exists() {
		return field, false
	}
	return freeTextAt(role, node, value, fieldInSentence), true
}

// fieldOrNone reads a bare "None" as N/A, for the fields where that is an answer.
func (r *record) fieldOrNone(role artifacts.Role, concept words.Concept) (field artifacts.Field, found bool) {
	field, found = r.bestField(role, concept)
	if field.State == artifacts.Blank && r.Language.Opens(field.Value, answers).Has(words.No) {
		field.State = artifacts.NotApplicable
	}
	return field, found
}

var answers = words.Of(words.Yes, words.No, words.NotApplicable, words.Unfilled)

// readYesOrNo reports whether a field of the concept gives an answer.
func (r *record) readYesOrNo(concept words.Concept, yes, no artifacts.Trait) (answered bool) {
	for node := range r.labelled(concept) {
		value := node.Content()
		answer := r.Language.Opens(value, answers)
		switch {
		case node.Meaning().Has(words.SeeAlso), answer.Has(words.Unfilled):
			continue
		case answer.Has(words.No), answer.Has(words.NotApplicable), isCrossOrDash(value):
			r.state(no, node, yesOrNoField)
		case words.HasWord(value), strings.ContainsAny(value, "✅✓✔"):
			r.state(yes, node, yesOrNoField)
		default:
			continue
		}
		return true
	}
	return false
}

func isCrossOrDash(value string) bool {
	return strings.ContainsAny(value, "❌✗✕") || strings.ContainsAny(value, "—–-") && !words.HasWord(value)
}

// markedAs returns the wanted concepts of the item's markings, or else those of the heading above.
func (r *record) markedAs(wanted words.Set) words.Set {
	if found := r.ownMarking(wanted); !found.Empty() {
		return found
	}
	return r.Language.Mean(r.groupHeading(), wanted).Set
}

func (r *record) ownMarking(wanted words.Set) (found words.Set) {
	for _, text := range r.markings() {
		found = found.With(r.Language.Mean(text, wanted).Set)
	}
	return found
}

var notMarkings = words.Of(words.Source, words.Scope)

// markings returns the short texts that classify an item: its Type fields, or else its brief values and what stands in
// brackets or after a dash.
func (r *record) markings() (texts []string) {
	for node := range r.labelled(words.Type) {
		texts = append(texts, node.Content())
	}
	if texts != nil {
		return texts
	}
	const mostWords = 3
	for node := range r.nodes() {
		if node.Is(records.Fence) {
			break
		}
		if node.Meaning().Meets(notMarkings) {
			continue
		}
		for part := range strings.FieldsFuncSeq(withoutIDs(node), func(c rune) bool { return strings.ContainsRune("()[]—–.;·,", c) }) {
			if words.Count(part, mostWords+1) <= mostWords && strings.Trim(part, " *:") != r.item.Title {
				texts = append(texts, part)
			}
		}
	}
	return texts
}

// groupHeading is the heading, label or bullet just above the record.
func (r *record) groupHeading() string {
	for above := range r.first.Ancestors() {
		switch {
		case above.IsTitle():
			return ""
		case above.HasLabel():
			return above.Label()
		case above.Is(records.Item) && above.Lead() == nil:
			return above.Value()
		}
	}
	return ""
}
