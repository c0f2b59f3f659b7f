package report

import (
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/gates"
)

func TestPageStartsWithTheVerdictAndListsEveryFinding(t *testing.T) {
	for _, s := range scenarios() {
		page := written(t, "html", s.audit)
		if got, want := strings.Count(page, `<article class="finding`), s.errors+s.warnings+s.notes; got != want {
			t.Errorf("%s: %d findings, want %d", s.name, got, want)
		}
		status, _ := overall(s.audit)
		wantText(t, page, "<body>\n<header id=\"verdict\" class=\""+string(status)+`">`, "default-src 'none'")
		if hasChain := strings.Contains(page, `<section id="chain">`); hasChain != (s.audit.Graph != nil) {
			t.Errorf("%s: has a chain: %v", s.name, hasChain)
		}
	}
	wantText(t, written(t, "html", named("failing")), "3 of 4 hold, 1 blocking")
}

func TestExcerpts(t *testing.T) {
	for _, c := range []struct{ why, source, want string }{
		{"lines around", "1\n2\n3\n4\n5\r\n6\n7\n8\n9\n10\n",
			`<pre><span data-line="5">5</span><span data-line="6">6</span><mark data-line="7">7</mark><span data-line="8">8</span><span data-line="9">9</span></pre>`},
		{"a long last line", "\n\n\n\n\n\n" + strings.Repeat("é", 400), strings.Repeat("é", 299) + "…</mark></pre>"},
		{"a line past the end", "1\n2\n", "docs/brd.md:7</figcaption></figure>"},
		{"a file that was not read", "", "docs/brd.md:7</figcaption></figure>"},
	} {
		t.Run(c.why, func(t *testing.T) {
			audit := broken().Audit(gates.Blocks, "PRD")
			audit.Source = func(string) string { return c.source }
			wantText(t, written(t, "html", audit), c.want)
		})
	}
}
