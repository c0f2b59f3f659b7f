package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

type cucumberFeature struct {
	Name     string      `json:"name"`
	URI      string      `json:"uri"`
	Tags     []looseText `json:"tags"`
	Elements []struct {
		Name   string         `json:"name"`
		Type   string         `json:"type"`
		Status string         `json:"status"` // only Behave gives one
		Tags   []looseText    `json:"tags"`
		Before []cucumberStep `json:"before"`
		Steps  []cucumberStep `json:"steps"`
		After  []cucumberStep `json:"after"`
	} `json:"elements"`
}

type cucumberStep struct {
	Name   string         `json:"name"`
	Hidden bool           `json:"hidden"`
	Before []cucumberStep `json:"before"`
	After  []cucumberStep `json:"after"`
	Result struct {
		Status string    `json:"status"`
		Error  looseText `json:"error_message"`
	} `json:"result"`
}

func isCucumber(top outline) bool {
	return top.array && (top.hasAny("keyword") && top.hasAny("uri", "elements") ||
		top.hasAny("elements") && (top.hasAny("uri") || top.end < 0 || strings.Contains(top.values["elements"], `"steps"`)))
}

func (in *input) readCucumber(top outline) (*Report, error) {
	var features []cucumberFeature
	if err := in.unmarshal(cucumberFormat, top, &features); err != nil {
		return nil, err
	}
	report, nextLine := &Report{Format: cucumberFormat}, in.lines("*/elements/*")
	for _, feature := range features {
		// A background is an element of its own, whose result belongs to the scenario after it.
		test := Test{}
		for _, element := range feature.Elements {
			test.Line = nextLine()
			ran := slices.ContainsFunc(element.Steps, func(step cucumberStep) bool { return !step.Hidden && step.Result.Status != "" })
			addSteps(&test, element.Before)
			if ran || element.Type != "background" && element.Type != "scenario_outline" {
				addSteps(&test, element.Steps)
			}
			addSteps(&test, element.After)
			if element.Type == "background" || element.Type == "scenario_outline" && !ran {
				continue
			}
			if element.Status != "" {
				test.Outcome = max(test.Outcome, stepOutcome(element.Status))
			}
			if !ran && test.Outcome < artifacts.Skipped {
				test.Outcome, test.Message = artifacts.Skipped, "no step ran"
			}
			test.Name, test.Suite, test.File = element.Name, cmp.Or(feature.Name, feature.URI), feature.URI
			for _, name := range slices.Concat(feature.Tags, element.Tags) {
				if !slices.Contains(test.Tags, string(name)) {
					test.Tags = append(test.Tags, string(name))
				}
			}
			report.Tests, test = append(report.Tests, test), Test{}
		}
		if test.Outcome == artifacts.Failed {
			observed := "the background of " + cmp.Or(feature.Name, feature.URI, "a feature") + " failed"
			report.Faults = append(report.Faults, in.problem(test.Line, withDetail(observed, test.Message), rerun))
		}
	}
	return report, nil
}

// addSteps worsens a scenario's outcome by its steps or hooks, since it has no status of its own.
func addSteps(test *Test, steps []cucumberStep) {
	for _, step := range steps {
		addSteps(test, step.Before)
		if outcome := stepOutcome(step.Result.Status); outcome > test.Outcome {
			test.Outcome = outcome
			if outcome != artifacts.Passed {
				test.Message = cmp.Or(firstLine(string(step.Result.Error)), withDetail(tag(step.Result.Status, "step"), step.Name))
			}
		}
		addSteps(test, step.After)
	}
}

func stepOutcome(status string) artifacts.Outcome {
	switch strings.ToLower(status) {
	case "passed":
		return artifacts.Passed
	case "skipped", "untested", "":
		return artifacts.Skipped
	}
	return artifacts.Failed
}
