package gates_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// strands lists the files of a chain. A part with # stands once for each strand, in random order, and a strand's items
// link only to each other. Each link is written «FROM>TO», and appears as TO.
var strands = []struct {
	file  string
	parts []string
}{
	{"brd.md", []string{
		"# BRD\n\n## Business Objectives\n\n", "- BO-# Grow\n",
		"\n## Business Requirements\n\n| ID | Requirement | BO |\n|---|---|---|\n", "| BR-# | Sell 5 more | «BR-#>BO-#» |\n",
	}},
	{"prd.md", []string{
		"# PRD\n\n## Product Goals\n\n| ID | Goal | Serves |\n|---|---|---|\n", "| PG-# | Win | «PG-#>BR-#» |\n",
		"\n## Modules\n\n| Module | SAD Module |\n|---|---|\n", "| Area# | Area# |\n", "\n## Functional Requirements\n\n",
		"### FR-# Act\n\n- **Module:** «FR-#>Area#»\n- **BR:** «FR-#>BR-#»\n- **UI:** Yes\n- **Acceptance:** Given a, when b, then c.\n\n",
	}},
	{"design-spec.md", []string{
		"# Design Spec\n\n",
		"## SCR-# Page\n\n- **Covers:** «SCR-#>FR-#»\n- **Content Map:** a list\n- **States:** ready\n- **Validation:** N/A\n- **Generated Screen:** page.html\n\n",
	}},
	{"sad.md", []string{
		"# SAD\n\n## Modules\n\n| Module | Purpose |\n|---|---|\n", "| Area# | Work |\n",
		"\n## Components\n\n| Component | Module | Realizes |\n|---|---|---|\n", "| Part# | «Part#>Area#» | «Part#>FR-#» |\n",
	}},
	{"features/Feature-#.md", []string{
		"---\nimplements_frs: [«Feature-#>FR-#»]\n---\n# Feature-# Slice\n\n- **Design Items:** «Feature-#>Part#»\n- **Design Reference:** N/A\n\n" +
			"## Acceptance Criteria\n\n- **AC-#** Given a, when b, then c. («Feature-#/AC-#>FR-#»)\n",
	}},
	{"test-cases.md", []string{"# Test Cases\n\n| ID | Test | Verifies |\n|---|---|---|\n", "| TC-# | Try it | «TC-#>AC-#» |\n"}},
	{"page.html", []string{"<p>Page</p>"}},
	{"reports/scan.sarif", []string{`{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "scanner"}}, "results": []}]}`}},
}

// generateChain writes the chain without the link named, and lists the links that it has.
func generateChain(seed uint64, without string) (files fstest.MapFS, links []string) {
	random := rand.New(rand.NewPCG(seed, 2))
	numbers := random.Perm(90)[:2+random.IntN(6)]
	number := func(text string, n int) string {
		return strings.NewReplacer("-#", fmt.Sprint("-", n+10), "a#", fmt.Sprint("a", n+10), "t#", fmt.Sprint("t", n+10)).Replace(text)
	}
	texts := map[string]string{}
	for _, file := range strands {
		for _, part := range file.parts {
			if number(part, 0) == part {
				texts[file.file] += part
				continue
			}
			for _, n := range random.Perm(len(numbers)) {
				texts[number(file.file, numbers[n])] += number(part, numbers[n])
			}
		}
	}
	files = fstest.MapFS{}
	for name, text := range texts {
		for strings.Contains(text, "«") {
			before, rest, _ := strings.Cut(text, "«")
			link, after, _ := strings.Cut(rest, "»")
			_, to, _ := strings.Cut(link, ">")
			if link == without {
				to = ""
			}
			text, links = before+to+after, append(links, link)
		}
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	slices.Sort(links)
	return files, links
}

// blockingItems demands that no check passes unexamined. It leaves out Coding and Release, which need more than links.
func blockingItems(t *testing.T, files fstest.MapFS) (items []string) {
	read, err := project.Load(files, project.Options{Evidence: true})
	if err != nil {
		t.Fatal(err)
	}
	audit, err := gates.Run(read, gates.Options{Gates: gates.All(), Approve: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			if check.Status == gates.Error || check.Status == gates.Pass && check.Examined == 0 {
				t.Fatalf("%s is %s (%s), having examined %d", check.ID, check.Status, check.Reason, check.Examined)
			}
			for _, finding := range check.Findings {
				if finding.Severity == gates.Blocks && gate.Gate != "coding" && gate.Gate != "release" {
					items = append(items, finding.Item)
				}
			}
		}
	}
	return items
}

func TestARemovedLinkIsReportedForItsItemAndNoUnrelatedOne(t *testing.T) {
	for seed := range uint64(2) {
		whole, links := generateChain(seed, "")
		if items := blockingItems(t, whole); len(items) > 0 || len(links) == 0 {
			t.Fatalf("seed %d: the whole chain, of %d links, blocks on %v", seed, len(links), items)
		}
		for _, link := range links {
			files, _ := generateChain(seed, link)
			items, strand := blockingItems(t, files), link[len(link)-2:]
			from, to, _ := strings.Cut(link, ">")
			// Nothing demands that a Component has a Module or a Feature a Component: there, the other end is left bare.
			if strings.HasPrefix(from, "Part") && strings.HasPrefix(to, "Area") || strings.HasPrefix(to, "Part") {
				from = to
			}
			if !slices.Contains(items, from) || slices.ContainsFunc(items, func(item string) bool { return !strings.HasSuffix(item, strand) }) {
				t.Errorf("seed %d: without %s, the findings are about %v", seed, link, items)
			}
		}
	}
}

func TestNoCheckPassesHavingExaminedNothing(t *testing.T) {
	for seed := range uint64(100) {
		files, _ := generateChain(seed, "")
		for name, file := range files {
			random := rand.New(rand.NewPCG(seed, uint64(len(name))))
			lines := strings.SplitAfter(string(file.Data), "\n")
			file.Data = []byte(strings.Join(lines[:random.IntN(len(lines)+1)], ""))
		}
		blockingItems(t, files)
	}
}
