package gates_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

const madeUpWord = "Zorvat"

var (
	markedLabel  = regexp.MustCompile(`«[^»]*»`)
	proposedWord = regexp.MustCompile(`audit\.words\.([a-z-]+)`)
	unmark       = strings.NewReplacer("«", "", "»", "")
)

// verdicts holds the result of each check, by its gate and ID.
type verdicts map[string]gates.CheckResult

// auditRenamed audits the chain with one label renamed, and with the new word under some keys of audit.words.
func auditRenamed(t *testing.T, chain map[string]string, label string, keys ...string) verdicts {
	t.Helper()
	settings := "workflow:\n  ui_ux_stage: true\n"
	if len(keys) > 0 {
		settings += "audit:\n  words:\n    " + strings.Join(keys, ": ["+madeUpWord+"]\n    ") + ": [" + madeUpWord + "]\n"
	}
	files := fstest.MapFS{"tas.yaml": {Data: []byte(settings)}}
	var renames []string
	for form := range strings.SplitSeq(label, "/") {
		renames = append(renames, "«"+form+"»", madeUpWord)
	}
	rename := strings.NewReplacer(append(renames, "«", "", "»", "")...)
	for name, text := range chain {
		files[name] = &fstest.MapFile{Data: []byte(rename.Replace(text))}
	}
	read, err := project.Load(files, project.Options{Evidence: true})
	if err != nil {
		t.Fatal(err)
	}
	audit, err := gates.Run(read, gates.Options{Gates: gates.All()})
	if err != nil {
		t.Fatal(err)
	}
	all := verdicts{}
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			all[gate.Gate+"/"+check.ID] = check
		}
	}
	return all
}

// labelsOf lists each label, and then each heading together with its column, as "Personas/Persona".
func labelsOf(chain map[string]string) (labels []string) {
	for _, text := range chain {
		for _, label := range markedLabel.FindAllString(text, -1) {
			labels = append(labels, unmark.Replace(label))
		}
	}
	slices.Sort(labels)
	labels = slices.Compact(labels)
	for _, label := range labels {
		if slices.Contains(labels, label+"s") {
			labels = append(labels, label+"s/"+label)
		}
	}
	return labels
}

// describe lists the findings that pass a test.
func (v verdicts) describe(chosen func(gates.Finding) bool) (texts []string) {
	for _, id := range slices.Sorted(maps.Keys(v)) {
		for _, finding := range v[id].Findings {
			if chosen(finding) {
				texts = append(texts, fmt.Sprintf("%s: %s: %s → %s", id, finding.Item, finding.Observed, finding.Fix))
			}
		}
	}
	return texts
}

func isViolation(finding gates.Finding) bool { return finding.Severity != gates.ToJudge }

func quotesMadeUpWord(finding gates.Finding) bool {
	return strings.Contains(finding.Observed, madeUpWord)
}

// lostSince lists the checks that examine less than they did, or no longer end as they did.
func (v verdicts) lostSince(before verdicts) (texts []string) {
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if was, is := before[id], v[id]; is.Examined < was.Examined || is.Status != was.Status {
			texts = append(texts, fmt.Sprintf("%s: %s of %d, was %s of %d", id, is.Status, is.Examined, was.Status, was.Examined))
		}
	}
	return texts
}

// askingTwice lists the checks that have several findings.
func (v verdicts) askingTwice() (texts []string) {
	for id, check := range v {
		if len(check.Findings) > 1 {
			texts = append(texts, fmt.Sprint(id, check.Findings))
		}
	}
	return texts
}

func proposedKeys(findings []string) (keys []string) {
	for _, match := range proposedWord.FindAllStringSubmatch(strings.Join(findings, "\n"), -1) {
		keys = append(keys, match[1])
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestARenamedLabelNeitherBlocksNorHidesItems(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			chain := soundChain(seed)
			sound := auditRenamed(t, chain, "")
			for id, check := range sound {
				// A check that all gates share may not apply to one, and only a person can say whether two rules agree.
				doesNotApply := check.Status == gates.Skip && strings.HasPrefix(check.ID, "chain.")
				if check.Status != gates.Pass && !doesNotApply && check.ID != "brd.bru-consistent" {
					t.Errorf("in the sound chain, %s is %s: %s %v", id, check.Status, check.Reason, check.Findings)
				}
			}
			for _, label := range labelsOf(chain) {
				checkRename(t, chain, label, sound)
			}
		})
	}
}

func checkRename(t *testing.T, chain map[string]string, label string, sound verdicts) {
	fail := func(what string, details []string) {
		t.Errorf("renaming %q %s:\n%s", label, what, strings.Join(details, "\n"))
	}
	renamed := auditRenamed(t, chain, label)
	violations, questions, lost := renamed.describe(isViolation), renamed.describe(quotesMadeUpWord), renamed.lostSince(sound)
	keys := proposedKeys(questions)
	switch {
	case len(violations) > 0:
		fail("gives violations", violations)
	case len(lost) > 0 && len(questions) == 0:
		fail("changes results, and no finding quotes the new word", lost)
	case len(renamed.askingTwice()) > 0:
		fail("gives a check more than one finding", renamed.askingTwice())
	case len(keys) > 0:
		if lost = auditRenamed(t, chain, label, keys...).lostSince(sound); len(lost) > 0 {
			fail(fmt.Sprintf("is not settled by audit.words %v", keys), slices.Concat(lost, questions))
		}
	}
}

// A question must not stand in for a violation: not when one item among sound ones is at fault, and not when what is
// missing everywhere is unlike the text under the unknown label.
func TestADefectBesideAnUnknownLabelStaysAViolation(t *testing.T) {
	for _, defect := range []struct{ name, label, file, pattern, replacement, check string }{
		{"an FR has no BR", "Requirement", "prd.md", `BR-002`, "", "prd/prd.fr-has-br"},
		{"a rule has no source", "Type", "brd.md", `Safety manual`, "", "brd/brd.bru-fields"},
		{"an FR with a UI has no screen", "Rules", "design-spec.md", `FR-002`, "FR-001", "ui/ui.fr-has-screen"},
		{"an actor has no Persona", "Needs", "prd.md", `AT-002`, "", "prd/prd.actor-has-persona"},
		{"no Persona is defined", "Modules", "prd.md", `(?s)## «Personas».*?\n## `, "## ", "prd/prd.actor-has-persona"},
		{"the SAD lacks a Module", "SAD Module/PRD Module", "sad.md", `Gate|Boarding`, "Quay", "sad/sad.modules-match"},
		{"an entity with PII has no class", "Handling", "sad.md", `E-001`, "E-002", "sad/sad.pii-classified"},
		{"a Component is not claimed", "Tags", "features/Feature-002.md", `Scanner, `, "", "plan/plan.design-claimed"},
		{"the changelogs have no sign-off", "Change", "rd.md", ` «Customer Sign-off Reference» \|(\n)\|---| PORT-2026-02 \|`, "$1", "release/release.sign-off"},
	} {
		for seed := range uint64(3) {
			chain := soundChain(seed)
			for name, text := range chain {
				if strings.HasSuffix(name, defect.file) {
					chain[name] = regexp.MustCompile(defect.pattern).ReplaceAllString(text, defect.replacement)
				}
			}
			if check := auditRenamed(t, chain, defect.label)[defect.check]; check.Status != gates.Fail {
				t.Errorf("seed %d: %s, and %s is %s: %v", seed, defect.name, check.ID, check.Status, check.Findings)
			}
		}
	}
}
