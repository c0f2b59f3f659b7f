package facts

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	stepsInOrder      = reading.Stated("steps-in-order", "Given, When and Then in that order, on one line or several, are a criterion when each opens a clause that has content.")
	stepsInColumns    = reading.Stated("steps-in-columns", "Three filled cells under Given, When and Then are a criterion.")
	wordsOfSentence   = reading.Doubtful("steps-in-a-sentence", "Where one of the three words does not open its clause, or the outcome is vague or left open, they may be no criterion.", "its Given, When and Then may not make a criterion")
	blankStep         = reading.Stated("blank-step", "A step that is blank, TBD or a prompt leaves the criterion unfilled.")
	criteriaInProse   = reading.Inferred("criteria-in-prose", "In a free-form project, a filled Acceptance field is a criterion, in any other form too.")
	criterionOfItsOwn = reading.Stated("numbered-criterion", "A criterion that the PRD numbers and links to an FR is that FR's.")
)

// readTestability asks for a quantity only of a criterion that has no steps.
func (r *record) readTestability() {
	r.readCriterion()
	if len(r.facts) == 0 {
		r.readMeasure()
	}
}

// steps is a criterion while it is read.
type steps struct {
	*record
	// awaited is the next keyword. It is past Then when all three have been seen.
	awaited words.Concept
	start   outline.Node
	// isLoose is true once a keyword stood inside a clause, and blank is the first step with no content.
	isLoose bool
	blank   string
}

const complete = words.Then + 1

// readCriterion looks at the items inside the record too, since an FR may number its criteria.
func (r *record) readCriterion() {
	s := steps{record: r, awaited: words.Given}
	var columns words.Set
	for node := range r.first.Through(r.last) {
		label := node.Meaning()
		switch {
		case node.Is(records.Fence) && !node.IsPlainFence(), r.IsDuplicate(node):
			continue
		case node.Is(records.Row), node.Is(records.Table):
			columns, s.blank = words.Set{}, ""
		case isStepColumn(node):
			columns = columns.With(label.Both(words.Steps))
			s.takeClause(node.Label(), node.Value(), false, label.Has(words.Then))
			if columns == words.Steps && s.finish(node.Parent(), stepsInColumns) {
				return
			}
			continue
		case label.Known() && !label.Meets(words.Steps) && !label.Has(words.Filler):
			s.awaited = words.Given // Another field starts.
		}
		if s.follow(node) {
			return
		}
	}
	if r.Index.Kinds.Schema.IsFreeForm() && r.kind.Asks(schema.Criterion) {
		r.readCriteriaInProse()
	}
}

func (r *record) readCriteriaInProse() {
	for node := range r.labelled(words.Criteria) {
		// One that sets out to be Given/When/Then has been judged as that.
		text := node.Content()
		if r.Language.Filled(text) && r.Language.PromptIn(text) == "" && !r.Language.Starts(text, words.Given) && criteriaInProse.On() {
			r.traits, r.facts = r.traits|artifacts.HasCriterion, append(r.facts, factAt(artifacts.HasCriterion, node, criteriaInProse))
			return
		}
	}
}

func namesAllSteps(label *words.Meaning) bool { return label.Both(words.Steps) == words.Steps }

func isStepColumn(node outline.Node) bool {
	label := node.Meaning()
	return (node.Is(records.Cell) || node.Is(records.Pair)) && label.Rest == 0 && label.Meets(words.Steps) && !namesAllSteps(label)
}

