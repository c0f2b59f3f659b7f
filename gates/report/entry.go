package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
)

// weight orders what a report has to say, most important first.
type weight int

const (
	couldNotRun weight = iota
	blocking
	warning
	notAudited
	toJudge
	waived
)

func (w weight) String() string {
	return [...]string{"ERROR", "FAIL", "WARN", "SKIP", "MANUAL", "WAIVED"}[w]
}

func weigh(severity gates.Severity) weight {
	switch severity {
	case gates.Warns:
		return warning
	case gates.ToJudge:
		return toJudge
	case gates.Waived:
		return waived
	}
	return blocking
}

// byWeight returns the findings with the most important first.
func byWeight(findings []gates.Finding) []gates.Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b gates.Finding) int {
		return cmp.Compare(weigh(a.Severity), weigh(b.Severity))
	})
}

// An entry is a finding, or the fact that something was not audited. A format that is only a list
// needs the second kind, since there an empty list means that all is well.
type entry struct {
	gates.Finding
	weight weight
	check  *gates.CheckResult
	// gates holds the title of each gate that reports it.
	gates []string
}

// These stand in for a check where an entry is about a whole gate or report.
var (
	gateError = gates.CheckResult{ID: "audit.error", Title: "every gate can run",
		Doc: "The gate could not run, so having no findings proves nothing."}
	gateSkipped = gates.CheckResult{ID: "audit.skipped", Title: "every gate is audited",
		Doc: "The gate was skipped, so having no findings proves nothing."}
	reportCut = gates.CheckResult{ID: "audit.cut", Title: "every finding is listed",
		Doc: "There are more findings than this format can show. The JSON format has them all."}
)

const nothingAudited = "nothing was audited"

// entries lists an audit by weight, with new findings before old ones. What several gates report alike is listed once,
// and no two entries share a fingerprint.
func entries(audit *gates.Audit) []entry {
	list := entryList{at: map[sameness]int{}, fingerprints: map[string]int{}}
	if len(audit.Gates) == 0 {
		list.entries = []entry{absence(notAudited, &gateSkipped, "", nothingAudited)}
	}
	for _, gate := range audit.Gates {
		switch gate.Status {
		case gates.Error:
			list.add(gate, absence(couldNotRun, &gateError, gate.Gate, "could not audit: "+gate.Reason))
		case gates.Skip:
			list.add(gate, absence(notAudited, &gateSkipped, gate.Gate, "skipped: "+gate.Reason))
		}
		for n := range gate.Checks {
			check := &gate.Checks[n]
			if check.Status == gates.Error && check.Reason != gate.Reason {
				list.add(gate, absence(couldNotRun, check, gate.Gate, "could not run: "+check.Reason))
			} else if switchedOff(*check) {
				list.add(gate, absence(notAudited, check, gate.Gate, check.Reason))
			}
			for _, finding := range check.Findings {
				list.add(gate, entry{Finding: finding, weight: weigh(finding.Severity), check: check})
			}
		}
	}
	slices.SortStableFunc(list.entries, func(a, b entry) int { return cmp.Compare(a.rank(), b.rank()) })
	return list.entries
}

func switchedOff(check gates.CheckResult) bool {
	return check.Status == gates.Skip && strings.HasPrefix(check.Reason, "switched off")
}

func absence(weight weight, check *gates.CheckResult, gate, observed string) entry {
	return entry{Finding: gates.Finding{Observed: observed, Fingerprint: check.ID + "/" + gate}, weight: weight, check: check}
}

type sameness struct {
	check, item, observed string
	at                    artifacts.Position
	weight                weight
}

type entryList struct {
	entries      []entry
	at           map[sameness]int
	fingerprints map[string]int
}

func (l *entryList) add(gate gates.GateResult, e entry) {
	key := sameness{e.check.ID, e.Item, e.Observed, artifacts.Position{File: e.File, Line: e.Line}, e.weight}
	if n, seen := l.at[key]; seen && !slices.Contains(l.entries[n].gates, gate.Title) {
		l.entries[n].gates = append(l.entries[n].gates, gate.Title)
		return
	}
	if l.fingerprints[e.Fingerprint]++; l.fingerprints[e.Fingerprint] > 1 {
		e.Fingerprint += "/" + strconv.Itoa(l.fingerprints[e.Fingerprint])
	}
	e.gates = []string{gate.Title}
	l.at[key] = len(l.entries)
	l.entries = append(l.entries, e)
}

