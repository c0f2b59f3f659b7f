package rules

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Change is the rules that compare a project with an earlier revision of it.
type Change struct {
	base  *artifacts.Project
	byKey func() map[string]*artifacts.Item
}

// Since prepares the comparison with a base.
func Since(base *artifacts.Project) *Change {
	base = cmp.Or(base, &artifacts.Project{})
	return &Change{base, sync.OnceValue(func() map[string]*artifacts.Item {
		byKey := make(map[string]*artifacts.Item, len(base.Items))
		for _, item := range base.Items {
			byKey[item.Key] = item
		}
		return byKey
	})}
}

// Before returns the item as it was, or nil.
func (c *Change) Before(item *artifacts.Item) *artifacts.Item {
	if item == nil {
		return nil
	}
	// Unless the change adds or removes items before it, it has kept its place.
	if item.Index < len(c.base.Items) && c.base.Items[item.Index].Key == item.Key {
		return c.base.Items[item.Index]
	}
	return c.byKey()[item.Key]
}

// SuspectLinks lists the unchanged items of the gate's approved artifact whose direct upstream item was reworded.
func (c *Change) SuspectLinks(approved func(*artifacts.Document) bool) Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		for n := range s.Links {
			link := &s.Links[n]
			from, to := link.From, link.To
			if from.Document.Artifact != s.Own || from.Parked || to.Parked || to.Kind == artifacts.Feature || !approved(from.Document) ||
				s.Narrowed && !s.examines(from) && !s.examines(from.Parent) {
				continue
			}
			outcome.Examined++
			if oldTo := c.Before(to); oldTo != nil && oldTo.Wording != to.Wording && c.Before(from) != nil && c.Before(from).Wording == from.Wording {
				finding := toJudge(about(from, to.Name()+" was reworded @ "+to.At.String()+", and this was not", "judge whether it still fits"))
				if finding.Other = to.Name(); oldTo.Title != to.Title {
					finding.Observed += ": " + quote(oldTo.Title) + " became " + quote(to.Title)
				}
				finding.Related = []Related{{to.At, "was " + quote(oldTo.Text)}}
				outcome.add(finding)
			}
		}
		if outcome.Examined == 0 {
			outcome.Skip = "the artifact is not approved, or has no links"
		}
		return outcome
	})
}

// ApprovalsWithdrawn lists the documents of some artifacts that were approved, and are now drafts or gone.
func (c *Change) ApprovalsWithdrawn(approved func(*artifacts.Document) bool, of ...artifacts.Artifact) Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		if len(c.base.Documents) == 0 {
			return Outcome{Findings: []Finding{{
				Item: "base", Kind: "revision", At: s.ownDocument(s.Own), Manual: true,
				Observed: "the base revision has no readable project in this folder, so every finding is new and no approval can be compared",
				Fix:      "if the project was moved, judge by hand whether an approval was withdrawn",
			}}}
		}
		successors := c.successors(s.Project)
		for _, old := range c.base.Documents {
			mayHaveBeenApproved := old.Status == artifacts.Approved || old.Failure != nil
			if !mayHaveBeenApproved || old.IsADR || !slices.Contains(of, old.Artifact) {
				continue
			}
			outcome.Examined++
			finding := Finding{Item: old.Path, Kind: old.Artifact.String(), Manual: true, Fix: "judge whether the approval was meant to be withdrawn: findings of a draft only warn"}
			switch now := successors[old]; {
			case old.Failure != nil:
				finding.At, finding.Observed = artifacts.Position{File: old.Path}, "its status at the base cannot be told: "+old.Failure.Observed
				finding.Fix = "judge whether this change repairs it, and withdraws no approval"
			case now == nil:
				finding.At, finding.Observed = artifacts.Position{File: old.Path}, "it was approved, and is gone"
			case !approved(now) || now.Status == artifacts.Draft:
				finding.At, finding.Observed = artifacts.Position{File: now.Path, Line: max(now.StatusAt.Line, 1)}, "it was approved, and is now a draft"
			default:
				continue
			}
			outcome.add(finding)
		}
		if outcome.Examined == 0 {
			outcome.Skip = "it was not approved before"
		}
		return outcome
	})
}

// successors finds each old document by its path, or, after a rename, by its items or as the only one of its artifact.
func (c *Change) successors(now *artifacts.Project) map[*artifacts.Document]*artifacts.Document {
	type place struct {
		path     string
		artifact artifacts.Artifact
	}
	byPath, successors := map[place]*artifacts.Document{}, map[*artifacts.Document]*artifacts.Document{}
	for _, document := range now.Documents {
		byPath[place{document.Path, document.Artifact}] = document
	}
	var moved []*artifacts.Document
	for _, old := range c.base.Documents {
		successors[old] = byPath[place{old.Path, old.Artifact}]
		if successors[old] == nil {
			moved = append(moved, old)
		}
	}
	if len(moved) == 0 {
		return successors
	}
	byItems := map[*artifacts.Document]*artifacts.Document{}
	for _, item := range now.Items {
		if old := c.Before(item); old != nil && old.Document.Artifact == item.Document.Artifact {
			byItems[old.Document] = item.Document
		}
	}
	plans := now.DocumentsOf(artifacts.MasterPlan)
	for _, old := range moved {
		successors[old] = byItems[old]
		if old.Artifact == artifacts.MasterPlan && len(plans) == 1 {
			successors[old] = plans[0]
		}
	}
	return successors
}
