package lsp

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/gates"
)

// cannotAudit is the code of a diagnostic that is no finding of a check.
const cannotAudit = "cannot-audit"

// finding always has a file.
type finding struct {
	gates.Finding
	check string
}

func (f finding) at() artifacts.Position { return artifacts.Position{File: f.File, Line: f.Line} }

// audit runs the gates whose artifacts exist. Those of coding and release judge a moment in the work, and no document.
func (s *snapshot) audit() (findings []finding) {
	if s.failure != nil {
		return s.findingsOfError(s.failure)
	}
	if len(s.Documents) == 0 {
		return nil
	}
	// No gates means those of the documents.
	runs := [][]*gates.Gate{nil}
	if len(s.Evidence.Tests) > 0 || len(s.DocumentsOf(artifacts.TestDocument)) > 0 {
		runs = append(runs, []*gates.Gate{gates.Of(artifacts.TestDocument)})
	}
	for _, chosen := range runs {
		audit, err := gates.Run(s.Project, gates.Options{Gates: chosen, AsOf: service.Today()})
		if err != nil {
			return s.findingsOfError(err)
		}
		for _, gate := range audit.Gates {
			findings = append(findings, s.findingsOfGate(gate)...)
		}
	}
	return findings
}

// findingsOfError is silent in a folder that may be no project.
func (s *snapshot) findingsOfError(err error) (findings []finding) {
	if !s.workspace.live.IsMarked && s.Project == nil {
		return nil
	}
	problem, ok := errors.AsType[*artifacts.Problem](err)
	if ok && problem.At.File != "" {
		return []finding{findingOfProblem(*problem)}
	}
	for _, file := range slices.Sorted(maps.Keys(s.buffers)) {
		findings = append(findings, findingOfProblem(artifacts.Problem{At: artifacts.Position{File: file}, Observed: err.Error()}))
	}
	return findings
}

func findingOfProblem(problem artifacts.Problem) finding {
	return finding{gates.Finding{File: problem.At.File, Line: problem.At.Line, Severity: gates.Blocks, Observed: problem.Observed, Fix: problem.Fix}, cannotAudit}
}

func (s *snapshot) findingsOfGate(gate gates.GateResult) (findings []finding) {
	// What has no file to stand in is shown at the top of the gate's own document.
	own := slices.IndexFunc(s.Documents, func(document *artifacts.Document) bool { return gates.Of(document.Artifact).Title() == gate.Title })
	top := artifacts.Position{File: s.Documents[max(own, 0)].Path}
	if gate.Status == gates.Error {
		findings = append(findings, findingOfProblem(artifacts.Problem{At: top, Observed: "the " + gate.Title + " gate cannot run: " + gate.Reason}))
	}
	for _, check := range gate.Checks {
		for _, one := range check.Findings {
			isSettled := one.Severity == gates.Waived || one.Judgement != nil && one.Judgement.Verdict == "holds"
			if isSettled {
				continue
			}
			if one.File == "" || s.text(one.File).content == "" {
				one.File, one.Line = top.File, top.Line
			}
			findings = append(findings, finding{one, check.ID})
		}
	}
	return findings
}

// diagnostics has an entry for each file with findings, and for each open document.
func (s *snapshot) diagnostics() (byFile map[string][]protocol.Diagnostic) {
	byFile = map[string][]protocol.Diagnostic{}
	defer func() {
		if fault := recover(); fault != nil {
			for file := range s.buffers {
				byFile[file] = []protocol.Diagnostic{{Severity: protocol.DiagnosticSeverityError, Message: protocol.String(internalError(fault).Error())}}
			}
		}
	}()
	for file := range s.buffers {
		if s.failure == nil && s.document(file) != nil {
			byFile[file] = nil
		}
	}
	// Several gates can find the same thing.
	type identity struct {
		place
		check, item, observed string
	}
	shown := map[identity]int{}
	for _, f := range s.findings() {
		for _, at := range s.placesOf(f) {
			id := identity{at, f.check, f.Item, f.Observed}
			if n, isShown := shown[id]; isShown {
				first := &byFile[at.file][n]
				first.Severity = min(first.Severity, severities[f.Severity])
				continue
			}
			shown[id] = len(byFile[at.file])
			byFile[at.file] = append(byFile[at.file], s.diagnosticOf(f, at))
		}
	}
	return byFile
}

var severities = map[gates.Severity]protocol.DiagnosticSeverity{
	gates.Blocks: protocol.DiagnosticSeverityError, gates.Warns: protocol.DiagnosticSeverityWarning, gates.ToJudge: protocol.DiagnosticSeverityInformation,
}

func (s *snapshot) diagnosticOf(f finding, at place) protocol.Diagnostic {
	message := f.Observed
	if f.Item != "" {
		message = f.Item + ": " + message
	}
	if f.Fix != "" {
		message += "; " + f.Fix
	}
	diagnostic := protocol.Diagnostic{
		Range: s.rangeOf(at), Severity: severities[f.Severity], Code: protocol.String(f.check),
		Source: protocol.NewOptional(serverName), Message: protocol.String(message),
	}
	relate := func(other artifacts.Position, note string) {
		if other.File == "" || other.File == at.file && other.Line-1 == int(diagnostic.Range.Start.Line) {
			return
		}
		words, _ := s.text(other.File).find(other.Line-1, note)
		related := protocol.DiagnosticRelatedInformation{Location: s.location(place{other.File, words}), Message: cmp.Or(note, "related")}
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, related)
	}
	if f.Line > 0 {
		relate(f.at(), f.Item)
	}
	for _, other := range f.Related {
		relate(artifacts.Position{File: other.File, Line: other.Line}, other.Note)
	}
	return diagnostic
}

// placesOf returns the broken references that a finding is about, or else its item's name, or else the ID that it names.
func (s *snapshot) placesOf(f finding) (places []place) {
	if f.check == cannotAudit {
		line, _ := s.text(f.File).find(f.Line-1, "")
		return []place{{f.File, line}}
	}
	for _, reference := range s.brokenReferencesOf(f) {
		places = append(places, s.placeOf(reference))
	}
	if len(places) > 0 {
		return places
	}
	found, isThere := s.placeOfName(f.at(), f.Item)
	for _, reference := range s.referencesAt()[f.at()] {
		if !isThere && strings.Contains(f.Observed, reference.ID) {
			return []place{s.placeOf(reference)}
		}
	}
	return []place{found}
}

func (s *snapshot) brokenReferencesOf(f finding) (broken []*artifacts.Reference) {
	add := func(at artifacts.Position, says string) {
		for _, reference := range s.referencesAt()[at] {
			if isBroken(reference) && strings.Contains(says, reference.ID) && !slices.Contains(broken, reference) {
				broken = append(broken, reference)
			}
		}
	}
	add(f.at(), f.Item+" "+f.Observed)
	for _, other := range f.Related {
		add(artifacts.Position{File: other.File, Line: other.Line}, other.Note)
	}
	for _, member := range f.Folded {
		broken = append(broken, s.brokenReferencesOf(finding{member, f.check})...)
	}
	return broken
}
