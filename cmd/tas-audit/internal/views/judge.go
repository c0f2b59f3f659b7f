package views

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/trace"
)

// OpenFindings returns the findings of a check that await a judgement, each once. With no item it returns them all.
func OpenFindings(audit *gates.Audit, check, item string) (open []gates.Finding, err error) {
	all, seen := findingsOf(audit, check), map[[2]string]bool{}
	var named []gates.Finding
	for _, finding := range all {
		named = append(named, about(finding, item)...)
	}
	for _, finding := range named {
		if key := [2]string{finding.Item, finding.Digest}; finding.Open && !seen[key] {
			seen[key], open = true, append(open, finding)
		}
	}
	switch {
	case len(open) > 0:
		return open, nil
	case len(named) == 0:
		return nil, noFinding(audit, check, item, all)
	case named[0].Judgement != nil:
		return nil, fmt.Errorf("%s of %s is judged already, by %s; to judge it again, remove that entry from %s", check, named[0].Item, named[0].Judgement.By, artifacts.JudgementFile)
	case named[0].Severity == gates.Waived:
		return nil, fmt.Errorf("%s of %s is waived; to judge it, remove the waiver", check, named[0].Item)
	}
	return nil, fmt.Errorf("%s of %s is a violation that code decided, and no judgement overturns that; fix it, or waive it in tas.yaml with the digest %q", check, named[0].Item, named[0].Digest)
}

// laterGates run only when an audit names them.
var laterGates = []string{"coding", "testing", "release"}

// WithoutLaterGates keeps a person from signing what a plain audit never listed. It is for the checks that every gate
// has. unseen names the open findings that it takes away, and is nil when there is none.
func WithoutLaterGates(audit *gates.Audit, check string) (rest *gates.Audit, unseen error) {
	if gate, _, _ := strings.Cut(check, "."); gate != "change" && gate != "chain" {
		return audit, nil
	}
	rest = &gates.Audit{Gates: slices.DeleteFunc(slices.Clone(audit.Gates), func(gate gates.GateResult) bool { return slices.Contains(laterGates, gate.Gate) })}
	seen := map[[2]string]bool{}
	for _, finding := range findingsOf(rest, check) {
		seen[[2]string{finding.Item, finding.Digest}] = true
	}
	var names []string
	for _, finding := range findingsOf(audit, check) {
		if key := [2]string{finding.Item, finding.Digest}; finding.Open && !seen[key] {
			seen[key], names = true, append(names, report.Plain(finding.Item))
		}
	}
	if len(names) > 0 {
		unseen = fmt.Errorf("%s lists %s at the Coding, Testing or Release gate; read that with --gate all, then name the item or add --gate here", check, strings.Join(slices.Compact(names), ", "))
	}
	return rest, unseen
}

func findingsOf(audit *gates.Audit, check string) (findings []gates.Finding) {
	for _, gate := range audit.Gates {
		for _, result := range gate.Checks {
			if result.ID == check {
				findings = append(findings, result.Findings...)
			}
		}
	}
	return findings
}

// about returns the finding if it is about the item, or else those that are folded into it and are.
func about(finding gates.Finding, item string) []gates.Finding {
	isOther := func(f gates.Finding) bool { return trace.Canonical(f.Item) != trace.Canonical(item) }
	if item == "" || !isOther(finding) {
		return []gates.Finding{finding}
	}
	return slices.DeleteFunc(slices.Clone(finding.Folded), isOther)
}

func noFinding(audit *gates.Audit, check, item string, others []gates.Finding) error {
	const mostNamed = 10
	var names []string
	for _, finding := range others {
		if finding.Open && len(names) < mostNamed && !slices.Contains(names, finding.Item) {
			names = append(names, finding.Item)
		}
	}
	if len(names) > 0 {
		return fmt.Errorf("%s has no MANUAL finding about %q; it has one about %s", check, item, strings.Join(names, ", "))
	}
	for _, gate := range audit.Gates {
		if gate.Status == gates.Error && strings.HasPrefix(gate.Gate, strings.Split(check, ".")[0]) {
			return fmt.Errorf("%s could not run: %s", check, gate.Reason)
		}
	}
	return fmt.Errorf("%s has no open MANUAL finding, so there is nothing to judge", check)
}

// ShowJudged writes the text that a person signs.
func ShowJudged(out io.Writer, findings []gates.Finding) {
	for _, finding := range findings {
		fmt.Fprintln(out, report.Plain(finding.Item+": "+finding.Observed))
		header := ""
		for _, passage := range finding.Passages {
			when := ""
			if passage.Earlier {
				when = ", at the base"
			}
			fmt.Fprintf(out, "  %s%s\n", report.Plain(artifacts.Position{File: passage.File, Line: passage.Line}.String()), when)
			text := passage.Text
			if passage.Header != header && passage.Header != "" {
				text = passage.Header + "\n" + text
			}
			header = passage.Header
			for line := range strings.SplitSeq(text, "\n") {
				fmt.Fprintln(out, strings.TrimRight("    "+report.Plain(line), " "))
			}
		}
	}
}

// WriteJudgements writes an entry of tas-judgements.yaml for each finding.
func WriteJudgements(w io.Writer, check string, findings []gates.Finding, answer gates.Judgement) error {
	out := bufio.NewWriter(w)
	for _, finding := range findings {
		entry := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
		for _, text := range []string{
			"check", check, "item", finding.Item, "verdict", answer.Verdict, "by", answer.By, "date", answer.Date, "reason", answer.Reason, "digest", finding.Digest,
		} {
			node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\uFFFD")}
			if text == finding.Digest || strings.Contains(text, "\n") {
				node.Style = yaml.DoubleQuotedStyle
			}
			entry.Content = append(entry.Content, node)
		}
		line, err := yaml.Marshal([]*yaml.Node{entry})
		if err != nil {
			return err
		}
		out.WriteString(string(line))
	}
	return out.Flush()
}
