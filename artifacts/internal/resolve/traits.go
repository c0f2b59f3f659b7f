package resolve

import (
	"iter"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var answers = words.Of(words.Yes, words.No, words.NotApplicable, words.Unfilled)

// yesOrNo reads a field such as "UI: Yes". Any other filled value, such as a list of screens, is a yes.
func (c *record) yesOrNo(concept words.Concept, yes, no artifacts.Trait) artifacts.Trait {
	for n := range c.labelled(concept) {
		value := c.Content(n)
		switch answer := c.Opens(value, answers); {
		case c.Meaning(n).Has(words.SeeAlso), answer.Has(words.Unfilled):
		case answer.Has(words.No) || answer.Has(words.NotApplicable) || strings.ContainsAny(value, "❌✗✕") || strings.ContainsAny(value, "—–-") && !words.HasWord(value):
			return no
		case words.HasWord(value) || strings.ContainsAny(value, "✅✓✔"):
			return yes
		}
	}
	return 0
}

// saysNoUI finds "no UI" in the item's text.
func (c *record) saysNoUI() bool {
	text := c.Whole(c.node, c.end)
	if !strings.Contains(text, "UI") && !strings.Contains(text, "nterface") && !strings.Contains(text, "diện") {
		return false
	}
	negated := false
	for match := range c.Scan(text, words.Of(words.Negation, words.UI)) {
		if negated && match.Concepts.Has(words.UI) {
			return true
		}
		negated = match.Concepts.Has(words.Negation)
	}
	return false
}

// markings yields the short texts that classify an item: its Type fields, or else its brief values and what stands in
// brackets or after a dash.
func (c *record) markings() iter.Seq[string] {
	return func(yield func(string) bool) {
		typed := false
		for n := range c.labelled(words.Type) {
			if typed = true; !yield(c.Content(n)) {
				return
			}
		}
		for n := range c.nodes() {
			if typed || c.Nodes[n].Form == records.Fence {
				return
			}
			text := c.withoutIDs(n)
			for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("()[]—–.;·,", r) }) {
				if count := words.Count(part, 4); count > 0 && count < 4 && strings.Trim(part, " *:") != c.item.Title && !c.Meaning(n).Has(words.Source) && !c.Meaning(n).Has(words.Scope) && !yield(part) {
					return
				}
			}
		}
	}
}

// groupHeading is the heading, label or bullet just above the record.
func (c *record) groupHeading() string {
	n := c.Nodes[c.node].Parent
	for n > 0 && c.Nodes[n].Label.Empty() {
		if c.Nodes[n].Form == records.Item && c.Nodes[n].Lead == records.None {
			return c.Value(n)
		}
		n = c.Nodes[n].Parent
	}
	if n <= 0 || n == c.Title {
		return ""
	}
	return c.Label(n)
}

// markedAs returns the wanted concepts of the markings, or else those of the heading above.
func (c *record) markedAs(wanted words.Set) (found words.Set) {
	for marking := range c.markings() {
		found = found.With(c.Mean(marking, wanted).Set)
	}
	if found == (words.Set{}) {
		return c.Mean(c.groupHeading(), wanted).Set
	}
	return found
}

func (c *record) set(trait artifacts.Trait, holds bool) {
	if holds {
		c.traits |= trait
	}
}

func (c *record) describeActor() {
	natures := words.Of(words.Human, words.External, words.System)
	found := c.markedAs(natures)
	for n := range c.nodes() {
		label := c.Mean(c.Label(n), natures)
		if n > c.node && label.Rest == 0 && label.Set != (words.Set{}) {
			// The field is a question, as in "External: No".
			if c.Opens(c.Value(n), answers).Has(words.Yes) || isTick(c.Value(n)) {
				found = found.With(label.Set)
			}
		} else if _, description, _ := strings.Cut(c.Value(n), c.item.Title); found == (words.Set{}) {
			found = c.Opens(strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(description+c.Value(n)), "an "), "a "), natures).Both(words.Of(words.External))
		}
	}
	if found == (words.Set{}) {
		found = c.Mean(c.item.Title, words.Of(words.External)).With(c.Opens(c.item.Title[strings.LastIndexByte(c.item.Title, ' ')+1:], words.Of(words.System)))
	}
	c.set(artifacts.External, found.Has(words.External))
	c.set(artifacts.Human, found.Has(words.Human) || !found.Has(words.External) && !found.Has(words.System))
}

func (c *record) describePII() {
	if c.traits |= c.yesOrNo(words.PII, artifacts.HoldsPII, artifacts.NoPII); c.traits != 0 {
		return
	}
	for n := range c.nodes() {
		sinceNegation := 4
		for match := range c.Scan(c.Line(n), words.Of(words.PII, words.Negation)) {
			switch sinceNegation++; {
			case match.Concepts.Has(words.Negation):
				sinceNegation = 0
			case match.Concepts.Has(words.PII) && !c.Meaning(n).Has(words.PII):
				c.set(artifacts.HoldsPII, sinceNegation > 3)
				c.set(artifacts.NoPII, sinceNegation <= 3)
			}
		}
	}
}

var securityWords = words.Of(words.Security, words.Standard)

