package gates

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/passage"
	"github.com/tas-audit/tas-audit/trace"
)

// Options say what to audit, and how strictly.
type Options struct {
	// Gates are run in the order of the matrix. None means each of the first five whose artifact exists.
	Gates []*Gate
	// Approve treats each gate's artifact as approved.
	Approve bool
	// Features narrows the gates that are about Features.
	Features []string
	// FailOn holds patterns of the checks whose MANUAL findings block.
	FailOn []string
	// AsOf is the date against which waivers expire, as 2027-03-31.
	AsOf string
	// Base is an earlier revision to compare with. OnlyNew keeps the findings that it has too from blocking.
	// With no Base, every finding is new.
	Base    *artifacts.Project
	OnlyNew bool
	// Digests asks for the Digest of every finding, and the Passages of those that a person judges.
	Digests bool
}

// ErrNoArtifact is the error of Run for a project in which no gate has anything to audit.
var ErrNoArtifact error = &artifacts.Problem{Observed: "no artifact was found: no Markdown file has the name, folder, title or frontmatter of a BRD, PRD, design spec, SAD or Feature spec",
	Fix: "give the project's folder, or name the files under audit.documents in tas.yaml"}

// run is the audit of one project.
type run struct {
	Options
	project *artifacts.Project
	graph   *trace.Graph
	status  *statuses
	// chosen holds the Features that were asked for.
	chosen     []*artifacts.Item
	waivers    *waivers
	judgements *judgements
	passages   *passage.Finder
	// watches is true when a comparison must know which items each check examined.
	watches bool
	// whole is true when no gate that could run was left out.
	whole      bool
	comparison *comparison
}

// Run audits a project. The project needs its Evidence if a gate does. An error is about the request or the
// configuration; a gate that cannot run has the status Error.
func Run(project *artifacts.Project, options Options) (*Audit, error) {
	if project == nil {
		return nil, errors.New("there is no project to audit")
	}
	options.OnlyNew = options.OnlyNew && options.Base != nil
	r := &run{Options: options, project: project, graph: trace.New(project.Items, project.Links), status: statusesOf(project), whole: len(options.Gates) == 0}
	if err := r.prepare(); err != nil {
		return nil, err
	}
	audit := &Audit{Graph: r.graph, Source: sourceOf(project)}
	if project.Evidence != nil {
		audit.Tests = project.Evidence.Tests
	}
	// Rules only read, so the gates run together. Severity and waivers are then settled in order.
	examined := make([]examination, len(r.Gates))
	var group sync.WaitGroup
	compare := sync.OnceValue(func() *comparison { return newComparison(r) })
	for n, gate := range r.Gates {
		group.Go(func() {
			examined[n] = r.examine(gate)
			if r.Base != nil && compare().needsBase(examined[n]) {
				compare().earlier[gate]()
			}
		})
	}
	group.Wait()
	if r.Base != nil {
		r.comparison = compare()
		audit.Changes = r.comparison.changes()
	}
	for n, gate := range r.Gates {
		audit.Gates = append(audit.Gates, r.conclude(gate, examined[n]))
	}
	audit.UnusedJudgements = r.judgements.unused(audit.Gates)
	return audit, nil
}

func (r *run) prepare() error {
	if err := r.checkNames(); err != nil {
		return err
	}
	// In a kit, all gates are those that it has.
	r.whole = r.whole || !r.project.Schema.HasMatrix() && len(r.Gates) >= len(matrix)
	r.Gates = slices.DeleteFunc(All(), func(gate *Gate) bool {
		if !r.whole {
			return !slices.Contains(r.Gates, gate)
		}
		return gate.alwaysBlocks || gate.NeedsEvidence() || !gate.exists(r.project) && (r.Base == nil || !gate.exists(r.Base))
	})
	if len(r.Gates) == 0 {
		return ErrNoArtifact
	}
	for _, name := range r.Features {
		if !r.project.Schema.HasMatrix() {
			return fmt.Errorf("the project is read as %s, which has no Features to choose from; audit.exclude in tas.yaml leaves a folder out", r.project.Schema.Kit())
		}
		feature := r.graph.Find(name)
		if len(feature) != 1 || feature[0].Kind != artifacts.Feature {
			return fmt.Errorf("there is no Feature %q; tas-audit order lists those that were found", name)
		} else if !slices.Contains(r.chosen, feature[0]) {
			r.chosen = append(r.chosen, feature[0])
		}
	}
	r.waivers = newWaivers(r.project.Settings.Waivers, r.AsOf)
	r.waivers.bare = !r.project.Schema.HasMatrix()
	r.judgements, r.passages, r.watches = newJudgements(r.project.Judgements), passage.NewFinder(r.project), r.Base != nil
	return nil
}

// checkNames refuses a check ID that is mistyped, which would otherwise do nothing in silence.
func (r *run) checkNames() error {
	settings := &r.project.Settings
	named := slices.Clone(settings.ChecksOff)
	for _, waiver := range settings.Waivers {
		named = append(named, artifacts.Entry{Value: waiver.Check, At: waiver.At})
	}
	for _, judgement := range r.project.Judgements {
		named = append(named, artifacts.Entry{Value: judgement.Check, At: judgement.At})
	}
	if len(named)+len(r.FailOn) == 0 {
		return nil
	}
	checks := CommonChecks()
	for _, gate := range matrix {
		checks = slices.Concat(checks, gate.Checks(), gate.HouseChecks(r.project.Schema))
	}
	for _, entry := range named {
		if !slices.ContainsFunc(checks, func(check Check) bool { return check.ID == entry.Value }) {
			return &artifacts.Problem{At: entry.At, Observed: fmt.Sprintf("there is no check %q", entry.Value), Fix: "tas-audit explain lists them"}
		}
	}
	for _, pattern := range r.FailOn {
		if !slices.ContainsFunc(checks, func(check Check) bool { return matches(pattern, check.ID) }) {
			return fmt.Errorf("--fail-on %q matches no check; tas-audit explain lists them", pattern)
		}
	}
	return nil
}

func matches(pattern, check string) bool {
	matched, _ := path.Match(strings.TrimSpace(pattern), check) // A malformed pattern matches nothing, which is reported.
	return matched
}

func sourceOf(project *artifacts.Project) func(string) string {
	texts := sync.OnceValue(func() map[string]string {
		texts := map[string]string{}
		for _, document := range project.Documents {
			texts[document.Path] = document.Text
		}
		return texts
	})
	return func(file string) string { return texts()[file] }
}
