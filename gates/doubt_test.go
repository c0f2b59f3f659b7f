package gates_test

import (
	"os"
	"slices"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// countsAfter audits the example with its links changed, and counts the findings of each check by severity.
func countsAfter(t *testing.T, change func(read *artifacts.Project)) (blocks, questions map[string]int) {
	read, err := project.Load(os.DirFS("../examples/tool-library"), project.Options{Evidence: true})
	if err != nil {
		t.Fatal(err)
	}
	change(read)
	audit, err := gates.Run(read, gates.Options{Gates: gates.All(), Approve: true})
	if err != nil {
		t.Fatal(err)
	}
	blocks, questions = map[string]int{}, map[string]int{}
	for _, gate := range audit.Gates {
		for _, check := range gate.Checks {
			for _, finding := range check.Findings {
				if finding.Severity == gates.Blocks {
					blocks[check.ID]++
				} else {
					questions[check.ID]++
				}
			}
		}
	}
	return blocks, questions
}

func removeLink(read *artifacts.Project, n int) {
	link := read.Links[n]
	for _, test := range read.Evidence.Tests {
		if test.Case == link.From {
			test.Verifies = slices.DeleteFunc(test.Verifies, func(item *artifacts.Item) bool { return item == link.To })
		}
	}
	read.Links = slices.Delete(read.Links, n, n+1)
}

func TestALinkInDoubtNeverBlocksAndIsAskedAboutWhereItsLossWouldBlock(t *testing.T) {
	var links []artifacts.Link
	_, usual := countsAfter(t, func(read *artifacts.Project) { links = read.Links })
	doubt := &artifacts.Reading{Name: "some-doubt", Inferred: true, Doubt: "it may be none"}
	for n, link := range links {
		name := link.From.Name() + ">" + link.To.Name()
		blocks, questions := countsAfter(t, func(read *artifacts.Project) { read.Links[n].Basis.Reading = doubt })
		if len(blocks) > 0 {
			t.Errorf("doubt about %s blocks: %v", name, blocks)
		}
		isAsked := false
		lost, _ := countsAfter(t, func(read *artifacts.Project) { removeLink(read, n) })
		for check := range lost {
			isAsked = isAsked || questions[check] > usual[check]
		}
		if len(lost) > 0 && !isAsked {
			t.Errorf("the loss of %s blocks %v, and doubt about it gives none of them a question", name, lost)
		}
	}
}
