package ids

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Told holds the kinds that the headings of a free-form project give to IDs, whatever their prefixes.
type Told struct {
	// Keys has the IDs that stand under such a heading. Stems has the kind of the other IDs of each series.
	Keys, Stems map[string]artifacts.Kind
	// Families has the kind of any further series of a prefix that has several, by the Family of its stem.
	Families map[string]artifacts.Kind
}

// Family is the same for the stems "REQ-PAY-" and "REQ-MAP-".
func Family(stem string) string {
	prefix, _, _ := strings.Cut(stem, "-")
	return prefix + strings.Repeat("-", strings.Count(stem, "-"))
}

// WithTold returns a scanner that knows these kinds too.
func (s *Scanner) WithTold(told Told) *Scanner {
	knowing := *s
	knowing.told = told
	return &knowing
}

// read reads the ID that starts at a word, if there is one.
func (s *Scanner) read(text string, start int) (Token, bool) {
	token, ok := s.readByPrefix(text, start)
	if token.Key == "" || len(s.told.Keys) == 0 {
		return token, ok
	}
	if kind := s.told.Keys[token.Key]; kind != artifacts.NoKind {
		// An ID with no number, such as CMP-PAY, would otherwise stand for a whole series.
		token.Kind, token.Flags = kind, token.Flags&^(Loose|Wildcard)
		return token, true
	}
	stem, _ := Split(token.Key)
	kind := s.told.Stems[stem]
	if kind == artifacts.NoKind && ok && token.Foreign() {
		kind = s.told.Families[Family(stem)]
	}
	if kind != artifacts.NoKind && !token.Is(Placeholder) {
		token.Kind = kind
		return token, true
	}
	return token, ok
}

// toldPrefix returns the kind of a series whose whole prefix, in any letter case, is this one.
func (s *Scanner) toldPrefix(text string) (artifacts.Kind, string) {
	if len(s.told.Stems) == 0 {
		return artifacts.NoKind, ""
	}
	stem := strings.ToUpper(text)
	return s.told.Stems[stem+"-"], stem
}

// afterDigitsOfPrefix passes over the 2 of L2-UI-010, which only a free-form project is taken to write.
func (s *Scanner) afterDigitsOfPrefix(text string, at int) int {
	end := at + digitsAt(text, at)
	if end > at && end+1 < len(text) && text[end] == '-' && words.IsUpper(text[end+1]) && s.kinds.Schema.IsFreeForm() {
		return end
	}
	return at
}