func withoutStruck(text string) string {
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

// follow reads the keywords of a node, and reports whether they finish a sound criterion. A new Given starts a new one.
func (s *steps) follow(node outline.Node) (found bool) {
	text := node.Line()
	if namesAllSteps(node.Meaning()) {
		text = node.Value()
	}
	text = withoutStruck(text)
	var open words.Match
	closeClause := func(end int, goesOn bool) bool {
		if open.End == 0 {
			return false
		}
		s.takeClause(text[open.Start:open.End], text[open.End:end], goesOn, s.awaited == complete)
		return s.awaited == complete && s.finish(s.start, stepsInOrder)
	}
	for match := range s.Language.Each(text, words.Steps) {
		isGiven := match.Concepts.Has(words.Given) && startsClause(text, match.Start) && (s.awaited == words.Given || !isOnlyWrapped(text, match.Start))
		if !isGiven && (s.awaited == words.Given || !match.Concepts.Has(s.awaited) || s.awaitsBetter(text, match)) {
			continue
		}
		if closeClause(match.Start, false) {
			return true
		}
		if isGiven {
			*s = steps{record: s.record, awaited: words.Given, start: node}
		}
		// A writer who uses commas puts one before each keyword.
		s.isLoose = s.isLoose || !isGiven && !opensClause(text, match.Start) && strings.Contains(text[open.End:match.Start], ",") && words.IsASCII(text[match.Start:match.End])
		open, s.awaited = match, s.awaited+1
		// Only another sentence can start another criterion.
		if s.awaited == complete && !words.HasAnyByte(withoutTag(text[match.End:]), ".;<\n") {
			break
		}
	}
	return closeClause(len(text), node.HasChildren())
}

// awaitsBetter passes over a keyword inside a clause, when the same keyword opens a later one.
func (s *steps) awaitsBetter(text string, match words.Match) bool {
	if opensClause(text, match.Start) {
		return false
	}
	rest := text[match.End:min(len(text), match.End+400)]
	later := s.Language.First(rest, words.Of(s.awaited))
	return later.End > 0 && opensClause(rest, later.Start)
}

// takeClause takes "no" as content, and a keyword with its text on the lines below.
func (s *steps) takeClause(keyword, clause string, goesOn, isOutcome bool) {
	clause = s.withoutParameters(withoutTag(clause))
	switch {
	case goesOn && !words.HasWord(clause):
	case !s.Language.Filled(clause) && !s.Language.Opens(clause, answers).Has(words.No), s.Language.PromptIn(clause) != "":
		s.blank = cmp.Or(s.blank, strings.TrimSpace(keyword+" "+strings.TrimLeft(clause, " *:")))
	case isOutcome:
		s.isLoose = s.isLoose || s.isOpenOutcome(clause)
	}
}

// withoutTag drops the "(FR-001)" and the punctuation at the end of a clause.
func withoutTag(clause string) string {
	open := strings.LastIndexByte(clause, '(')
	if open >= 0 && strings.Contains(clause[open:], "R-") {
		clause = clause[:open]
	}
	return strings.TrimRight(clause, " ,.\n*")
}

var openOutcomes = words.Of(words.Vague, words.Undecided)

// isOpenOutcome is true of a short outcome such as "it works well". What stands in quotes is what the product says.
func (s *steps) isOpenOutcome(clause string) bool {
	const mostWords = 12
	if strings.Count(strings.TrimSpace(clause), " ") >= mostWords {
		return false
	}
	found := s.Language.First(clause, openOutcomes)
	if found.End == 0 || strings.ContainsAny(clause[:found.Start], `"“`) {
		return false
	}
	quantity, vague := prose.MeasureIn(s.Language.Vocabulary, clause)
	return found.Concepts.Has(words.Undecided) || vague != "" && quantity == prose.NoQuantity
}

// finish notes what the three steps amount to, and reports whether that is a sound criterion.
func (s *steps) finish(at outline.Node, by *reading.Reading) (isSound bool) {
	blank, isLoose := s.blank, s.isLoose
	*s = steps{record: s.record, awaited: words.Given}
	switch {
	case blank != "" && blankStep.On():
		field := fieldAt(artifacts.Prompt, at, blank, blankStep)
		field.State = artifacts.Blank
		s.add(field)
		return false
	case isLoose && wordsOfSentence.On():
		s.doubt(artifacts.HasCriterion, at, wordsOfSentence, at.Whole())
		return false
	}
	s.state(artifacts.HasCriterion, at, by)
	return true
}

// startsClause tells the keyword from the same word in a sentence: "a given day".
func startsClause(text string, at int) bool {
	return opensClause(text, at) && !strings.HasSuffix(strings.TrimRight(text[:at], " "), ",") || isCapital(text[at:])
}

// opensClause is true of a word with a capital, and of one after punctuation, emphasis or a line break.
func opensClause(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at], " "))
	return !unicode.IsLetter(before) || isCapital(text[at:])
}

// isOnlyWrapped is true of a lower-case word that starts a line in the middle of a sentence.
func isOnlyWrapped(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:at], " \n"))
	return unicode.IsLetter(before) && !isCapital(text[at:])
}

func isCapital(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

// ShareCriteria gives an FR the criteria that its own document numbers for it.
func ShareCriteria(index *define.Index, links []artifacts.Link) {
	for n := range links {
		from, to := links[n].From, links[n].To
		isNumberedForIt := index.KindOf(from).PartOfOwner() && from.Document.Artifact <= index.KindOf(to).Home && index.KindOf(to).Asks(schema.Criterion)
		if !isNumberedForIt || !criterionOfItsOwn.On() || from.Fact(artifacts.HasCriterion) == nil {
			continue
		}
		said := statement{item: to, traits: from.Traits & artifacts.HasCriterion, facts: []artifacts.Fact{*from.Fact(artifacts.HasCriterion)}}
		if said.traits != 0 {
			said.facts[0].Basis.Reading = &criterionOfItsOwn.Reading
		}
		said.apply()
	}
}