// describeConstraint takes the constraint's own type first, then its heading's. Its words alone are only a hint.
func (c *record) describeConstraint() {
	for n := range c.labelled(words.Type) {
		c.set(artifacts.Security, c.Mean(c.Content(n), securityWords).Has(words.Security))
		return
	}
	marked := strings.Contains(c.item.ID, "-SEC") || c.markedAs(words.Of(words.Security)).Has(words.Security)
	for n := range c.nodes() {
		marked = marked || c.Nodes[n].Form != records.Cell && c.Meaning(n).Is(words.Security)
	}
	c.set(artifacts.Security, marked)
	heading := c.Mean(c.groupHeading(), words.Of(words.Constraints, words.Assumptions, words.Filler))
	c.set(artifacts.SecurityHint, !marked && heading.Rest == 0 && heading.Has(words.Constraints) && c.First(c.Whole(c.node, c.end), securityWords).Concepts != words.Set{})
}

func (c *record) describeRule() {
	c.addBest(artifacts.Scope, words.Scope)
	c.addBest(artifacts.Source, words.Source)
	statement := c.add(artifacts.Statement, c.node, c.statement())
	c.set(artifacts.Negated, c.First(statement.Value, words.Of(words.Negation)).End > 0)
	types := words.Of(words.Calculation, words.Access)
	found := c.markedAs(types)
	for match := range c.Scan(statement.Value, types) {
		// In a sentence it takes the whole phrase: "This is an access rule."
		if strings.HasSuffix(statement.Value[:match.End], "rule") {
			found = found.With(match.Concepts)
		}
	}
	c.set(artifacts.CalculationRule, found.Has(words.Calculation))
	c.set(artifacts.AccessRule, found.Has(words.Access))
}

func (c *record) describeModule() {
	for n := range c.nodes() {
		if n == c.node || !c.Meaning(n).Has(words.SADModule) || c.Meaning(n).Rest > 1 {
			continue
		}
		value := words.Clean(strings.ReplaceAll(c.Content(n), "<br", ",<br"))
		value, _, _ = strings.Cut(value, " (")
		// A name may itself hold a comma.
		if whole := c.index.Names(artifacts.SADModule).Get(value) != nil || words.NameKey(value) == words.NameKey(c.item.Title); whole || c.State(value) != artifacts.Filled {
			c.add(artifacts.PlannedModule, n, strings.TrimRight(value, "."))
			return
		}
		for name := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == ';' || r == '+' }) {
			if words.HasWord(name) {
				c.add(artifacts.PlannedModule, n, strings.Trim(name, " ."))
			}
		}
		return
	}
}

func (c *record) describeInfra() {
	infra := words.Of(words.Infra)
	for n := range c.nodes() {
		value := c.Value(n)
		if n > c.node && c.Mean(c.Label(n), infra).Has(words.Infra) {
			c.set(artifacts.Infrastructure, c.State(c.Content(n)) == artifacts.Filled && !c.Opens(value, answers).Has(words.No) || isTick(value))
			continue
		}
		// "Infrastructure" must open a field. The spec's own word, "infra", counts anywhere.
		match := c.First(value, infra)
		if strings.HasPrefix(words.NameKey(value), words.NameKey(c.item.Title)) && match.End <= len(c.item.Title) || words.HasWord(value[match.End:]) && c.State(value[match.End:]) == artifacts.Blank {
			continue
		}
		opens := match.Concepts == infra && n > c.node && !words.HasWord(value[:match.Start]) && !c.Meaning(n).Has(words.Modules)
		c.set(artifacts.Infrastructure, opens || strings.EqualFold(value[match.Start:match.End], "infra") && !c.stanceAfter(value[:match.Start], stance{}, false).denied)
	}
}

func (c *record) describeOrigin() {
	baseline := words.Of(words.Baseline)
	for n := range c.nodes() {
		if n > c.node && c.Meaning(n).Has(words.Origin) {
			c.set(artifacts.Baseline, c.Opens(c.Content(n), baseline) == baseline)
		} else if line := c.Line(n); strings.Contains(line, "rigin") {
			c.set(artifacts.Baseline, strings.Contains(words.Fold(line), "origin baseline"))
		}
	}
}

// addAllowingNone reads a bare "None" as N/A, for the fields where that is an answer.
func (c *record) addAllowingNone(role artifacts.Role, concept words.Concept) *artifacts.Field {
	field := c.addBest(role, concept)
	if field != nil && field.State == artifacts.Blank && c.Opens(field.Value, answers).Has(words.No) {
		field.State = artifacts.NotApplicable
	}
	return field
}

var workStates = words.Of(words.NotStarted, words.InDevelopment, words.Done)

func (c *record) describeFeature() {
	reference := c.addAllowingNone(artifacts.DesignReference, words.DesignReference)
	if reference != nil {
		for _, token := range c.IDs.Scan(reference.Value) {
			if token.Is(ids.Placeholder) && reference.State == artifacts.Filled {
				reference.State = artifacts.Blank
			}
		}
	}
	for n := range c.labelled(words.Status) {
		if form := c.Nodes[n].Form; c.Meaning(n).Rest > 0 || form == records.Cell || form != records.Key && c.Place(n).Set != (words.Set{}) {
			continue
		}
		value := words.Clean(strings.Trim(c.Content(n), `"'`))
		c.add(artifacts.WorkStatus, n, value)
		// "Ready for QA" is not "Ready": a status that we do not know in full is examined, never skipped.
		state := c.Mean(value, workStates)
		c.set(artifacts.NotStarted, state.Is(words.NotStarted))
		c.set(artifacts.InDevelopment, state.Is(words.InDevelopment))
		c.set(artifacts.Done, c.Opens(value, workStates).Has(words.Done))
		return
	}
}
