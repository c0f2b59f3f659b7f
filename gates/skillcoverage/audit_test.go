package skillcoverage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates"
)

const shipSkill = "---\nname: ship\n---\nAlways run `make test`\nbefore you tag.\n"

// scenario is a sound audit, but for the fields that are set.
type scenario struct {
	skill, top, constraint, labels string
	runs                           []string
	minimum                        *float64
	strict                         bool
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func call(tool, argument, value, result string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":%q,"input":{%q:%s}}]}}
{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":%s,"is_error":%t}]}}
`, tool, argument, quoted(value), quoted(result), strings.HasPrefix(result, "error"))
}

func bash(command string) string { return call("Bash", "command", command, "ok") }

func says(who, text string) string {
	return fmt.Sprintf(`{"type":%q,"message":{"content":%s}}`+"\n", who, quoted(text))
}

const end = `{"type":"result","subtype":"success"}` + "\n"

var load = call("Skill", "skill", "ship", "Launching")

func memoryFile(name, text string) skillruns.File {
	return skillruns.File{FS: fstest.MapFS{name: {Data: []byte(text)}}, Name: name, Path: name}
}

func readSkill(text string) (*skillruns.Skill, error) {
	return skillruns.ReadSkill(skillruns.File{FS: memoryFile("SKILL.md", text).FS, Name: ".", Path: "ship"}, "ship")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s scenario) audit() (gates.GateResult, inventory) {
	input := Input{Skill: must(readSkill(cmp.Or(s.skill, shipSkill))), MinCoverage: s.minimum, Strict: s.strict}
	input.Constraints = must(skillruns.ReadConstraints(memoryFile("c.yaml", "version: 1\n"+s.top+
		"\nconstraints:\n- {id: test, quote: 'run `make test` before you tag', "+cmp.Or(s.constraint, "kept: [{call: make test}], broken: [{call: skip}]")+"}")))
	if s.runs == nil {
		s.runs = []string{load + bash("make test") + end}
	}
	var files []skillruns.File
	for n, run := range s.runs {
		files = append(files, memoryFile(fmt.Sprintf("%d/run", n), run))
	}
	input.Runs = must(skillruns.ReadRuns(files))
	if s.labels != "" {
		input.Labels = must(skillruns.ReadLabels(memoryFile("l.csv", "constraint,run,label\n"+s.labels)))
	}
	audit := Audit(input)
	return audit.Gates[0], audit.Inventory.(inventory)
}

func TestEveryCheckHolds(t *testing.T) {
	gate, _ := scenario{labels: "test,run,kept", minimum: new(100.0), strict: true}.audit()
	for _, check := range gate.Checks {
		if check.Status != gates.Pass {
			t.Errorf("%s is %s: %+v", check.ID, check.Status, check.Findings)
		}
	}
	if gate.Status != gates.Pass || len(gate.Checks) != len(Checks()) {
		t.Errorf("the gate is %s, with %d checks", gate.Status, len(gate.Checks))
	}
}

func TestEveryCheckFails(t *testing.T) {
	good, idle, cut := load+bash("make test")+end, load+end, load+bash("make test")
	failed := map[string]bool{}
	for _, c := range []struct {
		check string
		given scenario
		want  string
	}{
		{"constraint-covered", scenario{runs: []string{idle}}, "warn ship/SKILL.md:4 applies at 0/run:1, with no evidence"},
		{"constraint-covered", scenario{runs: []string{idle}, strict: true}, "fail"},
		{"constraint-covered", scenario{constraint: "when: [{user: tag}], kept: [{call: make}]"}, "warn ship/SKILL.md:4 no run shows its condition"},
		{"constraint-covered", scenario{constraint: "kept: []"}, "warn ship/SKILL.md:4 it has no matcher"},
		{"min-coverage", scenario{runs: []string{idle}, minimum: new(1.0)}, "fail ship/SKILL.md:0 0 of 1 covered"},
		{"min-coverage", scenario{runs: []string{idle, cut}, minimum: new(1.0)}, "fail"},
		{"min-coverage", scenario{skill: "Reworded.", minimum: new(1.0)}, "error"},
		{"min-coverage", scenario{runs: []string{cut}}, "error"},
		{"rule-has-constraint", scenario{skill: shipSkill + "Never sign it.\n"}, "manual ship/SKILL.md:6 no constraint quotes it"},
		{"quote-in-skill", scenario{skill: "Run `make lint` before you tag."}, "warn c.yaml:4 “run `make test`"},
		{"run-loads-skill", scenario{runs: []string{bash("make test") + end}}, "warn 0/run:0 never loads ship"},
		{"label-has-subject", scenario{labels: "other,run,kept"}, "warn l.csv:2 no constraint has this id"},
		{"label-has-subject", scenario{labels: "test,un,kept"}, "warn l.csv:2 no run"},
		{"label-has-subject", scenario{labels: "test,run,kept", runs: []string{good, good}}, "warn l.csv:2 the paths of 2 runs"},
		{"label-has-subject", scenario{labels: "test,1/run,kept", runs: []string{good, cut}}, "warn l.csv:2 1/run is cut off"},
		{"label-has-subject", scenario{labels: "test,run,kept\ntest,0/run,kept"}, "warn l.csv:3 line 2 has labelled"},
		{"constraint-kept", scenario{runs: []string{good, load + bash("make test") + bash("skip") + end}}, "warn 1/run:5 broken by Bash: skip"},
		{"constraint-kept", scenario{constraint: "kept: [{call: make}]"}, "skip"},
		{"run-complete", scenario{runs: []string{good, cut}}, "warn 1/run:3 cut off"},
		{"run-complete", scenario{runs: []string{"noise\n" + good}}, "warn 0/run:1 skipped 1 line"},
		{"constraints-audited", scenario{top: "draft: true"}, "warn c.yaml:2 still a draft"},
		{"labels-agree", scenario{labels: "test,run,uncovered"}, "manual l.csv:2 labelled uncovered; the matchers say kept at 0/run:3"},
		{"labels-agree", scenario{labels: "test,run,covered", runs: []string{idle}}, "manual l.csv:2 labelled covered in 0/run; the matchers say no-evidence"},
	} {
		gate, _ := c.given.audit()
		for _, check := range gate.Checks {
			if check.ID != "skill."+c.check {
				continue
			}
			got := string(check.Status)
			for _, finding := range check.Findings {
				got += fmt.Sprintf(" %s:%d %s", finding.File, finding.Line, finding.Observed)
				failed[check.ID] = true
			}
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("%s: got %q, want %q", check.ID, got, c.want)
			}
		}
	}
	for _, check := range Checks() {
		if !failed[check.ID] || check.Doc == "" || check.Fails == "" || check.Holds == "" || check.Owner == "" {
			t.Errorf("%s lacks a failing case, an owner or its documentation", check.ID)
		}
	}
}

func TestVerdicts(t *testing.T) {
	const order = "kept: [{call: git tag, after: {call: make test}}], broken: [{call: git tag, not_after: {call: make test}}]"
	for _, c := range []struct{ name, top, constraint, run, want string }{
		{"in order", "", order, load + bash("make test") + bash("git tag"), "kept 5"},
		{"out of order", "", order, load + bash("git tag") + bash("make test"), "broken 3"},
		{"in order in one call", "", order, load + bash("make test && git tag"), "kept 3"},
		{"out of order in one call", "", order, load + bash("git tag; make test"), "broken 3"},
		{"the earlier step precedes the load", "", order, bash("make test") + load + bash("git tag"), "kept 5"},
		{"evidence precedes the load", "", "", bash("make test") + load, "no-evidence"},
		{"the condition precedes the load", "", "when: [{user: tag}], kept: [{call: make}]", says("user", "tag it") + load + bash("make"), "kept 4"},
		{"the agent is not the user", "", "when: [{user: tag}], kept: [{call: make}]", load + says("assistant", "tag it") + bash("make"), "not-applicable"},
		{"a claim is not a call", "", "", load + says("assistant", "I ran make test"), "no-evidence"},
		{"a message", "", "kept: [{agent: ^I ran}]", load + says("assistant", "So.\nI ran it"), "kept 3"},
		{"a plan is not a call", "", "", load + call("TodoWrite", "todo", "make test", "ok"), "no-evidence"},
		{"a plan that is asked for", "", "kept: [{tool: TodoWrite, call: make}]", load + call("TodoWrite", "todo", "make test", "ok"), "kept 3"},
		{"part of a tool's name", "", "kept: [{tool: Bas}]", load + bash("make"), "no-evidence"},
		{"a result cites its own line", "", "kept: [{result: ok}]", load + bash("make"), "kept 4"},
		{"another call's result", "", "kept: [{call: make, result: fine}]", load + bash("make") + call("Bash", "command", "ls", "fine"), "no-evidence"},
		{"a failed call", "", "kept: [{call: make, failed: false}]", load + call("Bash", "command", "make", "error"), "no-evidence"},
		{"a failed load", "", "", call("Skill", "skill", "ship", "error") + bash("make test"), "not-applicable"},
		{"a loaded matcher", "loaded: [{user: ^/ship}]", "", says("user", "/ship") + bash("make test"), "kept 2"},
		{"the skill read aloud", "", "kept: [{result: make test}, {tool: Read}]", load + call("Read", "file_path", "ship/SKILL.md", shipSkill), "no-evidence"},
	} {
		_, measured := scenario{top: c.top, constraint: c.constraint, runs: []string{c.run + end}}.audit()
		result := measured.Constraints[0]
		got := string(result.Verdict)
		if result.Covered {
			got += fmt.Sprint(" ", result.Runs[0].Evidence.Line)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestZeroIsGivenOnlyWhenTheMatchersCouldSee(t *testing.T) {
	const given = "loaded: [{user: ship}]"
	talk := says("user", "ship") + says("assistant", `{"keystrokes": "make test"}`) + end
	for _, c := range []struct {
		given scenario
		want  string
	}{
		{scenario{runs: []string{load + end}}, "0%"},
		{scenario{runs: []string{bash("make test") + end}}, "no complete run loads the skill"},
		{scenario{constraint: "kept: []"}, "no matcher, or a stale quote, in 1 of 1"},
		{scenario{top: given, runs: []string{talk}}, "no tool calls in 0/run"},
		{scenario{top: given, runs: []string{talk}, constraint: "kept: [{agent: lint}]"}, "0%"},
		{scenario{top: given, runs: []string{talk}, constraint: "kept: [{agent: make test}]"}, "100%"},
		{scenario{top: given, runs: []string{talk, load + bash("make test") + end}}, "100%"},
	} {
		gate, measured := c.given.audit()
		got := measured.Withheld
		if measured.Percent != nil {
			got = fmt.Sprintf("%g%%", *measured.Percent)
		}
		if !strings.HasPrefix(got, c.want) || gate.Status == gates.Error || !strings.Contains(fmt.Sprint(gate.Notes), measured.Withheld) {
			t.Errorf("got %q (%s, %q), want %q", got, gate.Status, gate.Notes, c.want)
		}
	}
}

func TestOnlyTheAddedLinesOfAPatchAreEvidence(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: ci.sh\n@@ skip\n skip\n-skip\n+make test\n*** End Patch"
	for run, want := range map[string]verdict{
		call("apply_patch", "input", patch, "ok"):             kept,
		bash("apply_patch <<'EOF'\n" + patch + "\nEOF"):       kept,
		bash("apply_patch <<'EOF'\n" + patch + "\nEOF\nskip"): broken,
	} {
		_, measured := scenario{constraint: "kept: [{call: ^make test}], broken: [{call: skip}]", runs: []string{load + run + end}}.audit()
		if got := measured.Constraints[0].Verdict; got != want {
			t.Errorf("%s: got %s, want %s", run, got, want)
		}
	}
}

func TestLabelsSavedWithSemicolons(t *testing.T) {
	labels := must(skillruns.ReadLabels(memoryFile("l.csv", "\ufeffconstraint;run;label;note\r\ntest;a,b.jsonl;kept;0,5\r\n")))
	if len(labels) != 1 || labels[0].Run != "a,b.jsonl" || !labels[0].Covered {
		t.Errorf("got %+v", labels)
	}
}

func TestKappa(t *testing.T) {
	for want, counts := range map[string][4]int{"0.400": {20, 5, 10, 15}, "1.000": {3, 0, 0, 1}, "-1.000": {0, 2, 2, 0}, "0.000": {1, 1, 0, 0}, "undefined": {4, 0, 0, 0}} {
		var a agreement
		for cell, n := range counts {
			for range n {
				a.add(cell < 2, cell%2 == 0)
			}
		}
		a.Kappa = a.kappa()
		if got := a.table().Rows[0][5]; got != want {
			t.Errorf("%v: got %s, want %s", counts, got, want)
		}
	}
}

// FuzzDraftLoads holds that any skill's draft loads as it is, quotes the skill, and is not covered by the skill's own text.
func FuzzDraftLoads(f *testing.F) {
	f.Add(shipSkill)
	f.Add("Always run `a\bc`.")
	f.Add("> Never use `a: 'b'` or\n> ##[error] \x1b[0m.\n\n| A | B |\n|-|-|\n| Use `f(<x>)` | must: # |\n\nYou must:\n- null\n- `[`\n")
	f.Fuzz(func(t *testing.T, text string) {
		skill, err := readSkill(text)
		if err != nil {
			return
		}
		yaml, err := Draft(skill)
		if err != nil {
			return
		}
		constraints, err := skillruns.ReadConstraints(memoryFile("c.yaml", yaml))
		if err != nil || strings.Contains(yaml, "##") || strings.Contains(yaml, "\x1b") {
			t.Fatalf("%v in\n%s", err, yaml)
		}
		run := load + says("user", "Base directory for this skill: /ship\n"+text) + call("Bash", "command", "cat ship/SKILL.md", text) + end
		audit := Audit(Input{Skill: skill, Constraints: constraints, Runs: must(skillruns.ReadRuns([]skillruns.File{memoryFile("r", run)}))})
		for _, result := range audit.Inventory.(inventory).Constraints {
			if result.Verdict == staleQuote || result.Covered {
				t.Errorf("%q is %s", result.Quote, result.Verdict)
			}
		}
	})
}

func BenchmarkAudit(b *testing.B) {
	run := load + strings.Repeat(call("Bash", "command", "make", strings.Repeat("one more line of output\n", 200)), 1000) + end
	b.SetBytes(int64(len(run)))
	for b.Loop() {
		scenario{runs: []string{run}}.audit()
	}
}
