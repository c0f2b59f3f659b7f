package ids

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// appendSeries adds a token with the range and the shorthand that follow it: FR-001…004/006, 007.
func (s *Scanner) appendSeries(tokens []Token, text string, token Token) []Token {
	if token.Kind == artifacts.NoKind || !token.Single() || token.Is(InMarkup) {
		return append(tokens, token)
	}
	for {
		s.readRange(text, &token)
		tokens = append(tokens, token)
		next, ok := readShorthand(text, token)
		if !ok {
			return tokens
		}
		token = next
	}
}

// skipDecoration passes over spaces and the marks that wrap an ID.
func skipDecoration(text string, at int) int {
	for limit := at + 8; at < len(text) && at < limit; {
		if length := words.Markup(text[at:]); length > 0 {
			at, limit = at+length, limit+length
		} else if strings.IndexByte(" *`[", text[at]) >= 0 {
			at++
		} else {
			break
		}
	}
	return at
}

var through = words.Of(words.Through)

// rangeMarkAt returns the end of the mark that joins the ends of a range. Dots can be nothing else.
func (s *Scanner) rangeMarkAt(text string, at int, kind artifacts.Kind) (end int, dots bool) {
	if at == len(text) || strings.IndexByte(",)]|\n", text[at]) >= 0 {
		return at, false
	}
	for n, mark := range [...]string{"...", "..", "…", "→", "->", "–", "—", "--", "-", "~"} {
		if strings.HasPrefix(text[at:], mark) {
			// Between items that depend on each other, an arrow is an order of work.
			if (mark == "→" || mark == "->") && s.kinds.Of(kind).Upstream.Has(kind) || strings.HasPrefix(text[at:], "~~") {
				return at, false
			}
			return at + len(mark), n < 3
		}
	}
	if at > 0 && text[at-1] == ' ' {
		if match := s.vocabulary.Opening(text[at:min(len(text), at+16)], through); match.Start == 0 && match.Concepts == through {
			return at + match.End, false
		}
	}
	return at, false
}

func (s *Scanner) readRange(text string, token *Token) {
	markStart := skipDecoration(text, int(token.End))
	markEnd, dots := s.rangeMarkAt(text, markStart, token.Kind)
	// After a line break in a cell, a dash is a bullet.
	if markEnd == markStart || strings.Contains(text[token.End:markStart], "<br") {
		return
	}
	at := skipDecoration(text, markEnd)
	// The short end may keep its hyphen: "FR-010 thru -070".
	if words.IsLetter(text[markEnd-1]) && strings.HasPrefix(text[at:], "-") {
		at++
	}
	stem, _ := Split(token.Key)
	var last string
	var end int
	if full, ok := s.read(text, at); ok && full.Single() && full.Kind == token.Kind {
		last, end = full.Key, int(full.End)
	} else {
		// The short end may repeat the letters glued to the number: BR-L1..L5.
		if letters := lettersAt(text, at); letters > 0 && strings.HasSuffix(stem, "-"+text[at:at+letters]+"-") {
			at += letters
		}
		tight := markStart == int(token.End) && text[markEnd:min(markEnd+1, len(text))] != " "
		if last, end = shortKey(text, at, token.Key); !dots && !tight && !paddedAlike(text, *token, at) {
			return
		}
	}
	if lastStem, _ := Split(last); lastStem == stem && Compare(token.Key, last) < 0 {
		token.Last, token.End = last, int32(end)
	}
}

// shortKey completes a bare number from the key before it.
func shortKey(text string, at int, before string) (key string, end int) {
	number, end := readNumber(text, at)
	if number == "" || strings.HasPrefix(text[end:], "%") {
		return "", at
	}
	stem, earlier := Split(before)
	if dot := strings.LastIndexByte(earlier, '.'); dot >= 0 && !strings.Contains(number, ".") {
		stem += earlier[:dot+1]
	}
	return stem + number, end
}

// lastDigits returns the last run of digits of a token as written.
func lastDigits(text string, token Token) string {
	end := int(token.End)
	for end > int(token.Start) && !words.IsDigit(text[end-1]) {
		end--
	}
	start := end
	for start > int(token.Start) && words.IsDigit(text[start-1]) {
		start--
	}
	return text[start:end]
}

// paddedAlike tells "FR-001, 002" from "FR-001, 30 seconds".
func paddedAlike(text string, token Token, at int) bool {
	return digitsAt(text, at) > 1 && digitsAt(text, at) == len(lastDigits(text, token)) && text[at] == '0'
}

func readShorthand(text string, before Token) (Token, bool) {
	at := int(before.End)
	if strings.HasPrefix(text[at:], " /") {
		at++
	}
	if at == len(text) || text[at] != '/' && text[at] != ',' {
		return Token{}, false
	}
	slash, markEnd := text[at] == '/', at+1
	at = markEnd
	if strings.HasPrefix(text[at:], " ") || slash && strings.HasPrefix(text[at:], "-") {
		at++
	}
	key, end := shortKey(text, at, before.Key)
	if key == "" {
		return Token{}, false
	}
	token := Token{Key: key, Start: int32(at), End: int32(end), Kind: before.Kind, Flags: before.Flags | Short}
	alike := len(lastDigits(text, token)) == len(lastDigits(text, before))
	if !alike {
		token.Flags |= Loose
	}
	return token, slash || alike && at == markEnd || paddedAlike(text, before, at)
}
