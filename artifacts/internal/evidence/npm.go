package evidence

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// npmEntry is a vulnerable package (npm 7 and later) or an advisory.
type npmEntry struct {
	Severity string     `json:"severity"`
	Title    string     `json:"title"`
	URL      string     `json:"url"`
	Module   string     `json:"module_name"`
	Via      []npmCause `json:"via"`
}

// npmCause is an advisory, or the name of the dependency that brings one in.
type npmCause struct {
	advisory   npmEntry
	dependency string
}

func (c *npmCause) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.dependency)
	}
	return json.Unmarshal(data, &c.advisory)
}

func isNPM(top outline) bool {
	if top.array {
		return false
	}
	if top.opens("error", "{") {
		failure := outlineOf(top.values["error"], 0)
		code := failure.word("code")
		if failure.hasAny("summary") || strings.HasPrefix(code, "E") && code == strings.ToUpper(code) {
			return true
		}
	}
	return top.hasAny("auditReportVersion") || top.opens("advisories", "{") && top.hasAny("actions", "metadata", "muted")
}

func (in *input) readNPM(top outline) (*Report, error) {
	var audit struct {
		Message                     string
		Error                       *struct{ Code, Summary, Message looseText }
		Vulnerabilities, Advisories map[string]npmEntry
		Metadata                    struct{ Vulnerabilities struct{ High, Critical int } }
	}
	if err := in.unmarshal(npmFormat, top, &audit); err != nil {
		return nil, err
	}
	key, entries := "vulnerabilities", audit.Vulnerabilities
	if entries == nil {
		key, entries = "advisories", audit.Advisories
	}
	lines := make(map[string]int, len(entries))
	for _, m := range in.members(key + "/*") {
		lines[strings.ReplaceAll(m.key, `\/`, "/")] = in.line(m.offset)
	}
	scan, serious := &artifacts.Scan{File: in.file}, 0
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		finding := entries[name].finding(name)
		finding.At = in.at(max(lines[name], 1))
		scan.Findings = append(scan.Findings, finding)
		if finding.Risk >= artifacts.HighRisk {
			serious++
		}
	}
	// npm 6 counts dependency paths in its summary, so there only a lack of any such finding is a contradiction.
	switch claimed := audit.Metadata.Vulnerabilities.High + audit.Metadata.Vulnerabilities.Critical; {
	case audit.Error != nil:
		detail := tag(string(audit.Error.Code), cmp.Or(string(audit.Error.Summary), string(audit.Error.Message), audit.Message))
		scan.Failure = in.refuse(in.lines("error")(), withDetail("npm audit failed", detail), rescan)
	case entries == nil:
		scan.Failure = in.refuse(in.line(in.start), "npm audit gave no list of vulnerabilities", rescan)
	case claimed > serious && (serious == 0 || key == "vulnerabilities"):
		observed := fmt.Sprintf("the summary counts %d High or Critical but the report lists %d", claimed, serious)
		scan.Failure = in.refuse(in.lines("metadata")(), observed, "scan again, and keep the whole report")
	}
	return &Report{Format: npmFormat, Scan: scan}, nil
}

// finding names a package after its worst advisory, or after itself if it only depends on vulnerable ones.
func (e npmEntry) finding(name string) artifacts.ScanFinding {
	finding := artifacts.ScanFinding{Rule: name, Subject: cmp.Or(e.Module, name), Risk: riskNamed(e.Severity)}
	worst := e
	var dependencies []string
	for _, cause := range e.Via {
		if cause.dependency != "" {
			dependencies = append(dependencies, cause.dependency)
		} else if worst.Title == "" || riskNamed(cause.advisory.Severity) > riskNamed(worst.Severity) {
			worst = cause.advisory
		}
	}
	if worst.URL != "" {
		finding.Rule = path.Base(worst.URL)
	}
	finding.Risk, finding.Message = max(finding.Risk, riskNamed(worst.Severity)), firstLine(worst.Title)
	if finding.Message == "" && len(dependencies) > 0 {
		finding.Message = firstLine("depends on vulnerable " + strings.Join(dependencies, ", "))
	}
	return finding
}
