package facts

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	stepsInOrder      = reading.Stated("steps-in-order", "Given, When and Then in that order, on one line or several, are a criterion.")
	stepsInColumns    = reading.Stated("steps-in-columns", "Three filled cells under Given, When and Then are a criterion.")
	criterionOfItsOwn = reading.Stated("numbered-criterion", "A criterion that the PRD numbers and links to an FR is that FR's.")
)

// readTestability asks for a quantity only of a criterion that has no steps.
func (r *record) readTestability() {
	r.readCriterion()
	if r.traits&artifacts.HasCriterion == 0 {
		r.readMeasure()
	}
}

// complete is the step that is awaited when all three have been seen.
const complete = words.Then + 1

// readCriterion looks at the items inside the record too, since an FR may number its criteria.
func (r *record) readCriterion() {
	awaited := words.Given
	var columns words.Set
	for node := range r.first.Through(r.last) {
		label := node.Meaning()
		switch {
		case node.Is(records.Fence) && !node.IsPlainFence(), r.IsDuplicate(node):
			continue
		case node.Is(records.Row):
			columns = words.Set{}
		case isStepColumn(node):
			if r.Language.Filled(node.Value()) {
				columns = columns.With(label.Both(words.Steps))
			}
			if columns == words.Steps {
				r.state(artifacts.HasCriterion, node.Parent(), stepsInColumns)
				return
			}
			continue
		case label.Known() && !label.Meets(words.Steps) && !label.Has(words.Filler):
			awaited = words.Given // Another field starts.
		}
		awaited = r.followSteps(stepsText(node), awaited, node.HasChildren())
		if awaited == complete {
			r.state(artifacts.HasCriterion, node, stepsInOrder)
			return
		}
	}
}

func namesAllSteps(label *words.Meaning) bool { return label.Both(words.Steps) == words.Steps }

func isStepColumn(node outline.Node) bool {
	label := node.Meaning()
	return (node.Is(records.Cell) || node.Is(records.Pair)) && label.Rest == 0 && label.Meets(words.Steps) && !namesAllSteps(label)
}

// stepsText leaves out a label such as "Given/When/Then", and what is struck out.
func stepsText(node outline.Node) string {
	text := node.Line()
	if namesAllSteps(node.Meaning()) {
		text = node.Value()
	}
	if !strings.Contains(text, "~~") {
		return text
	}
	var kept strings.Builder
	for n, part := range strings.Split(text, "~~") {
		if n%2 == 0 {
			kept.WriteString(part)
		}
	}
	return kept.String()
}

// followSteps returns the keyword that is awaited after the text. A new Given starts a new criterion.
func (r *record) followSteps(text string, awaited words.Concept, goesOn bool) words.Concept {
	for match := range r.Language.Scan(text, words.Steps) {
		switch {
		case match.Concepts.Has(words.Given) && startsClause(text, match.Start):
			awaited = words.When
		case !match.Concepts.Has(awaited):
		case awaited == words.When:
			awaited = words.Then
		case awaited == words.Then && r.isOutcome(text[match.End:], goesOn):
			return complete
		}
	}
	return awaited
}

// isOutcome takes "nothing is sent" and "no" as outcomes, and a Then with its text on the lines below.
func (r *record) isOutcome(text string, goesOn bool) bool {
	return r.Language.Filled(text) || goesOn && !words.HasWord(text) || r.Language.Opens(text, answers).Has(words.No)
}

// startsClause tells the keyword from the same word in a sentence: "a given day".
func startsClause(text string, at int) bool {
	first, _ := utf8.DecodeRuneInString(text[at:])
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at], " "))
	return unicode.IsUpper(first) || !unicode.IsLetter(before) && before != ','
}

// ShareCriteria gives an FR the criteria that its own document numbers for it.
func ShareCriteria(index *define.Index, links []artifacts.Link) {
	for n := range links {
		from, to := links[n].From, links[n].To
		isNumberedForIt := index.KindOf(from).PartOfOwner() && from.Document.Artifact <= index.KindOf(to).Home && index.KindOf(to).Asks(schema.Criterion)
		if isNumberedForIt && from.Is(artifacts.HasCriterion) && criterionOfItsOwn.On() {
			fact := artifacts.Fact{Traits: artifacts.HasCriterion, At: from.At, Basis: criterionOfItsOwn.At(from.Basis.Range)}
			said := statement{item: to, traits: artifacts.HasCriterion, facts: []artifacts.Fact{fact}}
			said.apply()
		}
	}
}
