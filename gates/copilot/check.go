// Package copilot audits Copilot Studio agents: CIRCE's coverage metrics and FlightCheck's checks of local files.
package copilot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/rules"
)

// FlightCheck's roles.
const (
	maker              = "ESS Maker / Agent Developer"
	entraAdmin         = "Entra Admin"
	microsoft365Admin  = "Microsoft 365 Admin"
	powerPlatformAdmin = "Power Platform Admin"
	workdayAdmin       = "Workday Admin"
	serviceNowAdmin    = "ServiceNow Admin"
	sapAdmin           = "SAP Admin"
)

// priority is FlightCheck's. Only its checkpoints have one.
type priority int

const (
	noPriority priority = iota
	critical
	high
	medium
)

func (p priority) String() string { return [...]string{"", "Critical", "High", "Medium"}[p] }

// check is a row of this package's tables.
type check struct {
	gates.Check
	priority priority
	// roles default to the maker.
	roles []string
	// needsAgent is set when the check means nothing for files outside an agent folder.
	needsAgent bool
	rule       func(*subject) outcome
}

// outcome is a rule's result. failed marks FlightCheck's Failed, which rules out readiness where a Warning does not.
type outcome struct {
	rules.Outcome
	failed bool
}

// Checks returns every check, those of the ess profile included.
func Checks() []gates.Check {
	var all []gates.Check
	for _, check := range checksFor(true) {
		all = append(all, check.Check)
	}
	return all
}

func checksFor(ess bool) []check {
	checks := slices.Concat(validityChecks(), coverageChecks(), localChecks(), topicChecks())
	if ess {
		checks = slices.Concat(checks, requiredTopicChecks(), vendorChecks(), publishingChecks())
	}
	checks = append(checks, tenantChecks()...)
	for n := range checks {
		checks[n].label()
	}
	return checks
}

// label puts what the shared result has no field for where every format shows it.
func (c *check) label() {
	if c.roles == nil {
		c.roles = []string{maker}
	}
	c.Owner = listOf(c.roles)
	if c.priority != noPriority {
		c.Title = fmt.Sprintf("%s (%s): %s", c.ID, c.priority, c.Title)
	}
}

func (c check) run(s *subject) outcome {
	if c.needsAgent && s.Loose {
		return skipped("no agent folder")
	}
	if s.Layout == mcs.UnknownLayout && c.ID != agentFolderCheckID {
		return skipped(unknownLayout)
	}
	return c.rule(s)
}

func skipped(reason string) outcome { return outcome{Outcome: rules.Outcome{Skip: reason}} }

func examined(n int) outcome { return outcome{Outcome: rules.Outcome{Examined: n}} }

// examinedOr gives the reason for a skip when there is nothing to examine.
func examinedOr(n int, reason string) outcome {
	if n == 0 {
		return skipped(reason)
	}
	return examined(n)
}

// warn adds a finding. Its file goes into the fingerprint, because agents share the names of their stock topics.
func (o *outcome) warn(finding rules.Finding) {
	finding.Other = cmp.Or(finding.Other, finding.At.File)
	o.Findings = append(o.Findings, finding)
}

func (o *outcome) fail(finding rules.Finding) {
	o.warn(finding)
	o.failed = true
}

func about(file *mcs.File, kind string, line int, observed, fix string) rules.Finding {
	return rules.Finding{Item: file.Name, Kind: kind, At: artifacts.Position{File: file.Path, Line: line}, Observed: observed, Fix: fix}
}
