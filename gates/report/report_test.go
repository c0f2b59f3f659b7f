package report

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/gates"
)

func TestEveryFormatTellsEveryScenario(t *testing.T) {
	for _, s := range scenarios() {
		for _, format := range Formats() {
			t.Run(s.name+"/"+format, func(t *testing.T) {
				output := written(t, format, s.audit)
				if format != "json" {
					wantText(t, output, s.says...)
				}
				wantPrintable(t, format, output)
				if output != written(t, format, s.audit) {
					t.Error("a second run gave other bytes")
				}
			})
		}
	}
}

func TestNotesAndTablesReachPeople(t *testing.T) {
	for _, format := range []string{"text", "markdown", "html", "github"} {
		wantText(t, written(t, format, named("agents")), "two agents were read", "Sizes", "Tokens", "1234", "surplus")
	}
}

func TestOverall(t *testing.T) {
	for name, want := range map[string]string{
		"empty":           "SKIPPED (nothing was audited)",
		"clean":           "PASS (3 gates passed)",
		"failing":         "FAIL (2 gates failed)",
		"draft":           "WARN (2, draft)",
		"skipped":         "PASS (1 gate passed, 1 skipped)",
		"error in a gate": "ERROR (1 gate could not run, 1 passed)",
	} {
		if _, got := overall(named(name)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTextShape(t *testing.T) {
	want := `COVERAGE AUDIT — PRD — FAIL (2 blocking)

Anti-missing:
  [FAIL] every BR has ≥1 FR — BR-4 @ docs/brd.md:7 (no FR is linked to it)
        PRD owner: link one FR, or cut it [prd.br-has-fr]
Anti-excess:
  [FAIL] every FR has ≥1 BR — FR-4 @ docs/prd.md:6 (no BR is linked to it)
        PRD owner: link one BR, or cut it [prd.fr-has-br]
Content quality:
  —

Verdict: fix these first: BR-4, FR-4
`
	if got := written(t, "text", broken().Audit(gates.Blocks, "PRD")); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestACutListKeepsWhatBlocks(t *testing.T) {
	findings := make([]gates.Finding, 20000)
	for n := range findings {
		findings[n] = gates.Finding{Item: "FR-1", Severity: gates.ToJudge, Observed: strings.Repeat("vague ", 10)}
	}
	findings[len(findings)-1] = gates.Finding{Item: "FR-2", Severity: gates.Blocks, Observed: "the one that blocks"}
	check := gates.CheckResult{ID: "prd.x", Section: gates.Quality, Status: gates.Fail, Findings: findings}
	audit := &gates.Audit{Gates: []gates.GateResult{gates.Conclude("prd", "PRD", []gates.CheckResult{check}, "")}}
	for _, format := range []string{"text", "markdown", "junit", "sarif"} {
		wantText(t, written(t, format, audit), "the one that blocks", " more")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteReturnsErrors(t *testing.T) {
	for _, format := range Formats() {
		if err := Write(fullDisk{}, format, named("failing"), Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", format, err)
		}
	}
	if err := Write(io.Discard, "pdf", named("clean"), Options{}); err == nil {
		t.Error("an unknown format was accepted")
	}
}

func BenchmarkHuge(b *testing.B) {
	for _, format := range Formats() {
		b.Run(format, func(b *testing.B) {
			audit, size := named("huge"), 0
			for b.Loop() {
				size = len(written(b, format, audit))
			}
			b.ReportMetric(float64(size)/1e6, "MB")
		})
	}
}
