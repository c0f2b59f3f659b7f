package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// The roles that act on findings.
const (
	productEngineer = "Product Engineer"
	designer        = "Designer"
	architect       = "Architect"
	developer       = "Developer"
	qa              = "QA"
)

// Gate is one row of the matrix.
type Gate struct {
	id, title string
	aliases   []string
	owner     string
	// artifact must exist for the gate to run, and its status decides severity.
	artifact artifacts.Artifact
	// answersFor is the last artifact that the gate relies on, and the one whose references it checks.
	answersFor artifacts.Artifact
	// needs are the kinds that the gate cannot do without.
	needs []artifacts.Kind
	// leavesOut are the states of the Features that it examines only when asked to.
	leavesOut    artifacts.Trait
	alwaysBlocks bool
	cells        []cell
}

// cell is a check and the rule that decides it.
type cell struct {
	Check
	rule rules.Rule
	// twin is a check that reports the same findings, so that one waiver covers both.
	twin string
}

var matrix = []*Gate{&brd, &prd, &ui, &sad, &plan, &coding, &testing, &release}

// All returns the eight gates in order.
func All() []*Gate { return slices.Clone(matrix) }

// Named returns the gate with this name or short name, in any letter case.
func Named(name string) (*Gate, error) {
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < 'a' || r > 'z' {
				return -1
			}
			return r
		}, strings.ToLower(text))
	}
	for _, gate := range matrix {
		if given := letters(name); given == gate.id || given == letters(gate.title) || slices.Contains(gate.aliases, given) {
			return gate, nil
		}
	}
	return nil, fmt.Errorf("there is no gate %q; use BRD, PRD, ui, SAD, plan, coding, Testing, Release or all", name)
}

// Of returns the gate at which an artifact is approved. A matrix file has none.
func Of(artifact artifacts.Artifact) *Gate {
	return [...]*Gate{
		artifacts.BRD: &brd, artifacts.PRD: &prd, artifacts.DesignSpec: &ui, artifacts.SAD: &sad, artifacts.MasterPlan: &plan,
		artifacts.FeatureSpec: &plan, artifacts.TestDocument: &testing, artifacts.ScanReport: &testing, artifacts.Matrix: nil,
	}[artifact]
}

// Title is the gate's name in reports.
func (g *Gate) Title() string { return g.title }

// NeedsEvidence reports whether the gate reads tests, results and scans.
func (g *Gate) NeedsEvidence() bool { return g.answersFor >= artifacts.TestDocument }

// Checks returns the gate's own checks, without those that every gate has.
func (g *Gate) Checks() []Check { return checksOf(g.cells, g.owner) }

// CommonChecks returns the checks that every gate has, and those that a comparison adds.
func CommonChecks() []Check {
	return append(checksOf(slices.Concat([]cell{notEmpty}, chain), ""), unusedWaivers, suspectLink, approvalWithdrawn, rulesRelaxed)
}

func checksOf(cells []cell, owner string) []Check {
	checks := make([]Check, len(cells))
	for n, cell := range cells {
		if checks[n] = cell.Check; cell.Owner == "" {
			checks[n].Owner = owner
		}
	}
	return checks
}

func (g *Gate) has(check string) bool {
	return slices.ContainsFunc(g.cells, func(c cell) bool { return c.ID == check })
}

// exists reports whether the project has the gate's artifact. A Master Plan alone can be audited: it lacks Features.
func (g *Gate) exists(project *artifacts.Project) bool {
	return slices.ContainsFunc(project.Documents, func(document *artifacts.Document) bool {
		return !document.IsADR && (document.Artifact == g.artifact || g == &plan && document.Artifact == artifacts.MasterPlan)
	})
}

// reliesOn reports whether a document can change what the gate finds.
func (g *Gate) reliesOn(document *artifacts.Document, settings *artifacts.Settings) bool {
	switch document.Artifact {
	case artifacts.DesignSpec:
		return g.answersFor >= artifacts.DesignSpec && g != &sad && !settings.UIStageOff
	case artifacts.MasterPlan:
		return g == &plan || g == &testing
	case artifacts.ScanReport:
		return g.NeedsEvidence()
	case artifacts.Matrix:
		return g != &brd
	}
	return document.Artifact <= g.answersFor
}
