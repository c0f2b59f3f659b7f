package agents

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func entryOf(t *testing.T, files tree, name string) entry {
	t.Helper()
	entries := audit(t, files, false).Inventory.(inventory).Definitions
	n := slices.IndexFunc(entries, func(e entry) bool { return e.Name == name })
	if n < 0 {
		t.Fatalf("no definition %s", name)
	}
	return entries[n]
}

func TestCaps(t *testing.T) {
	body := func(line string, times int) tree { return listed(skill("x", "", strings.Repeat(line, times))) }
	for want, cases := range map[string][]tree{
		"— — — — —":             {skill("x", "", strings.Repeat("If {{so}}, go.\n", 201)), body("Work.\n", 150), body("If so, go. ", 20), agent("x", "context_variables: [tries]\ninstructions: Keep track of it.")},
		"— — — ≤2 (E) —":        {body("Work.\n", 151), body("Work.\n", 200)},
		"— — — ≤1 (E) —":        {body("Work.\n", 201)},
		"— — — ≤2 (C*) —":       {body("If so, go. ", 21), agent("x", "guidelines:\n"+strings.Repeat("- {condition: If asked, action: Go}\n", 30))},
		"— — — ≤1 (C*) —":       {body("If so, go. ", 31)},
		"— — — ≤0 (C*) —":       {body("If so, go. ", 41)},
		"— — — ≤3 (A*) ≤2 (A*)": {body("Allow at most two retries.", 1)},
		"— — ≤2 (K*) — —":       {body("Call load_skill(\"y\"). Send the receipt.", 1)},
		"— — — — ≤2 (K*)":       {body("Use what the previous skill found.", 1)},
		"— — — — ≤1 (K*)":       {body("load_skill(\"x\")", 1)},
		"— ≤1 (I) — — —":        {all(agent("x", "skills: [a, b]"), described("a", "Renews loans."), described("b", "renews  loans"))},

		"≤0 (J) ≤0 (J) ≤0 (J) ≤0 (J) ≤0 (J)": {body("{{hole}}\n", 160), listed(described("x", strings.Repeat("a", 1025)))},
	} {
		for n, files := range cases {
			if got := strings.Join(entryOf(t, files, "x").capRow("x")[1:], " "); got != want {
				t.Errorf("case %d: caps %s, want %s", n, got, want)
			}
		}
	}
}

func TestDepthAndOverhead(t *testing.T) {
	chain := all(agent("a", "collaborators: [b, d]"), agent("b", "collaborators: [c]"), agent("c", "collaborators: [d]"),
		agent("d", "instructions: |\n"+strings.Repeat("  Go.\n", 101)))
	for name, want := range map[string]string{
		"a": "0 [[a CO-7 collaborators 2 (Low), depth 3 (High), most lines 101 (Medium), tokens if all run 101 (Low) High]]",
		"b": "1 [[b CO-7 collaborators 1 (Low), depth 2 (Medium), most lines 101 (Medium), tokens if all run 101 (Low) at least Medium]]",
		"c": "2 [[c CO-7 collaborators 1 (Low), depth 1 (Low), most lines 101 (Medium), tokens if all run 101 (Low) to judge]]",
		"d": "1 []",
	} {
		e := entryOf(t, chain, name)
		if got := fmt.Sprint(*e.Depth, e.overheadRows(name)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	many := all(agent("a", "skills: [s, t, u, v, w, x]"), skill("s", "", strings.Repeat("a", 16004)))
	if got := fmt.Sprint(entryOf(t, many, "a").Ratings); got != "[{SK-7 skills 6 Medium} {SK-7 most lines 1 Low} {SK-7 most tokens 4001 High}]" {
		t.Error(got)
	}
}

func TestToolTokens(t *testing.T) {
	files := all(agent("desk", "tools: ['till:pay', elsewhere]"), tree{"t.py": "@tool\ndef pay(sum: int):\n  '''Pay it.'''"})
	// "pay", "Pay it.", "sum" and {"type":"integer"} are 31 characters.
	if e := entryOf(t, files, "desk"); e.Tools[0].Tokens != 8 || e.Tools[0].File != "t.py" || e.ToolTokens != 208 {
		t.Errorf("%+v", e.Tools)
	}
}

func TestNamesResolveWithinTheirOwnProject(t *testing.T) {
	files := tree{}
	for name, text := range all(agent("desk", "collaborators: [loans]"), agent("loans", "")) {
		files["one/"+name], files["two/"+name] = text, text
	}
	for _, e := range audit(t, files, false).Inventory.(inventory).Definitions {
		if e.Name == "desk" && e.Collaborators[0].File != strings.Replace(e.File, "desk", "loans", 1) {
			t.Errorf("%s is given %s", e.File, e.Collaborators[0].File)
		}
	}
}

func TestClosingHandOffsAreNoted(t *testing.T) {
	files := all(skill("a", "", `load_skill("b")`), skill("b", "", `load_skill("c")`), skill("c", "", "Work."))
	if notes := audit(t, files, false).Gates[0].Notes; !slices.Contains(notes, "closing hand-offs: a → b (chain depth 2), b → c (chain depth 1)") {
		t.Error(notes)
	}
}

func FuzzAudit(f *testing.F) {
	f.Add("collaborators: [desk]\nskills: [fees]\ntools: [a_b]\ninstructions: Call a_b.", "allowed-tools: a_b", "load_skill(\"fees\"). Go {{x}}.")
	f.Fuzz(func(t *testing.T, rest, front, body string) {
		fsys := fstest.MapFS{}
		for name, text := range all(agent("desk", rest), skill("fees", front, body), subagent("a", front)) {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		result, err := Audit(fsys, "project", false)
		if err != nil {
			return
		}
		for _, check := range result.Gates[0].Checks {
			for _, finding := range check.Findings {
				if finding.Item == "" || finding.Observed == "" || finding.Fix == "" {
					t.Errorf("%s gave an incomplete finding: %+v", check.ID, finding)
				}
			}
		}
	})
}
