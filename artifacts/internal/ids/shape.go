package ids

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func separatorAt(text string, at int) int {
	for _, separator := range [...]string{"-", "_", "–", "—", `\-`, `\_`} {
		if strings.HasPrefix(text[at:], separator) {
			return len(separator)
		}
	}
	return 0
}

// readAfterPrefix reads the separator, the domain segments and the number.
func readAfterPrefix(text string, start, at int, stem string, kind *kinds.Kind) (Token, bool) {
	token := Token{Start: int32(start), Kind: kind.ID}
	written := text[start:at]
	spelledOut := kind.Has(schema.WordID) && len(written) > 1
	separator := separatorAt(text, at)
	plainlyAnID := len(written) > 1 && separator > 0 && digitsAt(text, at+separator) > 0
	anyCase := spelledOut || kind.Has(schema.AnyCaseID) || plainlyAnID
	isSpacedByMistake := kind.ID != artifacts.NoKind && len(written) > 1 && isPadded(text, at+1)
	switch {
	case !anyCase && !isCapitals(written):
		return token, false
	case separator > 0:
		return readSegments(text, at+separator, stem, token)
	case at == len(text):
		return token, false
	case text[at] == ' ' && (spelledOut || kind.Has(schema.SpacedID) || isSpacedByMistake):
		token.Flags, at = Loose, at+1
	case text[at] == '.' && len(written) > 1 && kind.ID != artifacts.NoKind:
		at++
	case len(written) == 1 || kind.ID == artifacts.NoKind:
		token.Flags = Loose
	}
	number, end := readNumber(text, at)
	token.Key, token.End = stem+number, int32(end)
	return token, number != "" && (len(written) > 1 || words.IsDigit(text[end-1]))
}

// isPadded is true of the 005 of "BR 005", which no count looks like, and false of a time such as 06:30.
func isPadded(text string, at int) bool {
	digits := digitsAt(text, at)
	isTime := strings.HasPrefix(text[at+digits:], ":") && digitsAt(text, at+digits+1) > 0
	return digits > 1 && text[at] == '0' && !isTime
}

func readSegments(text string, at int, stem string, token Token) (Token, bool) {
	for segments := 0; segments < mostSegments; segments++ {
		if number, end := readNumber(text, at); number != "" {
			token.Key, token.End = keyOf(stem, number, text[token.Start:end]), int32(end)
			return token, true
		}
		if given, end, flag := readOpenNumber(text, at, segments > 0); flag != 0 {
			token.Key, token.End, token.Flags = stem+given, int32(end), flag
			return token, true
		}
		start, end := words.NextWord(text[:min(len(text), at+longestPrefix)], at)
		if start != at || start == end || !words.IsUpper(text[at]) || !isCapitals(strings.TrimRight(text[at:end], "abcdefgh")) {
			return token, false
		}
		goesOn := end+1 < len(text) && (text[end] == '-' || text[end] == '_') && (words.IsUpper(text[end+1]) || !words.IsLetter(text[end+1]))
		letters := at + lettersAt(text, at)
		if number, numberEnd := readNumber(text, letters); number != "" && !words.IsUpper(text[numberEnd-1]) && (!goesOn || text[end] == '_') {
			token.Key, token.End = stem+text[at:letters]+"-"+number, int32(numberEnd)
			return token, true
		}
		if stem += text[at:end] + "-"; !goesOn {
			token.Key, token.End, token.Flags = stem, int32(end), Wildcard|Loose
			return token, isCapitals(text[at:end])
		}
		at = end + 1
	}
	return token, false
}

// keyOf joins a stem and a number. An ID that is written as its key needs no copy.
func keyOf(stem, number, written string) string {
	if rest, hasStem := strings.CutPrefix(written, stem); hasStem && rest == number {
		return written
	}
	return stem + number
}

// readNumber reads 001, 1.2, 01-02 or 7.4a, and returns it as keys spell it.
func readNumber(text string, at int) (number string, end int) {
	for parts := 0; parts < 6; parts++ {
		digits := digitsAt(text, at)
		if digits == 0 || digits > 9 {
			return "", at
		}
		number, at = number+words.Unpadded(text[at:at+digits]), at+digits
		if at+1 >= len(text) || text[at] != '.' && text[at] != '-' || !words.IsDigit(text[at+1]) ||
			text[at] == '-' && lettersAt(text, at+1+digitsAt(text, at+1)) > 1 {
			break
		}
		number, at = number+".", at+1
	}
	if isOpenPart(text[at:]) || strings.HasSuffix(number, ".") {
		return "", at
	}
	if lettersAt(text, at) == 1 && text[at] != 'x' {
		number, at = number+strings.ToUpper(text[at:at+1]), at+1
	}
	if at < len(text) {
		if _, inWord := words.WordRune(text, at); inWord && text[at] < 0xe3 { // Scripts without spaces start at 0xe3.
			return "", at
		}
	}
	return number, at
}

// isOpenPart is true of the ".x" or ".*" of a wildcard, and false of a full stop before closing emphasis or a file's ".xml".
func isOpenPart(text string) bool {
	return strings.HasPrefix(text, ".x") && lettersAt(text, 1) == 1 || strings.HasPrefix(text, ".*") && !strings.HasPrefix(text, ".**")
}

// readOpenNumber reads what stands for many numbers (3xx, 3.x, *) or for one not yet chosen (NNN, ???, {n}).
func readOpenNumber(text string, at int, inDomain bool) (given string, end int, flag Flag) {
	rest := text[at:min(len(text), at+longestPrefix)]
	digits := digitsAt(rest, 0)
	start, wordEnd := words.NextWord(rest, 0)
	word := strings.ToUpper(rest[start:wordEnd])
	switch {
	case rest == "":
	case digits > 0 && isOpenPart(rest[digits:]):
		return words.Unpadded(rest[:digits]) + ".", at + digits + 2, Wildcard
	case digits > 0 && len(word) > digits && strings.Trim(word[digits:], "X") == "":
		return word, at + wordEnd, Wildcard
	case rest[0] == '*' && !strings.HasPrefix(rest, "**"), inDomain && start == 0 && len(word) > 1 && strings.Trim(rest[:wordEnd], "x") == "":
		return "", at + max(1, len(rest)-len(strings.TrimLeft(rest, "x"))), Wildcard | Loose
	case strings.IndexByte("#?{<[", rest[0]) >= 0:
		return "?", at + max(len(rest)-len(strings.TrimLeft(rest, "#?")), strings.IndexAny(rest, "}>]")+1, 1), Placeholder
	case start == 0 && word != "" && (strings.Trim(word, "N") == "" || strings.Trim(word, "X") == "" || word == "TBD") &&
		!strings.HasPrefix(rest[wordEnd:], "-"):
		return "?", at + wordEnd, Placeholder
	}
	return "", at, 0
}
