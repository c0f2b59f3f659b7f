package project_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

func TestTheConstantsAreTheFirstKindsOfTAS(t *testing.T) {
	table, err := kinds.Compile(schema.TAS())
	if err != nil {
		t.Fatal(err)
	}
	for kind, name := range map[artifacts.Kind]string{
		artifacts.BO: "BO", artifacts.BR: "BR", artifacts.BRU: "BRU", artifacts.Actor: "AT", artifacts.Entity: "E", artifacts.Flow: "BF",
		artifacts.Constraint: "CA", artifacts.Stakeholder: "Stakeholder", artifacts.PG: "PG", artifacts.Persona: "Persona",
		artifacts.Module: "Module", artifacts.FR: "FR", artifacts.NFR: "NFR", artifacts.Screen: "SCR", artifacts.SADModule: "SAD Module",
		artifacts.Component: "Component", artifacts.IC: "IC", artifacts.SEC: "SEC", artifacts.Trigger: "Trigger", artifacts.ADR: "ADR",
		artifacts.Feature: "Feature", artifacts.AC: "AC", artifacts.TC: "TC", artifacts.SystemContext: "System Context",
		artifacts.DataClassification: "Data Classification", artifacts.NFRStrategies: "NFR Strategies",
	} {
		if got := table.Of(kind).Name; got != name || kind.String() != name {
			t.Errorf("kind %d is %q and %q, not %q", kind, got, kind, name)
		}
	}
}

const hazards = `audit:
  kinds:
    Hazard: {in: brd, prefixes: [HZ], headings: [what can go wrong]}
    Safeguard: {in: prd, prefixes: [SG]}
  rules:
    - {id: hazard-prevented, gate: prd, every: Hazard, covered_by: Safeguard}
    - {id: safeguard-needed, gate: prd, every: Safeguard, traces_to: Hazard}
`

func TestASchemaEntryAloneAddsAKindWithALinkAndACheck(t *testing.T) {
	read := load(t, map[string]string{
		"tas.yaml": hazards,
		"brd.md":   "# BRD\n## What can go wrong\n| ID | Text |\n|---|---|\n| HZ-1 | A saw kicks back |\n| HZ-2 | A cable frays |\n| HZ-3 | A ladder slips |\n",
		"prd.md": "---\nartifact-status: approved\n---\n# PRD\n## Safeguards\n### SG-1 A guard is fitted\n- **Hazard:** HZ-1\n### SG-2 Cables are tested\n" +
			"## Traceability\n| Hazard | Safeguard |\n|---|---|\n| HZ-2 | SG-2 |\n",
	}, project.Options{})
	audit, err := gates.Run(read, gates.Options{Gates: []*gates.Gate{gates.Of(artifacts.PRD)}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, check := range audit.Gates[0].Checks {
		if strings.HasPrefix(check.ID, "house.") {
			got = append(got, fmt.Sprintf("%s: %s of %d", check.ID, check.Status, check.Examined))
			for _, f := range check.Findings {
				got = append(got, fmt.Sprintf("%s %s @ %s:%d: %s", f.Kind, f.Item, f.File, f.Line, f.Observed))
			}
		}
	}
	want := []string{"house.hazard-prevented: fail of 3", "Hazard HZ-3 @ brd.md:7: no Safeguard traces to it", "house.safeguard-needed: pass of 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestASchemaWithAMistakeIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*schema.Schema){
		`no kind "Danger"`:   func(s *schema.Schema) { s.Kinds[1].Links[0].To = "Danger" },
		`no artifact "wiki"`: func(s *schema.Schema) { s.Kinds[0].Home = "wiki" },
		`has no key "aims"`:  func(s *schema.Schema) { s.Kinds[0].Word = "aims" },
		"at most 63 kinds":   func(s *schema.Schema) { s.Kinds = slices.Repeat(s.Kinds, 3) },
		"headings of their own": func(s *schema.Schema) {
			s.Kinds = append(s.Kinds, slices.Repeat([]schema.Kind{{Name: "Own", Home: "brd"}}, 33)...)
		},
	} {
		declared := schema.TAS()
		spoil(&declared)
		if _, err := kinds.Compile(declared); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestNoValueMakesTheModelPanic(t *testing.T) {
	for n := range 256 {
		kind := artifacts.Kind(n)
		names := fmt.Sprint(kind.String(), kind.Home().String(), artifacts.Artifact(n).Key(), artifacts.Artifact(n).String(),
			artifacts.Status(n).String(), artifacts.Via(n).String(), artifacts.Why(n).String())
		if verb := artifacts.Relation(kind, artifacts.BO) + artifacts.Relation(artifacts.SystemContext, kind); names == "" || (verb != "") != (kind == artifacts.BR) {
			t.Errorf("%d has the names %q and the verb %q", n, names, verb)
		}
	}
	if _, err := project.Load(nil, project.Options{}); err == nil {
		t.Error("no file system gave no error")
	}
}
