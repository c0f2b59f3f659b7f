// Package agents audits the definitions of agents and skills: what stops them from loading or running, what they
// cost, and what a person should judge.
package agents

import (
	"io/fs"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates"
)

// Checks returns the checks, in the order in which they run.
func Checks() []gates.Check { return mapped(table(), row.check) }

// Audit audits every definition in the tree. location is the root's own path, with forward slashes, and is never
// reported. strict makes warnings block. A tree with no definition, or an unreadable one, gives an *artifacts.Problem.
func Audit(fsys fs.FS, location string, strict bool) (*gates.Audit, error) {
	set, err := agents.Read(fsys, location)
	switch {
	case err != nil:
		return nil, err
	case len(set.Definitions) == 0 && len(set.Flaws) > 0:
		return nil, &set.Flaws[0]
	case len(set.Definitions) == 0:
		return nil, &artifacts.Problem{
			Observed: "found no watsonx Orchestrate agent (YAML or JSON with a spec_version), no .claude/agents/*.md and no SKILL.md",
			Fix:      "name the folder that holds them",
		}
	}
	s := newSystem(set)
	results := mapped(table(), func(r row) gates.CheckResult {
		severity := r.severity
		if strict && severity == gates.Warns {
			severity = gates.Blocks
		}
		return r.check().Decide(r.rule(s), severity)
	})
	gate, found := gates.Conclude("agents", "Agents", results, "advisory"), s.inventory()
	gate.Tables, gate.Notes = found.tables(), s.notes()
	return &gates.Audit{Gates: []gates.GateResult{gate}, Source: set.Source, Inventory: found}, nil
}
