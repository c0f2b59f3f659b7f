package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

func isSARIF(top outline) bool {
	if top.array {
		return false
	}
	return strings.Contains(strings.ToLower(top.word("$schema")), "sarif") ||
		top.hasAny("runs") && strings.HasPrefix(top.word("version"), "2.1") ||
		top.opens("runs", "[") && outlineOf(top.values["runs"], 0).opens("tool", "{")
}

func (in *input) readSARIF(top outline) (*Report, error) {
	if version := top.word("version"); strings.HasPrefix(version, "1.") || strings.HasPrefix(version, "2.0") {
		return nil, in.refuse(in.lines("version")(), "SARIF "+firstLine(version)+" is not read", "have the scanner write SARIF 2.1.0")
	}
	var log struct{ Runs []sarifRun }
	if err := in.unmarshal(sarifFormat, top, &log); err != nil {
		return nil, err
	}
	scan := &artifacts.Scan{File: in.file, StyleOnly: len(log.Runs) > 0}
	if len(log.Runs) == 0 {
		scan.Failure = in.refuse(in.line(in.start), "the report holds no run of a scanner", rescan)
	} else if !slices.ContainsFunc(log.Runs, func(run sarifRun) bool { return run.Tool.Driver.Name != "tas-audit" }) {
		return nil, nil // An audit's own output must not stand in for a security scan.
	}
	runLine, resultLine := in.lines("runs/*"), in.lines("runs/*/results/*")
	for i := range log.Runs {
		in.checkRun(scan, &log.Runs[i], runLine)
		in.readResults(scan, &log.Runs[i], resultLine)
	}
	return &Report{Format: sarifFormat, Scan: scan}, nil
}

// checkRun decides whether the scanner finished.
func (in *input) checkRun(scan *artifacts.Scan, run *sarifRun, runLine func() int) {
	line, tool := runLine(), cmp.Or(run.Tool.Driver.Name, "the scanner")
	errorCount, firstError, unsuccessful := 0, "", false
	for _, invocation := range run.Invocations {
		unsuccessful = unsuccessful || invocation.ExecutionSuccessful != nil && !*invocation.ExecutionSuccessful
		for _, note := range slices.Concat(invocation.ToolExecutionNotifications, invocation.ToolConfigurationNotifications) {
			if note.Level == "error" {
				errorCount, firstError = errorCount+1, cmp.Or(firstError, note.Message.Text)
			}
		}
	}
	hasRules := len(run.Tool.Driver.Rules) > 0 || slices.ContainsFunc(run.Tool.Extensions, func(c sarifComponent) bool { return len(c.Rules) > 0 })
	var failure *artifacts.Problem
	switch {
	case unsuccessful:
		failure = in.refuse(line, withDetail(tool+" says that it did not finish", firstError), rescan)
	case len(run.ExternalPropertyFileReferences.Results) > 0:
		failure = in.refuse(line, tool+" put results in other files", "have it write them into the report")
	case run.Results == nil:
		failure = in.refuse(line, withDetail(tool+" gave no list of results, so it did not analyse anything", firstError), rescan)
	case errorCount > 0 && !hasRules && len(run.Results) == 0:
		failure = in.refuse(line, withDetail(tool+" logged an error and ran no rule", firstError), rescan)
	case errorCount > 0:
		observed := fmt.Sprintf("%s logged errors (%d)", tool, errorCount)
		scan.Doubts = append(scan.Doubts, in.problem(line, withDetail(observed, firstError), "check that nothing went unscanned"))
	}
	scan.Failure = cmp.Or(scan.Failure, failure)
}

func (in *input) readResults(scan *artifacts.Scan, run *sarifRun, resultLine func() int) {
	overrides := map[string]string{}
	for _, invocation := range run.Invocations {
		for _, override := range invocation.RuleConfigurationOverrides {
			overrides[cmp.Or(override.Descriptor.ID, run.rule(override.Descriptor).ID)] = override.Configuration.Level
		}
	}
	kind := run.kind()
	scan.StyleOnly = scan.StyleOnly && kind == styleLinter && !run.listsSecurityRule()
	scan.Findings = slices.Grow(scan.Findings, len(run.Results))
	for i := range run.Results {
		result, line := &run.Results[i], resultLine()
		if result.BaselineState == "absent" || result.Kind == "pass" || result.Kind == "notApplicable" || result.Kind == "informational" {
			continue
		}
		reference := result.Rule
		reference.ID, reference.Index = cmp.Or(result.RuleID, reference.ID), cmp.Or(reference.Index, result.RuleIndex)
		rule := run.rule(reference)
		id, message := cmp.Or(reference.ID, rule.ID, run.Tool.Driver.Name), firstLine(cmp.Or(result.Message.Text, rule.ShortDescription.Text))
		if kind == styleLinter && !rule.isAboutSecurity(id) && result.Properties.Score == "" {
			continue // A linter's "error" is no security finding.
		}
		scan.StyleOnly = false
		if result.Kind == "review" || result.Kind == "open" {
			scan.Doubts = append(scan.Doubts, in.problem(line, withDetail("the scanner could not decide "+id, message), "review it"))
			continue
		}
		risk := kind.rate(rule, result, cmp.Or(result.Level, overrides[id], rule.DefaultConfiguration.Level))
		disputed := slices.ContainsFunc(result.Suppressions, func(s sarifSuppression) bool { return s.Status != "" && s.Status != "accepted" })
		scan.Findings = append(scan.Findings, artifacts.ScanFinding{Rule: id, Message: message, Subject: run.subject(result),
			At: in.at(line), Risk: risk, Suppressed: len(result.Suppressions) > 0 && !disputed})
	}
}
