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
	move := mover{prefix, one.Source}
	for _, gate := range one.Gates {
		gate.Project, gate.Title, gate.LeftOut = folder, folder+"/ "+gate.Title, nil
		if gate.Status == gates.Error {
			gate.Reason = "in " + folder + "/, " + gate.Reason
		}
		for _, check := range gate.Checks {
			move.findings(check.Findings)
		}
		for n, note := range gate.Notes {
			gate.Notes[n] = move.text(note)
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

// mover gives what one project's audit says its paths from the top.
type mover struct {
	prefix string
	// source is the project's Audit.Source. It may be nil.
	source func(file string) string
}

func (m mover) file(name string) string {
	if name == "" {
		return ""
	}
	return m.prefix + name
}

// text moves the words of a sentence that are documents of the project.
func (m mover) text(sentence string) string {
	words := strings.Split(sentence, " ")
	for n, word := range words {
		name, _, _ := strings.Cut(strings.TrimRight(word, ",;)"), ":")
		if m.source != nil && m.source(name) != "" {
			words[n] = m.prefix + word
		}
	}
	return strings.Join(words, " ")
}

// findings also gives them fingerprints that no other project has.
func (m mover) findings(findings []gates.Finding) {
	for n := range findings {
		f := &findings[n]
		f.File, f.Observed = m.file(f.File), m.text(f.Observed)
		if m.prefix != "" {
			f.Fingerprint = fmt.Sprintf("%.8x", sha256.Sum256([]byte(m.prefix+f.Fingerprint)))
		}
		// Findings may share these lists, so each gets its own.
		related, passages := []gates.Related{}, []gates.Passage(nil)
		for _, place := range f.Related {
			place.File = m.file(place.File)
			related = append(related, place)
		}
		for _, passage := range f.Passages {
			passage.File = m.file(passage.File)
			passages = append(passages, passage)
		}
		f.Related, f.Passages, f.Folded = related, passages, append([]gates.Finding(nil), f.Folded...)
		m.findings(f.Folded)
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
	add(&all.Changes.Amended, one.Amended)
	add(&all.Changes.Edited, one.Edited)
	add(&all.Changes.Approved, one.Approved)
	add(&all.Changes.Withdrawn, one.Withdrawn)
}
