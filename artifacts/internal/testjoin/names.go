package testjoin

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// nameID is an ID in a test's name. keys are its readings, shortest first: AC_1_2 may be AC-1 or AC-1.2.
type nameID struct {
	keys []string
	kind artifacts.Kind
	// direct is true when the number follows the prefix, so that it is surely meant as an ID.
	direct bool
	// plain is true of a Feature's ID that nothing else looks like: Feature-9 and F009, but not F9.
	plain bool
}

// idsInName reads IDs as programs force people to write them: test_tc_003, TestTC004Sweep, F002_AC1.
func (j *joiner) idsInName(name string) (found []nameID) {
	if !strings.ContainsAny(name, "0123456789") {
		return nil
	}
	name = withoutHexData(name)
	parts := make([]string, 0, 16)
	for start, end := range words.Parts(name) {
		parts = append(parts, name[start:end])
	}
	for n := 0; n+1 < len(parts); n++ {
		if len(parts[n]) > 8 || words.IsDigit(parts[n][0]) {
			continue
		}
		kind, stem := j.language.IDs.Prefix(parts[n])
		next := n + 1
		if longer, longerStem := j.language.IDs.Prefix(parts[n] + "-" + parts[next]); longer != artifacts.NoKind {
			kind, stem, next = longer, longerStem, next+1
		}
		if !j.isCitable(kind) && kind != artifacts.Feature {
			continue
		}
		id := nameID{kind: kind, direct: next < len(parts) && words.IsDigit(parts[next][0])}
		id.keys, id.plain = readings(stem, parts[next:]), id.direct && (len(parts[n]) > 1 || parts[next][0] == '0')
		id.keys = append(id.keys, readings(stem, withCodeJoined(parts[next:]))...)
		if len(id.keys) > 0 {
			found = append(found, id)
		}
	}
	return found
}

// withCodeJoined mends the F1 of TC-F1-01 and the E2E of TC-E2E-01, which the parts of a name cut in two. It returns nil
// where there is no such code.
func withCodeJoined(parts []string) []string {
	number := slices.IndexFunc(parts[:min(len(parts), 3)], func(part string) bool { return words.IsDigit(part[0]) })
	if number < 1 || number+1 == len(parts) {
		return nil
	}
	end := number + 1
	if len(parts[end]) == 1 && !words.IsDigit(parts[end][0]) {
		end++
	}
	return slices.Concat(parts[:number-1], []string{strings.Join(parts[number-1:end], "")}, parts[end:min(len(parts), end+4)])
}

func readings(key string, parts []string) (keys []string) {
	for _, part := range parts[:min(len(parts), 5)] {
		switch isNumber := words.IsDigit(part[0]); {
		case isNumber && len(keys) > 0 && words.IsDigit(key[len(key)-1]):
			key += "." + words.Unpadded(part)
		case isNumber && len(keys) == 0:
			key += "-" + words.Unpadded(part)
		case len(keys) == 0:
			key += "-" + strings.ToUpper(part)
			continue
		case len(part) == 1 && !isNumber:
			key += strings.ToUpper(part)
		default:
			return keys
		}
		keys = append(keys, key)
	}
	return keys
}

func (j *joiner) lookUp(id nameID, owner *artifacts.Item) (item *artifacts.Item, ambiguous bool) {
	for _, key := range slices.Backward(id.keys) {
		if item, ambiguous = j.index.Lookup(key, id.kind, owner); item != nil || ambiguous {
			break
		}
	}
	return item, ambiguous
}

var (
	hexData = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`#[0-9a-f]{3,8}\b|(?i:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|#[0-9a-f]{6}\b)`)
	})
	// idsOfHexLetters matches the IDs that happen to be hexadecimal, such as F002AC1.
	idsOfHexLetters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(f\d+)?(ac\d+)*$|^f\d+ac\d+[a-f]$`) })
)

// withoutHexData blanks colours, hashes and UUIDs, in which "ac1" and "f09" are no IDs.
func withoutHexData(name string) string {
	const shortestHash, uuidHyphens = 6, 4
	if strings.Contains(name, "#") || strings.Count(name, "-") >= uuidHyphens {
		name = hexData().ReplaceAllString(name, " ")
	}
	for start, end := words.NextWord(name, 0); start < end; start, end = words.NextWord(name, end) {
		word := strings.TrimPrefix(name[start:end], "0x")
		if len(word) >= shortestHash && strings.Trim(word, "0123456789abcdefABCDEF") == "" && !idsOfHexLetters().MatchString(word) {
			name = name[:start] + strings.Repeat(" ", end-start) + name[end:]
		}
	}
	return name
}
