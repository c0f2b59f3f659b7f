package gates

import (
	"cmp"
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
	// outlines are written before the artifact. One is enough for the gate to run, and to say what is missing.
	outlines []artifacts.Artifact
	// approves are the artifacts that are approved at this gate, and at no other.
	approves []artifacts.Artifact
	// reliesOn are the artifacts that can change what the gate finds. A fault in one of their files is the gate's too.
	reliesOn    []artifacts.Artifact
	readsLenses bool
	// offWhen is nil for a gate that cannot be switched off. No gate relies on what a switched-off gate approves.
	offWhen *setting
	// needs are the kinds that the gate cannot do without.
	needs []artifacts.Kind
	// leavesOut are the states of the Features that it examines only when asked to.
	leavesOut artifacts.Trait
	// runsWithNoFeatureReady is for a gate with checks of the whole project, which count even if it leaves out every Feature.
	runsWithNoFeatureReady bool
	alwaysBlocks           bool
	cells                  []cell
	// freeFormOnly are the checks that TAS does not have.
	freeFormOnly []cell
}

// setting is a state of the configuration, and the words for it in a report.
type setting struct {
	says  string
	holds func(*artifacts.Settings) bool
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

// Of returns the gate at which an artifact is approved, or nil. A matrix file has none.
func Of(artifact artifacts.Artifact) *Gate {
	for _, gate := range matrix {
		if slices.Contains(gate.approves, artifact) {
			return gate
		}
	}
	return nil
}

// Title is the gate's name in reports. The nil gate, which Of may return, has none.
func (g *Gate) Title() string {
	if g == nil {
		return ""
	}
	return g.title
}

// Owner is the role that answers for the gate's artifact. The nil gate has none.
func (g *Gate) Owner() string {
	if g == nil {
		return ""
	}
	return g.owner
}

// NeedsEvidence reports whether the gate reads tests, results and scans.
func (g *Gate) NeedsEvidence() bool {
	return g != nil && slices.Contains(g.reliesOn, artifacts.TestDocument)
}

// Checks returns the gate's own checks, without those that every gate has.
func (g *Gate) Checks() []Check {
	if g == nil {
		return nil
	}
	return checksOf(slices.Concat(g.cells, g.freeFormOnly), g.owner)
}

// Routes returns each link that a check of a gate asks for, with the ID of that check. The earliest check has a link that
// several ask for.
func Routes() map[rules.Route]string {
	checks := map[rules.Route]string{}
	for _, gate := range matrix {
		for _, cell := range gate.cells {
			for _, route := range rules.RoutesOf(cell.rule) {
				checks[route] = cmp.Or(checks[route], cell.ID)
			}
		}
	}
	return checks
}

// CommonChecks returns the checks that every gate has, and those that a comparison adds.
func CommonChecks() []Check {
	decidedByTheRunner := []cell{
		{Check: upstreamApproved}, {Check: unusedWaivers},
		{Check: suspectLink}, {Check: approvedEdited}, {Check: approvalWithdrawn}, {Check: coverageLost}, {Check: rulesRelaxed},
	}
	return checksOf(slices.Concat([]cell{notEmpty}, chain, decidedByTheRunner), "")
}

func checksOf(cells []cell, owner string) []Check {
	checks := make([]Check, len(cells))
	for n, cell := range cells {
		checks[n] = cell.Check
		checks[n].Owner = cmp.Or(cell.Owner, owner)
		checks[n].Fails, checks[n].Holds = examplesOf(cell.ID)
	}
	return checks
}

func (g *Gate) has(check string, schema *artifacts.Schema) bool {
	return slices.ContainsFunc(slices.Concat(g.cells, g.freeFormOnly, g.houseCells(schema)), func(c cell) bool { return c.ID == check })
}

// exists reports whether the project has the gate's artifact, or an outline of it. The tests of a free-form project need
// no Feature spec, only requirements.
func (g *Gate) exists(project *artifacts.Project) bool {
	if g.artifact == artifacts.SAD && placesFRsInDesign(project) {
		return true
	}
	testsRequirements := g.NeedsEvidence() && project.Schema.IsFreeForm()
	return slices.ContainsFunc(project.Documents, func(document *artifacts.Document) bool {
		isOwn := document.Artifact == g.artifact || slices.Contains(g.outlines, document.Artifact)
		return !document.IsADR && (isOwn || testsRequirements && document.Artifact == artifacts.PRD)
	})
}

func (g *Gate) isOff(settings *artifacts.Settings) bool {
	return g.offWhen != nil && g.offWhen.holds(settings)
}

// reliedOn returns the artifacts that can change what the gate finds, under these settings.
func (g *Gate) reliedOn(settings *artifacts.Settings) []artifacts.Artifact {
	return slices.DeleteFunc(slices.Clone(g.reliesOn), func(artifact artifacts.Artifact) bool {
		approver := Of(artifact)
		return approver != nil && approver.isOff(settings)
	})
}
