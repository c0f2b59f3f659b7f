package wording

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/agents"
)

// Tokens is characters ÷ 4, rounded half to even, and at least 1 for any text.
func Tokens(text string) int {
	if text == "" {
		return 0
	}
	return max(1, int(math.RoundToEven(float64(utf8.RuneCountInString(text))/4)))
}

// ContentLines leaves out blank lines and headings.
func ContentLines(lines []agents.Line) int {
	count := 0
	for _, line := range lines {
		if _, isHeading := Heading(line); !isHeading && strings.TrimSpace(line.Text) != "" {
			count++
		}
	}
	return count
}

const (
	person   = `(?:user|customer|member|caller|client|employee|patient|identity|they)s?`
	signedIn = `(?:authenticated|authori[sz]ed|verified|identified|(?:signed|logged)[ -]in)`
)

var (
	constraint  = pattern(`\b(?:MUST|NEVER|ALWAYS|EXACTLY)\b`)
	branch      = pattern(`(?i)\b(?:if|unless|otherwise|except)\b|^\W*(?:when|whenever|else)\b`)
	exactPhrase = pattern(`(?i)\b(?:respond|reply|say|answer|output|print|return)\w*(?: with)? exactly\b|\bverbatim\b|\bword[ -]for[ -]word\b|` +
		`\bexact (?:phrase|wording|words|message|text|sentence)\b|\bsay\W*:|\b(?:respond|reply|say)(?: only)?(?: with)?[:,]?\s*["“]`)
	hiddenState = pattern(`(?i)\bkeep (?:track|count|a count|a tally)\b|\bremember (?:what|whether|which|how many)\b|` +
		`\balready (?:been )?(?:asked|provided|given|answered|told|offered)\b|\b(?:retry|attempt|clarification) count|` +
		`\b(?:max(?:imum)?(?: of)?|at most|up to|no more than|after) (?:\d+|one|two|three|four|five) (?:\w+ )?(?:retry|retries|attempts?|tries|clarifications?)\b|` +
		`\b(?:ask|retry|offer)\b.{0,40}\b(?:only once|more than once|twice|(?:\d+|two|three) times)\b|\bonly (?:ask|retry|offer)\b.{0,30}\bonce\b`)
	earlierRun    = pattern(`(?i)\b(?:previous|prior|earlier|preceding) (?:skill|agent)\b|\b(?:after|once) the \S+ (?:skill|agent) (?:has|is|runs|returns|finishes)\b`)
	assumedSignIn = pattern(`(?i)\b` + person + `\b.{0,40}(?:\balready (?:been )?|\b(?:has|have) been |\bpre-)` + signedIn +
		`|\bassume\b.{0,20}\b` + person + `\b.{0,20}\b` + signedIn + `|\balready[ -]` + signedIn + ` ` + person +
		`|\b` + signedIn + ` by the .{1,30}\bagent\b|\bauthentication (?:is|has|was) already\b`)
	doubting = pattern(`(?i)\b(?:if|whether|unless|until|once|(?:never|not|don['’]t) assume|(?:check|confirm|ensure|verify|make sure) that)\b`)
)

// Constraints counts MUST, NEVER, ALWAYS and EXACTLY, in capitals.
func Constraints(sentences []Sentence) int {
	count := 0
	for _, sentence := range sentences {
		count += len(constraint().FindAllStringIndex(sentence.Text, -1))
	}
	return count
}

func prose(sentences []Sentence, matches func(string) bool) []Sentence {
	var found []Sentence
	for _, sentence := range sentences {
		if !sentence.Fenced && matches(sentence.Text) {
			found = append(found, sentence)
		}
	}
	return found
}

// Branches are the sentences that state a condition or an exception.
func Branches(sentences []Sentence) []Sentence { return prose(sentences, branch().MatchString) }

// ExactPhrases are the sentences that demand a reply word for word.
func ExactPhrases(sentences []Sentence) []Sentence {
	return prose(sentences, exactPhrase().MatchString)
}

// HiddenState is the sentences that ask the model to count or remember across turns.
func HiddenState(sentences []Sentence) []Sentence { return prose(sentences, hiddenState().MatchString) }

// EarlierRuns are the sentences that assume another skill or agent has run.
func EarlierRuns(sentences []Sentence) []Sentence { return prose(sentences, earlierRun().MatchString) }

// AssumedSignIns are the sentences that take for granted that the person is known. One that opens with a condition checks it instead.
func AssumedSignIns(sentences []Sentence) []Sentence {
	return prose(sentences, func(text string) bool {
		at := assumedSignIn().FindStringIndex(text)
		return at != nil && !doubting().MatchString(text[:at[1]])
	})
}

var (
	placeholder = pattern(`\{\{(\w+)\}\}`)
	codeSpan    = pattern("`[^`]*`")
)

// Placeholders returns each {{word}} at its first use. Code is searched only if asked.
func Placeholders(lines []agents.Line, inCode bool) []agents.Reference {
	var found []agents.Reference
	seen := map[string]bool{}
	for _, line := range lines {
		if !strings.Contains(line.Text, "{{") || line.Fenced && !inCode {
			continue
		}
		if !inCode {
			line.Text = codeSpan().ReplaceAllString(line.Text, " ")
		}
		for _, match := range placeholder().FindAllStringSubmatch(line.Text, -1) {
			if !seen[match[1]] {
				seen[match[1]] = true
				found = append(found, agents.Reference{Name: match[1], Line: line.Number})
			}
		}
	}
	return found
}

// filler is the words that any description has.
const filler = " about agent all also and any are asks based can for from handle has have help how into its need needs not " +
	"should skill such that the their them then they this use used user using what when which who will with you your "

// Words splits a text into lower-case runs of letters and digits.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Topics returns the sorted set of a description's words, without filler or a plural s.
func Topics(description string) []string {
	var topics []string
	for _, word := range Words(description) {
		stem := strings.TrimSuffix(word, "s")
		if len(word) > 2 && !strings.Contains(filler, " "+word+" ") && !strings.Contains(filler, " "+stem+" ") {
			topics = append(topics, stem)
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// Likeness is the Dice coefficient of two sorted sets, in percent.
func Likeness(a, b []string) int {
	total, shared := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		switch order := strings.Compare(a[0], b[0]); {
		case order < 0:
			a = a[1:]
		case order > 0:
			b = b[1:]
		default:
			a, b, shared = a[1:], b[1:], shared+1
		}
	}
	return 200 * shared / max(total, 1)
}
