package evidence

import (
	"cmp"

	"github.com/tas-audit/tas-audit/artifacts"
)

// gitLabReport is any of GitLab's security reports: SAST, DAST, secret detection, dependency and container scanning.
type gitLabReport struct {
	Scan struct {
		Status   string
		Messages []struct{ Level, Value string }
	}
	Vulnerabilities []gitLabFinding
}

type gitLabFinding struct {
	ID, Name, Message, Description, Severity string
	Identifiers                              []struct{ Value looseText }
	Location                                 struct {
		File, Image, Path string
		Dependency        struct{ Package struct{ Name string } }
	}
}

// isGitLab tells the report from those of other scanners that have a list of vulnerabilities.
func isGitLab(top outline) bool {
	const ownKeys = "version schema $schema scan vulnerabilities remediations dependency_files"
	return !top.array && top.hasOnly(ownKeys) && (top.opens("scan", "{") || top.hasAny("version") && top.opens("vulnerabilities", "["))
}

func (in *input) readGitLab(top outline) (*Report, error) {
	var report gitLabReport
	if err := in.unmarshal(gitLabFormat, top, &report); err != nil {
		return nil, err
	}
	scan, nextLine := &artifacts.Scan{File: in.file}, in.lines("vulnerabilities/*")
	for _, found := range report.Vulnerabilities {
		rule, where := found.ID, found.Location
		if len(found.Identifiers) > 0 {
			rule = cmp.Or(string(found.Identifiers[0].Value), rule) // The report's own ID changes from scan to scan.
		}
		message := firstLine(cmp.Or(found.Name, found.Message, found.Description))
		scan.Findings = append(scan.Findings, artifacts.ScanFinding{
			Rule: cmp.Or(rule, message, "finding"), Message: message, Subject: cmp.Or(where.Dependency.Package.Name, where.File, where.Image, where.Path),
			At: in.at(nextLine()), Risk: riskNamed(found.Severity),
		})
	}
	fatal := ""
	for _, message := range report.Scan.Messages {
		if message.Level == "fatal" {
			fatal = cmp.Or(fatal, message.Value)
		}
	}
	if status := report.Scan.Status; status != "" && status != "success" {
		scan.Failure = in.refuse(in.lines("scan")(), withDetail("the scan's status is "+firstLine(status), fatal), rescan)
	} else if report.Vulnerabilities == nil {
		scan.Failure = in.refuse(in.line(in.start), "the scan gave no list of vulnerabilities", rescan)
	}
	return &Report{Format: gitLabFormat, Scan: scan}, nil
}
