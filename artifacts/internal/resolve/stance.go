package resolve

import (
	"strings"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// stance is what the words around an ID make of it.
type stance struct {
	denied bool
	// pointed is true in a bracket that holds only IDs, or after a linking verb.
	pointed bool
	// third is true after "UC-01 ↔", which ties what follows to the use case and not to the subject.
	third bool
}

var (
	stanceWords = words.Of(words.Denial, words.LinkVerb, words.And, words.Filler, words.Link, words.Statement).With(roles.KindWords)
	// A denial or verb reaches an ID over these: "does not serve the objective BO-1".
	transparent = words.Of(words.Filler, words.Statement, words.And).With(roles.KindWords)
)

// stanceAfter reads the gap between the previous ID, or the start of the text, and the next.
func (r *resolver) stanceAfter(gap string, previous stance, afterID bool) stance {
	if afterID && r.onlyJoins(gap) {
		return previous
	}
	gap = gap[max(0, len(gap)-80):]
	for _, arrow := range [...]string{"->", "<-", "→", "←", "=>"} {
		if strings.HasSuffix(strings.TrimRight(gap, " *_`["), arrow) {
			return stance{pointed: true}
		}
	}
	if cut := strings.LastIndexAny(strings.TrimRight(gap, " *_`(["), ".;,()|"); cut >= 0 {
		gap = gap[cut+1:]
	}
	opensBracket := strings.HasSuffix(strings.TrimRight(gap, " *_`"), "(")
	var found stance
	slack := 0
	for match := range r.Scan(gap, stanceWords) {
		switch {
		case match.Concepts.Has(words.Denial):
			found, slack = stance{denied: !opensBracket}, 1
		case match.Concepts.Has(words.LinkVerb):
			found.pointed = true
		case match.Concepts.Meets(transparent):
		case slack > 0:
			slack--
		default:
			found = stance{}
		}
	}
	found.pointed = found.pointed && !found.denied
	return found
}

// onlyJoins is true of the gap between two IDs of one list, where each may have a remark in brackets.
func (r *resolver) onlyJoins(gap string) bool {
	if len(gap) <= 2 && strings.Trim(gap, ", /") == "" {
		return true
	}
	if open := strings.IndexByte(gap, '('); open >= 0 {
		if length := strings.IndexByte(gap[open:], ')'); length >= 0 && !words.HasWord(gap[:open]) {
			gap = gap[open+length+1:]
		}
	}
	if strings.ContainsAny(gap, ".()|") {
		return false
	}
	for match := range r.Scan(gap, connectors) {
		if match.Concepts != connectors {
			return false
		}
	}
	return true
}

// isTagged reports whether the list of IDs from first on fills a bracket, or closes the text after a dash. It returns
// the end of that list. An AC's tag may also hold names.
func (r *resolver) isTagged(n, first int32, lenient bool) (tagged bool, end int32) {
	node := &r.Nodes[n]
	last := first
	for next := first + 1; next < node.EndToken; next++ {
		if r.Tokens[next].Is(ids.InMarkup) {
			continue
		}
		if !r.onlyJoins(r.Text[r.Tokens[last].End:r.Tokens[next].Start]) {
			break
		}
		last = next
	}
	before := strings.TrimRight(r.Text[max(node.Start, r.Tokens[first].Start-16):r.Tokens[first].Start], " *_`")
	if strings.HasPrefix(strings.TrimLeft(r.Text[r.Tokens[first].End:], "*_`"), "](") {
		before = strings.TrimRight(strings.TrimSuffix(before, "["), " *_`")
	}
	after := strings.TrimLeft(r.Text[r.Tokens[last].End:max(r.Tokens[last].End, node.Text.End)], " *_`")
	after = strings.TrimLeft(after[words.Markup(after):], " *_`")
	mark, _ := utf8.DecodeLastRuneInString(before)
	switch mark {
	case '(', '[':
		tagged = lenient || strings.HasPrefix(after, ")") || strings.HasPrefix(after, "]")
	case '—', '–', '→', '←', '↑', '⇒', '⬆', '·':
		tagged = !words.HasWord(after)
	case '@':
		tagged = true
	case '#':
		tagged = node.Form == records.Scenario
	default:
		// "…, as BR-001 demands."
		tagged = r.Opens(after, demands) == demands && !strings.ContainsAny(after[:1], ".;,") && strings.HasSuffix(strings.ToLower(before), "as")
	}
	return tagged, last + 1
}
