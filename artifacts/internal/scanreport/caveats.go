package scanreport

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the sentences that say that a scan is clean, and those that take it back.

// caveat is a sentence that may say that the scan did not run to its end.
type caveat struct {
	artifacts.Problem
	// namesScan is false where it may be about anything else.
	namesScan bool
}

var (
	deniedThings = words.Of(words.Findings, words.Found).With(riskWords)
	caveatWords  = deniedThings.With(words.Of(words.Negation, words.Unfinished))
)

// readSentences reads text that stands outside any finding or summary.
func (r *reader) readSentences(n outline.Node) {
	text := n.Line()
	switch {
	case n.Is(records.Row), n.Is(records.Table):
		return
	case n.Is(records.Cell) && n.NextSibling().Value() == "0":
		return // It names what is counted, as in "| Files skipped | 0 |".
	case n.Is(records.Cell):
		text = n.Value()
	}
	text = words.Clean(notProse().ReplaceAllString(text, " "))
	for start, end := range prose.Sentences(text) {
		sentence := text[start:end]
		r.saysSomething = r.saysSomething || r.saysClean(sentence)
		quoted := "“" + words.Excerpt(sentence) + "”"
		switch {
		case r.exceptsFinding(sentence):
			r.saysSomething = true
			if doubts := r.scan.Doubts; len(doubts) == 0 || doubts[len(doubts)-1].At != n.Position() {
				r.doubt(n, "it denies findings, and makes an exception: "+quoted)
			}
		case r.mayBeUnfinished(sentence):
			r.caveats = append(r.caveats, caveat{namesScan: namesScan(sentence), Problem: artifacts.Problem{
				At: n.Position(), Observed: "it may say that the scan did not finish, or that its result does not stand: " + quoted,
				Fix: "judge whether the scan ran to its end; if not, run it again",
			}})
		}
	}
}

// addCaveat doubts the scan once. A report that lists findings shows that something ran, so there the sentence must name the scan.
func (r *reader) addCaveat() {
	n := slices.IndexFunc(r.caveats, func(c caveat) bool { return c.namesScan || len(r.entries) == 0 })
	if n >= 0 && r.scan.Failure == nil {
		r.scan.Doubts = append(r.scan.Doubts, r.caveats[n].Problem)
	}
}

func namesScan(sentence string) bool {
	return words.HasAnyOf(sentence, "scan scans scanner scanning scanned rescan retest reopened pentest quét")
}

// saysClean is true of "nothing was found", "it found nothing" and "it came back clean", and false of "the tool was not found".
func (r *reader) saysClean(sentence string) bool {
	folded := strings.Fields(words.Fold(sentence))
	if len(folded) == 0 || r.Holds(sentence, words.Reservation) || strings.HasSuffix(sentence, "?") {
		return false
	}
	if words.Among(folded[len(folded)-1], "clean sạch") {
		return !r.Holds(sentence, words.Negation) && !words.HasAnyOf(sentence, "t must be phải")
	}
	return words.HasAnyOf(sentence, "nothing none gì") && r.Holds(sentence, words.Negation) && r.Holds(sentence, words.Found)
}

// exceptsFinding is true of "no High findings except …", unless what is excepted is rated lower.
func (r *reader) exceptsFinding(sentence string) bool {
	exception := r.First(sentence, words.Of(words.Excepting))
	if at := strings.Index(sentence, " but the "); exception.End == 0 && at > 0 && sentence[at-1] != ',' {
		exception = words.Match{Start: at, End: at + len(" but")}
	}
	if exception.End == 0 {
		return false
	}
	denies := r.Holds(sentence, words.Negation) && r.First(sentence, deniedThings).End > 0 || r.saysClean(sentence[:exception.Start])
	excepted, _, _ := strings.Cut(sentence[exception.End:], ",")
	risk := riskOf(r.First(excepted, riskWords).Concepts)
	return denies && risk != artifacts.LowRisk && risk != artifacts.MediumRisk
}

// mayBeUnfinished is true of a word such as "aborted", and of any "not" that denies something else than findings.
func (r *reader) mayBeUnfinished(sentence string) bool {
	for clause := range strings.FieldsFuncSeq(sentence, func(c rune) bool { return c == ',' || c == ';' }) {
		matches := slices.Collect(r.Scan(clause, caveatWords))
		for n, match := range matches {
			word := strings.ToLower(clause[match.Start:match.End])
			switch {
			case match.Concepts.Has(words.Unfinished):
				// "Failed logins are limited" is about the product.
				isAdjective := n == 0 && !strings.Contains(word, " ") && prose.DescribesNextWord(clause[match.End:]) && !strings.Contains(clause, ":") && !namesScan(clause)
				if !isAdjective && !r.isCountedAsNone(clause, match) {
					return true
				}
			case words.Among(word, "not never cannot t chưa"):
				const reach = 4
				following := matches[n+1 : min(len(matches), n+1+reach)]
				if !slices.ContainsFunc(following, func(next words.Match) bool { return next.Concepts.Meets(deniedThings) }) && words.HasAnyOf(clause, actsOfScanning) {
					return true
				}
			}
		}
	}
	return false
}

// actsOfScanning keeps "we do not store cards" from being a caveat.
const actsOfScanning = "scan scans scanner scanned run ran executed performed finish finished completed done reach reached tested checked analysed analyzed covered quét chạy thực kiểm"

// isCountedAsNone is true of "0 failed", "no file was skipped" and "Skipped: 0".
func (r *reader) isCountedAsNone(clause string, match words.Match) bool {
	word := strings.ToLower(clause[match.Start:match.End])
	if word == "yet" || strings.Contains(word, " ") && words.Among(strings.Fields(word)[0], "so not no never could đến") {
		return false
	}
	isNone := func(word string) bool { return words.Among(word, "0 no none nothing not without zero không") }
	before, after := strings.Fields(words.Fold(clause[:match.Start])), strings.Fields(words.Fold(clause[match.End:]))
	const reach = 3
	return slices.ContainsFunc(before[max(0, len(before)-reach):], isNone) || len(after) > 0 && len(after) <= 2 && isNone(after[len(after)-1])
}
