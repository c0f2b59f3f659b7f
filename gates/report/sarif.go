package report

import (
	"bufio"
	"cmp"
	"fmt"
	"net/url"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
)

// What GitHub code scanning keeps of a run, a result and a rule.
const (
	mostSARIFResults     = 5000
	mostSARIFRelated     = 99
	mostSARIFDescription = 1024
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version,omitempty"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifResult struct {
	RuleID       string          `json:"ruleId"`
	RuleIndex    int             `json:"ruleIndex"`
	Level        string          `json:"level"`
	Message      sarifText       `json:"message"`
	Locations    []sarifLocation `json:"locations"`
	Related      []sarifLocation `json:"relatedLocations,omitempty"`
	Fingerprints struct {
		// GitHub's upload action fills in primaryLocationLineHash, and warns of any value that is not its own.
		Finding string `json:"tasAudit/v1"`
	} `json:"partialFingerprints"`
	BaselineState string             `json:"baselineState,omitempty"`
	Suppressions  []sarifSuppression `json:"suppressions,omitempty"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
	Message *sarifText `json:"message,omitempty"`
}

type sarifSuppression struct {
	Kind          string `json:"kind"`
	Status        string `json:"status"`
	Justification string `json:"justification"`
}

var sarifLevels = [...]string{
	couldNotRun: "error", blocking: "error", warning: "warning", notAudited: "note", toJudge: "note", waived: "note",
}

// In a SARIF message, square brackets make a link and braces a placeholder.
var sarifMarkup = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{sarifMarkup.Replace(Plain(text))} }

func writeSARIF(out *bufio.Writer, audit *gates.Audit, options Options) error {
	run := sarifRun{Invocations: []sarifInvocation{sarifInvocationOf(audit)}, Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "tas-audit", options.Version, []sarifRule{}
	indexes := map[string]int{}
	ruleIndex := func(check *gates.CheckResult) int {
		if _, known := indexes[check.ID]; !known {
			indexes[check.ID] = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRuleOf(check))
		}
		return indexes[check.ID]
	}
	for _, gate := range audit.Gates {
		for n := range gate.Checks {
			ruleIndex(&gate.Checks[n])
		}
	}
	shown, _ := within(entries(audit), mostSARIFResults, "--format json lists them")
	for _, e := range shown {
		run.Results = append(run.Results, sarifResultOf(e, ruleIndex(e.check), options.Prefix))
	}
	return EncodeJSON(out, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifRuleOf(check *gates.CheckResult) sarifRule {
	// A title states what holds, which would read as good news at the head of an alert.
	short := "Expected: " + cmp.Or(check.Title, check.ID)
	doc := cmp.Or(check.Doc, short)
	fitted := func(text string) sarifText { return sarifText{clip(sarifMessage(text).Text, mostSARIFDescription)} }
	return sarifRule{ID: check.ID, Short: fitted(short), Full: fitted(doc), Help: sarifMessage(doc)}
}

func sarifInvocationOf(audit *gates.Audit) sarifInvocation {
	invocation := sarifInvocation{Successful: audit.Status() != gates.Error}
	notify := func(status gates.Status, subject, reason string) {
		if level := map[gates.Status]string{gates.Error: "error", gates.Skip: "note"}[status]; level != "" {
			text := fmt.Sprintf("%s: %s (%s)", subject, label(status), reason)
			invocation.Notifications = append(invocation.Notifications, sarifNotification{level, sarifMessage(text)})
		}
	}
	for _, gate := range audit.Gates {
		notify(gate.Status, gate.Title, gate.Reason)
		for _, check := range gate.Checks {
			notify(check.Status, gate.Title+", "+check.ID, check.Reason)
		}
	}
	return invocation
}

func sarifResultOf(e entry, rule int, prefix string) sarifResult {
	result := sarifResult{RuleID: e.check.ID, RuleIndex: rule, Level: sarifLevels[e.weight],
		Message: sarifMessage(e.message()), Locations: []sarifLocation{sarifLocationOf(prefix, e.File, e.Line)}}
	result.Fingerprints.Finding = prefix + e.Fingerprint
	related, left := cut(e.Related, mostSARIFRelated)
	for n, other := range related {
		location := sarifLocationOf(prefix, other.File, other.Line)
		if location.ID = n + 1; other.Note != "" {
			location.Message = new(sarifMessage(clip(other.Note, mostInField)))
		}
		result.Related = append(result.Related, location)
	}
	if left > 0 {
		result.Message.Text += fmt.Sprintf(" (%d of %d related places are listed)", len(related), len(e.Related))
	}
	if e.New != nil {
		result.BaselineState = map[bool]string{true: "new", false: "unchanged"}[*e.New]
	}
	if e.weight == waived {
		result.Suppressions = []sarifSuppression{{"external", "accepted", Plain(e.Waiver)}}
	}
	return result
}

func sarifLocationOf(prefix, file string, line int) sarifLocation {
	var location sarifLocation
	file, location.Physical.Region.StartLine = anchor(prefix, file, line)
	// A colon in the first segment would make it a scheme.
	location.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: file}).EscapedPath(), ":", "%3A")
	return location
}
