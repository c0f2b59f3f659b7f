package rules

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

func (s *Scope) noScan() Finding {
	return Finding{
		Item: "scan report", Kind: "scan", At: s.ownDocument(artifacts.TestDocument), Observed: "no Security & Compliance Scan Report was found",
		Fix: "put the scanner's output in reports/, or give it with --scan",
	}
}

// securityScans starts the outcome of a check on scans. It parts them from the reports of style linters, and adds what may
// be a scan and was not read.
func (s *Scope) securityScans() (scans []artifacts.Scan, outcome Outcome) {
	var linted []string
	for _, scan := range s.Evidence.Scans {
		if scan.StyleOnly {
			linted = append(linted, scan.File)
		} else {
			scans = append(scans, scan)
		}
	}
	outcome = Outcome{Examined: len(scans), Note: listNote("style linters, not counted: ", linted)}
	switch {
	case len(scans) > 0:
	case len(linted) > 0:
		outcome.Note = ""
		outcome.add(toJudge(aboutFile(artifacts.Problem{
			At: artifacts.Position{File: linted[0], Line: 1}, Observed: "the only scan is that of a style linter, and shows no security rule",
			Fix: "add the report of a security scanner, or judge whether this one will do",
		}, "scan")))
	default:
		outcome.add(s.noScan())
	}
	for _, unread := range s.Evidence.UnreadScans {
		outcome.add(toJudge(aboutFile(unread, "scan")))
	}
	return scans, outcome
}

// ScanPresent demands a scan that finished. A failed one beside it is for a person to judge.
func ScanPresent() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		scans, outcome := s.securityScans()
		finished := slices.ContainsFunc(scans, func(scan artifacts.Scan) bool { return scan.Failure == nil })
		for _, scan := range scans {
			if scan.Failure != nil {
				finding := aboutFile(*scan.Failure, "scan")
				finding.Manual = finished
				outcome.add(finding)
			}
		}
		return outcome
	})
}

// NoHighFindings forbids an open High or Critical finding, a failed scan, and having no scan.
func NoHighFindings() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		scans, outcome := s.securityScans()
		lower := 0
		for _, scan := range scans {
			if scan.Failure != nil {
				outcome.add(aboutFile(*scan.Failure, "scan"))
			}
			for _, found := range scan.Findings {
				if found.Risk == artifacts.LowRisk || found.Risk == artifacts.MediumRisk {
					lower++
				} else {
					outcome.add(aboutScanFinding(found))
				}
			}
			for _, doubt := range scan.Doubts {
				outcome.add(toJudge(aboutFile(doubt, "scan")))
			}
		}
		outcome.Note = notes(countNote("open findings below High: %d", lower), outcome.Note)
		return outcome
	})
}

func aboutScanFinding(found artifacts.ScanFinding) Finding {
	finding := Finding{Item: found.Rule, Kind: "scan finding", At: found.At, Other: found.Subject, Observed: found.Risk.String(), Fix: "fix it, or record the accepted risk as a waiver"}
	if found.Subject != "" {
		finding.Observed += " in " + found.Subject
	}
	if found.Message != "" {
		finding.Observed += ": " + quote(found.Message)
	}
	switch {
	case found.Suppressed:
		finding.Manual, finding.Observed, finding.Fix = true, "suppressed; "+finding.Observed, "judge whether the suppression is justified"
	case found.Doubt != "":
		finding.Manual, finding.Observed = true, finding.Observed+"; "+found.Doubt
		finding.Fix = "judge whether it is fixed; a status that is only “Fixed”, with any remark in another field, lets code decide"
	case found.Risk == artifacts.UnknownRisk:
		finding.Manual, finding.Fix = true, "judge whether it is High or Critical"
	}
	return finding
}
