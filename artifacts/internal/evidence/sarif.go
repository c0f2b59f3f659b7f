package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

type sarifRun struct {
	Tool struct {
		Driver     sarifComponent
		Extensions []sarifComponent
	}
	Invocations []struct {
		ExecutionSuccessful                                        *bool
		ToolExecutionNotifications, ToolConfigurationNotifications []sarifNotification
		RuleConfigurationOverrides                                 []struct {
			Descriptor    sarifReference
			Configuration struct{ Level string }
		}
	}
	Artifacts                      []struct{ Location struct{ URI string } }
	ExternalPropertyFileReferences struct{ Results []struct{} }
	Results                        []sarifResult
}

type sarifComponent struct {
	Name, GUID string
	Rules      []sarifRule
	byID       map[string]*sarifRule
}

type sarifRule struct {
	ID                   string
	ShortDescription     struct{ Text string }
	DefaultConfiguration struct{ Level string }
	Properties           sarifProperties
}

type sarifProperties struct {
	Score looseText `json:"security-severity"`
	Tags  []string
}

type sarifNotification struct {
	Level   string
	Message struct{ Text string }
}

type sarifReference struct {
	ID            string
	Index         *int
	ToolComponent *struct {
		Name, GUID string
		Index      *int
	}
}

type sarifResult struct {
	RuleID, Kind, Level, BaselineState string
	RuleIndex                          *int
	Rule                               sarifReference
	Message                            struct{ Text string }
	Properties                         sarifProperties
	Suppressions                       []sarifSuppression
	Locations                          []struct {
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI   string
				Index *int
			}
		}
	}
}

type sarifSuppression struct{ Status string }

func isSARIF(top outline) bool {
	if top.array {
		return false
	}
	return strings.Contains(strings.ToLower(top.word("$schema")), "sarif") ||
		top.hasAny("runs") && strings.HasPrefix(top.word("version"), "2.1") ||
		top.opens("runs", "[") && outlineOf(top.values["runs"], 0).opens("tool", "{")
}

func (in *input) readSARIF(top outline) (*Report, error) {
	if version := top.word("version"); top.end >= 0 && version != "" && !strings.HasPrefix(version, "2.") || strings.HasPrefix(version, "2.0") {
		return nil, in.refuse(in.lines("version")(), "SARIF "+firstLine(version)+" is not read", "have the scanner write SARIF 2.1.0")
	}
	var log struct{ Runs []sarifRun }
	if err := in.unmarshal(sarifFormat, top, &log); err != nil {
		return nil, err
	}
	scan := &artifacts.Scan{File: in.file}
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
	grype := strings.Contains(strings.ToLower(run.Tool.Driver.Name), "grype")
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
		if result.Kind == "review" || result.Kind == "open" {
			scan.Doubts = append(scan.Doubts, in.problem(line, withDetail("the scanner could not decide "+id, message), "review it"))
			continue
		}
		level := cmp.Or(result.Level, overrides[id], rule.DefaultConfiguration.Level, "warning")
		risk := cmp.Or(max(rule.Properties.risk(), result.Properties.risk()), levelRisk(level))
		if grype && level == "error" {
			risk = max(risk, artifacts.HighRisk) // Its level follows its own rating, which can be above the score.
		}
		disputed := slices.ContainsFunc(result.Suppressions, func(s sarifSuppression) bool { return s.Status != "" && s.Status != "accepted" })
		scan.Findings = append(scan.Findings, artifacts.ScanFinding{Rule: id, Message: message, Subject: run.subject(result),
			At: in.at(line), Risk: risk, Suppressed: len(result.Suppressions) > 0 && !disputed})
	}
}

func (run *sarifRun) subject(result *sarifResult) string {
	if len(result.Locations) == 0 {
		return ""
	}
	location := result.Locations[0].PhysicalLocation.ArtifactLocation
	if location.URI == "" && within(location.Index, len(run.Artifacts)) {
		return run.Artifacts[*location.Index].Location.URI
	}
	return location.URI
}

func within(index *int, length int) bool { return index != nil && *index >= 0 && *index < length }

// rule finds a rule by its ID, and by index only if that agrees or there is no ID: gosec's indexes are wrong.
func (run *sarifRun) rule(reference sarifReference) *sarifRule {
	component := &run.Tool.Driver
	if wanted := reference.ToolComponent; wanted != nil {
		if within(wanted.Index, len(run.Tool.Extensions)) {
			component = &run.Tool.Extensions[*wanted.Index]
		} else if i := slices.IndexFunc(run.Tool.Extensions, func(c sarifComponent) bool {
			return wanted.GUID != "" && c.GUID == wanted.GUID || wanted.Name != "" && c.Name == wanted.Name
		}); i >= 0 {
			component = &run.Tool.Extensions[i]
		}
	}
	if within(reference.Index, len(component.Rules)) {
		if rule := &component.Rules[*reference.Index]; reference.ID == "" || reference.ID == rule.ID {
			return rule
		}
	}
	rule := cmp.Or(component.find(reference.ID), run.Tool.Driver.find(reference.ID))
	for i := 0; rule == nil && i < len(run.Tool.Extensions); i++ {
		rule = run.Tool.Extensions[i].find(reference.ID)
	}
	if rule == nil {
		return &sarifRule{}
	}
	return rule
}

func (c *sarifComponent) find(id string) *sarifRule {
	if c.byID == nil {
		c.byID = make(map[string]*sarifRule, len(c.Rules))
		for i := range slices.Backward(c.Rules) {
			c.byID[c.Rules[i].ID] = &c.Rules[i]
		}
	}
	// A result's ID may add one part to its rule's, as in CA5350/md5.
	if slash := strings.LastIndexByte(id, '/'); c.byID[id] == nil && slash > 0 {
		return c.byID[id[:slash]]
	}
	return c.byID[id]
}

// risk is the higher of the score and a tag that is exactly a severity.
func (p sarifProperties) risk() artifacts.Risk {
	risk := artifacts.UnknownRisk
	if p.Score != "" {
		score, _ := strconv.ParseFloat(strings.TrimSpace(string(p.Score)), 64)
		switch {
		case score >= 9:
			risk = artifacts.CriticalRisk
		case score >= 7:
			risk = artifacts.HighRisk
		case score >= 4:
			risk = artifacts.MediumRisk
		case score > 0:
			risk = artifacts.LowRisk
		default:
			risk = riskNamed(string(p.Score))
		}
	}
	for _, name := range p.Tags {
		risk = max(risk, riskNamed(name))
	}
	return risk
}

func levelRisk(level string) artifacts.Risk {
	switch strings.ToLower(level) {
	case "error":
		return artifacts.HighRisk
	case "warning":
		return artifacts.MediumRisk
	case "note", "none":
		return artifacts.LowRisk
	}
	return riskNamed(level)
}
