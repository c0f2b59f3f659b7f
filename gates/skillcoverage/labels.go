package skillcoverage

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/rules"
)

// agreement counts pairs of a constraint and a run by who calls them covered.
type agreement struct {
	Pairs        int `json:"pairs"`
	Both         int `json:"both"`
	MatchersOnly int `json:"matchers_only"`
	LabelsOnly   int `json:"labels_only"`
	Neither      int `json:"neither"`
	// Kappa is nil where it is undefined.
	Kappa *float64 `json:"kappa"`
}

func (a *agreement) add(byMatchers, byLabel bool) {
	a.Pairs++
	switch {
	case byMatchers && byLabel:
		a.Both++
	case byMatchers:
		a.MatchersOnly++
	case byLabel:
		a.LabelsOnly++
	default:
		a.Neither++
	}
}

// kappa is Cohen's κ to three places. It is undefined when both sides give one and the same answer throughout.
func (a *agreement) kappa() *float64 {
	// Observed and chance agreement are both scaled by Pairs², to stay exact.
	all, observed := a.Pairs*a.Pairs, a.Pairs*(a.Both+a.Neither)
	chance := (a.Both+a.MatchersOnly)*(a.Both+a.LabelsOnly) + (a.Neither+a.LabelsOnly)*(a.Neither+a.MatchersOnly)
	if chance == all {
		return nil
	}
	return new(float64(int(math.Round(1000*float64(observed-chance)/float64(all-chance)))) / 1000)
}

// comparison is what came of the labels.
type comparison struct{ unusable, disputed []rules.Finding }

func (m *measurement) compareLabels() {
	if len(m.input.Labels) == 0 {
		return
	}
	m.Agreement = &agreement{}
	seen := map[[2]string]int{}
	for _, label := range m.input.Labels {
		finding := rules.Finding{Item: label.Constraint, Kind: "label", At: label.At, Other: label.Run}
		constraint, run, fault := m.subjectOf(label)
		if fault == "" {
			pair := [2]string{constraint.ID, run.Run}
			if line, repeated := seen[pair]; repeated {
				fault = fmt.Sprintf("line %d has labelled this pair already", line)
			} else {
				seen[pair] = label.At.Line
			}
		}
		if fault != "" {
			finding.Observed, finding.Fix = fault, "correct the row or remove it; it is left out of κ"
			m.compared.unusable = append(m.compared.unusable, finding)
			continue
		}
		judged := constraint.verdictIn(run.Run)
		m.Agreement.add(judged.Verdict.covers(), label.Covered)
		if judged.Verdict.covers() == label.Covered {
			continue
		}
		finding.Manual, finding.Fix = true, "read the run, then correct the matcher or the label"
		finding.Observed = fmt.Sprintf("labelled covered in %s; the matchers say %s", run.Run, judged.Verdict)
		if !label.Covered {
			finding.Observed = fmt.Sprintf("labelled uncovered; the matchers say %s at %s", judged.Verdict, judged.Evidence.at())
			finding.Related = []rules.Related{judged.Evidence.related()}
		}
		m.compared.disputed = append(m.compared.disputed, finding)
	}
	m.Agreement.Kappa = m.Agreement.kappa()
}

func (c *constraintResult) verdictIn(run string) runVerdict {
	if n := slices.IndexFunc(c.Runs, func(judged runVerdict) bool { return judged.Run == run }); n >= 0 {
		return c.Runs[n]
	}
	if c.Verdict == staleQuote || c.Verdict == noMatcher {
		return runVerdict{Verdict: c.Verdict}
	}
	return runVerdict{Verdict: notApplicable}
}

// subjectOf finds what a label is about, or says why it cannot. A run is named by its path, or by an end of it that only it has.
func (m *measurement) subjectOf(label skillruns.Label) (*constraintResult, *runSummary, string) {
	n := slices.IndexFunc(m.Constraints, func(c constraintResult) bool { return c.ID == label.Constraint })
	if n < 0 {
		return nil, nil, "no constraint has this id"
	}
	name := path.Clean(strings.ReplaceAll(label.Run, `\`, "/"))
	var runs []*runSummary
	for i := range m.Runs {
		run := &m.Runs[i]
		if run.Run == name {
			runs = []*runSummary{run}
			break
		}
		if strings.HasSuffix(run.Run, "/"+name) {
			runs = append(runs, run)
		}
	}
	switch {
	case len(runs) == 0:
		return nil, nil, "no run that was read is named " + label.Run
	case len(runs) > 1:
		return nil, nil, fmt.Sprintf("the paths of %d runs end in %s", len(runs), label.Run)
	case !runs[0].Complete:
		return nil, nil, runs[0].Run + " is cut off"
	}
	return &m.Constraints[n], runs[0], ""
}