func (e entry) rank() int {
	if e.New != nil && !*e.New {
		return 2*int(e.weight) + 1
	}
	return 2 * int(e.weight)
}

// status is the word for the entry's weight, which tells a judgement from a waiver.
func (e entry) status() string {
	if e.weight == waived && e.Judgement != nil {
		return "JUDGED"
	}
	return e.weight.String()
}

// settlement words the waiver or judgement that settles a finding.
func settlement(finding gates.Finding) string {
	if finding.Judgement != nil {
		return finding.Waiver
	}
	return "waived: " + finding.Waiver
}

// settledWord says how the settled findings of a check were settled.
func settledWord(check gates.CheckResult) string {
	var words []string
	for _, finding := range check.Findings {
		word := strings.ToLower(entry{Finding: finding, weight: waived}.status())
		if finding.Severity == gates.Waived && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " or ")
}

func capitalized(text string) string {
	return strings.ToUpper(text[:min(len(text), 1)]) + text[min(len(text), 1):]
}

// heading names the gates and the check.
func (e entry) heading() string {
	if len(e.gates) == 0 {
		return e.check.ID
	}
	return strings.Join(e.gates, ", ") + ": " + e.check.ID
}

// mostInField keeps one long field from pushing the others out of a message.
const mostInField = 800

// message says what was observed and what to do, on one line and without the place.
func (e entry) message() string {
	field := func(text string) string { return clip(text, mostInField) }
	subject := cmp.Or(e.Item, strings.Join(e.gates, ", "), "tas-audit")
	text := field(subject) + ": " + strings.TrimSuffix(field(e.Observed), ".") + "."
	switch {
	case e.weight == waived:
		text += " " + capitalized(field(settlement(e.Finding)))
	case e.weight == toJudge:
		text += " To judge (" + field(e.Owner) + "): " + field(e.Fix)
	case e.Fix != "":
		text += " Next (" + field(e.Owner) + "): " + field(e.Fix)
	}
	if e.New != nil {
		text += " (" + age(*e.New) + ")"
	}
	return Plain(text)
}

// line is the whole entry on one line of a log.
func (e entry) line(prefix string) string {
	text := "[" + e.status() + "] "
	if e.File != "" {
		text += place(prefix+e.File, e.Line) + " "
	}
	return Plain(text + e.message() + " [" + e.check.ID + "]")
}

func age(isNew bool) string {
	if isNew {
		return "new"
	}
	return "old"
}

func place(file string, line int) string {
	if file == "" {
		return ""
	}
	return artifacts.Position{File: file, Line: line}.String()
}

// anchor is the place for a format that needs one: line 1 stands for a whole file, and the root for no file.
func anchor(prefix, file string, line int) (string, int) {
	if file == "" {
		return cmp.Or(strings.TrimSuffix(prefix, "/"), "."), 1
	}
	return prefix + file, max(line, 1)
}

// within returns at most so many entries. If some are left out, the last one counts them and says where they are.
// Among entries of one rank the checks take turns, so that a long list does not crowd out a short one.
func within(list []entry, most int, where string) (shown, left []entry) {
	if len(list) <= most {
		return list, nil
	}
	turns, taken, order := make([]int, len(list)), map[[2]string]int{}, make([]int, len(list))
	for n, e := range list {
		queue := [2]string{e.check.ID, strconv.Itoa(e.rank())}
		order[n], turns[n] = n, taken[queue]
		taken[queue]++
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(list[a].rank(), list[b].rank()), cmp.Compare(turns[a], turns[b]))
	})
	pick := func(chosen []int) (picked []entry) {
		for _, n := range slices.Sorted(slices.Values(chosen)) {
			picked = append(picked, list[n])
		}
		return picked
	}
	shown, left = pick(order[:most-1]), pick(order[most-1:])
	return append(shown, absence(left[0].weight, &reportCut, "", fmt.Sprintf("%d more are not shown here; %s", len(left), where))), left
}
