package project_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/project"
)

// A style writes the FRs of a chain. links[n] holds the BRs of FR n+1.
type style func(links [][]string) string

func eachFR(links [][]string, format, separator string) (text string) {
	for n, brs := range links {
		text += strings.NewReplacer("{fr}", fmt.Sprintf("FR-%03d", n+1), "{brs}", strings.Join(brs, separator)).Replace(format)
	}
	return text
}

var styles = map[string]style{
	"table": func(l [][]string) string {
		return "| ID | Text | BR |\n|-|-|-|\n" + eachFR(l, "| {fr} | Do a thing | {brs} |\n", ", ")
	},
	"reordered": func(l [][]string) string {
		return "| Parent | Text | ID |\n|-|-|-|\n" + eachFR(l, "| {brs} | Do a thing | **{fr}** |\n", "<br>")
	},
	"headings": func(l [][]string) string {
		return eachFR(l, "### {fr} — Do a thing\n\n**Priority:** Must · **Traces to:** {brs}\n\n", "; ")
	},
	"bullets": func(l [][]string) string {
		return eachFR(l, "- [ ] **{fr}:** Do a thing\n  - Source: {brs}\n", " and ")
	},
	"prose": func(l [][]string) string { return eachFR(l, "{fr}: The system does\na thing ({brs}).\n\n", ", ") },
	"pairs": func(l [][]string) string {
		return eachFR(l, "### {fr}\n| Field | Value |\n|-|-|\n| Text | Do a thing |\n| Nguồn | {brs} |\n\n", "/")
	},
	"html": func(l [][]string) string {
		return "<table><tr><th>ID</th><th>Text</th><th>BR</th></tr>\n" + eachFR(l, "<tr><td>{fr}</td><td>Do a thing</td><td>{brs}</td></tr>\n", " ") + "</table>\n"
	},
	"matrix": func(l [][]string) string {
		return eachFR(l, "1. {fr} Do a thing\n", "") + "\n## Traceability\n\n| BR | FR |\n|-|-|\n" + eachFR(l, "| {brs} | {fr} |\n", ", ")
	},
}

func TestOneChainInEveryStyleGivesOneGraph(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		brd, count := "## Business Requirements\n", 1+random.IntN(12)
		for n := 1; n <= count; n++ {
			brd += fmt.Sprintf("- BR-%03d: Meet a need\n", n)
		}
		links, want := make([][]string, 1+random.IntN(15)), []string(nil)
		for n := range links {
			for _, br := range random.Perm(count)[:random.IntN(min(count, 3)+1)] {
				links[n] = append(links[n], fmt.Sprintf([]string{"BR-%03d", "BR-%d", "`BR-%02d`"}[random.IntN(3)], br+1))
				want = append(want, fmt.Sprintf("FR-%03d>BR-%03d", n+1, br+1))
			}
		}
		slices.Sort(want)
		for name, write := range styles {
			prd := "# PRD\n\n## Functional Requirements\n\n" + write(links)
			read := load(t, map[string]string{"brd.md": brd, "prd.md": prd}, project.Options{})
			if got := linksOf(read); !slices.Equal(got, want) || len(read.Items) != count+len(links) {
				t.Fatalf("seed %d as %s: %d items and %v, want %d and %v, from:\n%s", seed, name, len(read.Items), got, count+len(links), want, prd)
			}
		}
	}
}
