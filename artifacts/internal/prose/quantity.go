package prose

import (
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Quantity is how well the best number of a text serves as a measure.
type Quantity uint8

// The quantities, weakest first.
const (
	NoQuantity Quantity = iota
	// Count is a number of things, or one that only gives the circumstances: "with 40 cabinets online".
	Count
	// Measure has a unit or a bound, or is a time of day or a named standard.
	Measure
)

var quantityWords = words.Of(
	words.Vague, words.Number, words.NotNumber, words.Standard, words.Section, words.MeasureUnit, words.Bound, words.Circumstance, words.Calendar)

// phrase is a text as its matches.
type phrase struct {
	text    string
	matches []words.Match
}

// MeasureIn returns the best quantity of a text, and its first vague word or "".
func MeasureIn(vocabulary *words.Vocabulary, text string) (best Quantity, vague string) {
	room := matchRooms.Get().(*[32]words.Match)
	defer matchRooms.Put(room)
	p := phrase{text, room[:0]}
	for match := range vocabulary.Scan(text, quantityWords) {
		p.matches = append(p.matches, match)
	}
	for n, match := range p.matches {
		switch {
		case match.Concepts.Has(words.NotNumber):
		case match.Concepts.Has(words.Standard), p.isOneUnit(n):
			best = Measure
		case match.Concepts.Has(words.Number), p.startsNumber(n):
			best = max(best, p.quantityAt(n))
		case match.Concepts.Has(words.Vague) && vague == "" && !p.isTerm(n):
			vague = p.word(n)
		}
	}
	return best, vague
}

// matchRooms saves an allocation for each text, which would be a twentieth of all that an audit allocates.
var matchRooms = sync.Pool{New: func() any { return new([32]words.Match) }}

// at is safe past either end.
func (p phrase) at(n int) words.Match {
	if n < 0 || n >= len(p.matches) {
		return words.Match{}
	}
	return p.matches[n]
}

func (p phrase) word(n int) string { return p.text[p.at(n).Start:p.at(n).End] }

// gapBefore is what stands between a match and the one before it, without spaces and emphasis.
func (p phrase) gapBefore(n int) string {
	end := len(p.text)
	if n < len(p.matches) {
		end = p.at(n).Start
	}
	return strings.Trim(p.text[p.at(n-1).End:end], " \n*_`")
}

// continuesNumber is true of the later parts of 99.5, 1,000, 06:30 and 2027-03-31.
func (p phrase) continuesNumber(n int) bool {
	return p.isDigits(n) && n > 0 && p.at(n).Start == p.at(n-1).End+1 && p.isDigits(n-1) && p.gapBefore(n) != ""
}

func (p phrase) isDigits(n int) bool {
	return n >= 0 && n < len(p.matches) && words.IsDigit(p.text[p.matches[n].Start])
}

func (p phrase) startsNumber(n int) bool { return p.isDigits(n) && !p.continuesNumber(n) }

func (p phrase) quantityAt(first int) Quantity {
	next := first + 1
	for p.continuesNumber(next) {
		next++
	}
	number := p.text[p.at(first).Start:p.at(next-1).End]
	isSure := p.hasUnit(number, first, next) || p.isBounded(first, next)
	switch {
	case p.pointsElsewhere(first), isDateOrVersion(number), p.isInCalendar(number, first, next):
		return NoQuantity
	case isSure && !p.isCircumstance(first) && !p.isShareOfVague(next):
		return Measure
	case !isSure && (p.isPartOfName(first) || strings.EqualFold(number, "one")):
		return NoQuantity
	}
	return Count
}

func (p phrase) hasUnit(number string, first, next int) bool {
	glued := strings.TrimLeft(number, "0123456789.,")
	isOrdinal := words.Among(glued, "st nd rd th")
	hasSign := strings.ContainsAny(p.gapBefore(next), "%°€₫") || strings.ContainsAny(p.gapBefore(first), "$€£")
	// What is glued on may be a unit, the minutes of a time of day, or the rest of 24/7.
	return p.isDigits(first) && glued != "" && !isOrdinal || hasSign || p.unitFollows(next)
}

func (p phrase) unitFollows(next int) bool {
	return p.at(next).Concepts.Has(words.MeasureUnit) && strings.Trim(p.gapBefore(next), "-") == ""
}

func (p phrase) isBounded(first, next int) bool {
	boundFollows := p.at(next).Concepts.Has(words.Bound) && strings.HasPrefix(p.word(next), "or ") ||
		p.at(next+1).Concepts.Has(words.Bound) && strings.HasPrefix(p.word(next+1), "or ")
	return p.at(first-1).Concepts.Has(words.Bound) || strings.ContainsAny(p.gapBefore(first), "<>≤≥=") || boundFollows
}

// isCircumstance is true after "with" and "for up to".
func (p phrase) isCircumstance(first int) bool {
	if p.at(first - 1).Concepts.Has(words.Bound) {
		first--
	}
	return p.at(first - 1).Concepts.Has(words.Circumstance)
}

// pointsElsewhere is true of the number of a section or a footnote.
func (p phrase) pointsElsewhere(first int) bool {
	gap := p.gapBefore(first)
	return p.at(first-1).Concepts.Has(words.Section) || strings.HasSuffix(gap, "§") || strings.HasSuffix(gap, "[^")
}

func isDateOrVersion(number string) bool {
	inThousands := len(number) > 4 && strings.LastIndexByte(number, '.') == len(number)-4
	return strings.Count(number, "-") == 2 || strings.Count(number, "/") == 2 || strings.Count(number, ".") >= 2 && !inThousands
}

// isInCalendar is true of "by 2028", "4 March" and "release 2", and false of "2000 users" and "each month 5 hours".
func (p phrase) isInCalendar(number string, first, next int) bool {
	if p.unitFollows(next) || strings.Contains(p.gapBefore(next), "%") {
		return false
	}
	afterName := p.at(first-1).Concepts.Has(words.Calendar) && p.gapBefore(first) == ""
	beforeMonth := p.at(next).Concepts.Has(words.Calendar) && p.gapBefore(next) == "" && words.IsUpper(p.word(next)[0])
	countsSomething := p.gapBefore(next) == "" && strings.HasSuffix(p.word(next), "s") || p.at(first-1).Concepts.Has(words.Bound)
	isYear := len(number) == 4 && number >= "1990" && number <= "2099" && !countsSomething
	return afterName || beforeMonth || isYear || p.word(first-1) == "May" || p.word(next) == "May"
}

// isPartOfName is true of "on Android 12".
func (p phrase) isPartOfName(first int) bool {
	before := p.word(first - 1)
	inSentence := first > 1 && !strings.ContainsAny(p.gapBefore(first-1), ".:|")
	return inSentence && p.gapBefore(first) == "" && before != strings.ToLower(before)
}

// isTerm tells the name of a thing, such as a cookie's Secure flag, from the vague word that it is spelled like.
func (p phrase) isTerm(n int) bool {
	before := p.text[:p.at(n).Start]
	isQuoted := strings.Count(before, "`")%2 == 1
	inSentence := n > 0 && p.gapBefore(n) == "" && p.word(n-1) == strings.ToLower(p.word(n-1))
	return isQuoted || inSentence && words.IsUpper(p.word(n)[0]) && p.word(n) != strings.ToUpper(p.word(n))
}

// isOneUnit is true of the unit in "sub-second", "within an hour" and "dưới một giây".
func (p phrase) isOneUnit(n int) bool {
	if !p.at(n).Concepts.Has(words.MeasureUnit) {
		return p.at(n).End-p.at(n).Start == len("subsecond") && strings.EqualFold(p.word(n), "subsecond")
	}
	if !words.Among(p.word(n), "second minute hour day week giây phút giờ ngày tuần") {
		return false
	}
	isBounded := words.Among(p.word(n-1), "a an một") && p.at(n-2).Concepts.Has(words.Bound)
	return isBounded || strings.EqualFold(p.word(n-1), "sub")
}

// isShareOfVague is true of the figure in "95% of searches answer quickly": it says how many, and not how quickly.
// In "30% faster" it does.
func (p phrase) isShareOfVague(next int) bool {
	if p.gapBefore(next) != "%" {
		return false
	}
	for n := next + 1; n < len(p.matches) && !strings.ContainsAny(p.gapBefore(n), ".;:,()|—–") && !p.isDigits(n); n++ {
		if p.at(n).Concepts.Has(words.Vague) && !p.isTerm(n) {
			return true
		}
	}
	return false
}
