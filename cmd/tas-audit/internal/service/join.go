package service

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
)

// join adds the audit of one project, or the error that stopped it, to that of all.
func join(all *gates.Audit, folder string, one *gates.Audit, err error) {
	prefix := prefixOf(folder)
	if err != nil {
		all.Gates = append(all.Gates, gates.GateResult{
			Project: folder, Gate: "project", Title: folder + "/", Status: gates.Error, Reason: "in " + folder + "/, " + err.Error(), Verdict: "could not audit",
		})
		return
	}
	for _, gate := range one.Gates {
		gate.Project, gate.Title, gate.LeftOut = folder, folder+"/ "+gate.Title, nil
		if gate.Status == gates.Error {
			gate.Reason = "in " + folder + "/, " + gate.Reason
		}
		for _, check := range gate.Checks {
			moveFindings(check.Findings, prefix)
		}
		all.Gates = append(all.Gates, gate)
	}
	for _, judgement := range one.UnusedJudgements {
		judgement.At.File = prefix + judgement.At.File
		all.UnusedJudgements = append(all.UnusedJudgements, judgement)
	}
	joinChanges(all, one.Changes, prefix)
	others, source := all.Source, one.Source
	all.Source = func(file string) string {
		if name, isInside := strings.CutPrefix(file, prefix); isInside && source != nil && source(name) != "" {
			return source(name)
		}
		if others == nil {
			return ""
		}
		return others(file)
	}
}

// moveFindings gives findings their paths from the top, and fingerprints that no other project has.
func moveFindings(findings []gates.Finding, prefix string) {
	moved := func(file string) string {
		if file == "" {
			return ""
		}
		return prefix + file
	}
	for n := range findings {
		f := &findings[n]
		f.File = moved(f.File)
		if prefix != "" {
			f.Fingerprint = fmt.Sprintf("%.8x", sha256.Sum256([]byte(prefix+f.Fingerprint)))
		}
		// Findings may share these lists, so each gets its own.
		related, passages := []gates.Related{}, []gates.Passage(nil)
		for _, place := range f.Related {
			place.File = moved(place.File)
			related = append(related, place)
		}
		for _, passage := range f.Passages {
			passage.File = moved(passage.File)
			passages = append(passages, passage)
		}
		f.Related, f.Passages, f.Folded = related, passages, append([]gates.Finding(nil), f.Folded...)
		moveFindings(f.Folded, prefix)
	}
}

func joinChanges(all *gates.Audit, one *gates.Changes, prefix string) {
	if one == nil {
		return
	}
	if all.Changes == nil {
		none := []gates.Changed{}
		all.Changes = &gates.Changes{Base: one.Base, Commit: one.Commit, Added: none, Reworded: none, Removed: none, Approved: none, Withdrawn: none}
	}
	add := func(list *[]gates.Changed, more []gates.Changed) {
		for _, changed := range more {
			changed.Item, changed.File = prefix+changed.Item, prefix+changed.File
			*list = append(*list, changed)
		}
	}
	add(&all.Changes.Added, one.Added)
	add(&all.Changes.Reworded, one.Reworded)
	add(&all.Changes.Removed, one.Removed)
	add(&all.Changes.Approved, one.Approved)
	add(&all.Changes.Withdrawn, one.Withdrawn)
}
