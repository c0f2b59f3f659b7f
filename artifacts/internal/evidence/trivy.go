package evidence

import (
	"cmp"
	"path"

	"github.com/tas-audit/tas-audit/artifacts"
)

type trivyResult struct {
	Target                                                string
	Vulnerabilities, Misconfigurations, Secrets, Licenses []trivyFinding
	ExperimentalModifiedFindings                          []struct {
		Status  string
		Finding trivyFinding
	}
}

type trivyFinding struct {
	VulnerabilityID, ID, RuleID, Name     string
	PkgName, FilePath                     string
	Title, Message, Description, Category string
	Severity                              string
	Status                                looseText
}

// trivyResource is an object of a Kubernetes cluster.
type trivyResource struct {
	Namespace, Kind, Name, Error string
	Results                      []trivyResult
}

func isTrivy(top outline) bool {
	if top.array {
		return top.hasAny("Target") && top.hasOnly("Target Class Type Packages Vulnerabilities MisconfSummary Misconfigurations Secrets Licenses")
	}
	return top.hasAny("SchemaVersion") && (len(top.values) == 1 || top.hasAny("ArtifactName", "ArtifactType", "Results", "Trivy", "ReportID") ||
		top.end < 0 && top.hasAny("CreatedAt")) ||
		top.hasAny("ClusterName") && top.hasOnly("SchemaVersion ClusterName Resources Findings Vulnerabilities Misconfigurations")
}

func (in *input) readTrivy(top outline) (*Report, error) {
	var report struct {
		Results                                                 []trivyResult
		Resources, Findings, Vulnerabilities, Misconfigurations []trivyResource
	}
	var into any = &report
	resultsPath := "Results/*/"
	if top.array {
		into, resultsPath = &report.Results, "*/"
	}
	if err := in.unmarshal(trivyFormat, top, into); err != nil {
		return nil, err
	}
	scan := &artifacts.Scan{File: in.file}
	in.trivyReader(scan, resultsPath)(report.Results, "")
	for _, list := range []struct {
		key       string
		resources []trivyResource
	}{{"Resources", report.Resources}, {"Findings", report.Findings}, {"Vulnerabilities", report.Vulnerabilities}, {"Misconfigurations", report.Misconfigurations}} {
		read, nextLine := in.trivyReader(scan, list.key+"/*/Results/*/"), in.lines(list.key+"/*")
		for _, resource := range list.resources {
			name, line := path.Join(resource.Namespace, resource.Kind, resource.Name), nextLine()
			read(resource.Results, name)
			if resource.Error != "" {
				scan.Failure = cmp.Or(scan.Failure, in.refuse(line, withDetail("Trivy could not scan "+name, resource.Error), rescan))
			}
		}
	}
	return &Report{Format: trivyFormat, Scan: scan}, nil
}

// trivyReader gives a function that adds the findings of the results at a path, which must be passed in order.
func (in *input) trivyReader(scan *artifacts.Scan, resultsPath string) func(results []trivyResult, resource string) {
	vulnerability, misconfiguration := in.lines(resultsPath+"Vulnerabilities/*"), in.lines(resultsPath+"Misconfigurations/*")
	secret, license := in.lines(resultsPath+"Secrets/*"), in.lines(resultsPath+"Licenses/*")
	modified := in.lines(resultsPath + "ExperimentalModifiedFindings/*")
	return func(results []trivyResult, resource string) {
		for _, result := range results {
			add := func(f trivyFinding, line int, suppressed bool) {
				scan.Findings = append(scan.Findings, artifacts.ScanFinding{
					Rule: cmp.Or(f.VulnerabilityID, f.ID, f.RuleID, f.Name), Message: firstLine(cmp.Or(f.Title, f.Message, f.Description, f.Category)),
					Subject: cmp.Or(f.PkgName, f.FilePath, resource, result.Target), At: in.at(line), Risk: riskNamed(f.Severity), Suppressed: suppressed,
				})
			}
			for _, f := range result.Vulnerabilities {
				add(f, vulnerability(), false) // Its status "fixed" means only that a fix exists.
			}
			for _, f := range result.Misconfigurations {
				if line := misconfiguration(); f.Status != "PASS" {
					add(f, line, f.Status == "EXCEPTION")
				}
			}
			for _, f := range result.Secrets {
				add(f, secret(), false)
			}
			for _, f := range result.Licenses {
				add(f, license(), false)
			}
			for _, m := range result.ExperimentalModifiedFindings {
				add(m.Finding, modified(), true)
			}
		}
	}
}
