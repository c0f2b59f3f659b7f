//go:build browser

package report

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/report/internal/sample"
)

const (
	exampleRoot = "../../examples/tool-library"
	firstSpec   = "docs/features/Feature-001-find-and-reserve.md"
)

// edited audits the example at a gate, after edits that are each a file, an old text and a new one.
func edited(t *testing.T, gateName string, options gates.Options, edits ...[3]string) *gates.Audit {
	t.Helper()
	must := (&tab{t: t}).must
	overlay := map[string][]byte{}
	for _, edit := range edits {
		data, err := os.ReadFile(exampleRoot + "/" + edit[0])
		must(err)
		if !strings.Contains(string(data), edit[1]) {
			t.Fatalf("%s lacks %q", edit[0], edit[1])
		}
		overlay[edit[0]] = []byte(strings.Replace(string(data), edit[1], edit[2], 1))
	}
	read, err := project.Load(os.DirFS(exampleRoot), project.Options{Overlay: overlay, Evidence: true})
	must(err)
	gate, err := gates.Named(gateName)
	must(err)
	options.Gates, options.Digests = []*gates.Gate{gate}, true
	audit, err := gates.Run(read, options)
	must(err)
	return audit
}

// await waits until an expression is true, and fails if it never is.
func (b *tab) await(expression string) {
	b.t.Helper()
	for range 100 {
		// The page may be between two documents.
		if isTrue, _ := chromedp.Run(b.context, chromedp.Evaluate[bool]("Boolean("+expression+")")); isTrue {
			return
		}
		b.do(chromedp.Sleep(50 * time.Millisecond))
	}
	b.t.Errorf("never true: %s", expression)
}

func (b *tab) wantIn(selector, text string) {
	b.t.Helper()
	b.want(fmt.Sprintf("%s.some(e => e.innerText.includes(%q))", shown(selector), text), "true")
}

func TestBrowserMarksWhatWasNotAudited(t *testing.T) {
	b := newTab(t)
	b.open(edited(t, "Testing", gates.Options{Features: []string{"Feature-001"}}))
	b.wantShown("h1 .limits", "Feature-001 only")
	b.wantCount("#matrix-table tbody tr:first-child td:last-child.unaudited", 0)
	b.wantIn("#matrix-table tbody tr:last-child td:last-child.unaudited", "not audited")
	b.wantIn(".checks", "chain.refs-resolve")
}

func TestBrowserShowsAllThatIsToBeJudged(t *testing.T) {
	var rules strings.Builder
	for n := 4; n <= 9; n++ {
		fmt.Fprintf(&rules, "### BRU-00%d Hạn trả\n\n%s end%d.\n\n- **Scope:** s%[3]d\n- **Source:** Board\n\n", n, strings.Repeat("A long rule. ", 40), n)
	}
	b := newTab(t)
	b.open(edited(t, "BRD", gates.Options{}, [3]string{"docs/brd.md", "### BRU-002", rules.String() + "### BRU-002"}))
	b.wantIn(".command", "tas-audit judge brd.bru-consistent BRU --holds")
	b.want("getComputedStyle(document.querySelector('pre.accented')).fontFamily.includes('mono')", "false")
	for _, media := range []string{"screen", "print"} {
		b.emulate(emulation.SetEmulatedMediaParams{Media: media})
		for n := 4; n <= 9; n++ {
			b.wantIn(".finding pre", fmt.Sprintf("end%d.", n))
		}
	}
	b.open(edited(t, "coding", gates.Options{}, [3]string{firstSpec, ", SAD §7 NFR Strategies", ""}))
	b.wantIn(".finding.manual figure", "**Context Refs:**")
	b.wantIn(".finding.manual figure", "| NFR-001 |")
}

func TestBrowserShowsTheLinesOfACycle(t *testing.T) {
	b := newTab(t)
	b.open(edited(t, "plan", gates.Options{}, [3]string{firstSpec, "depends_on_features: []", "depends_on_features: [Feature-002]"}))
	b.wantShown(".finding.block mark", "depends_on_features: [Feature-002],depends_on_features: [Feature-001]")
}

func TestBrowserGoesToAFindingAndBack(t *testing.T) {
	b := newTab(t)
	b.open(named("failing"))
	b.click(`#filters input[value="block"]`)
	for _, link := range []string{".gap", "#verdict td a", `.checks a`} {
		b.want(fmt.Sprintf("(document.querySelector(%q).scrollIntoView({block: 'center'}), (window.before = scrollY) >= 0)", link), "true")
		b.click(link)
		b.await("document.activeElement.matches('.finding') && document.activeElement.getBoundingClientRect().top < innerHeight")
		b.want("document.activeElement.querySelector('.item').textContent", "BR-4")
		b.want("history.back()", "undefined")
		b.await("!location.hash && Math.abs(scrollY - before) < 2")
	}
}

func TestBrowserCountsFollowTheFilters(t *testing.T) {
	b := newTab(t)
	b.open(named("failing"))
	b.do(chromedp.Focus(chromedp.CSS(`select[name="gate"]`)))
	b.press(kb.End)
	b.wantShown("#filters b", "1")

	b.do(chromedp.Navigate("data:,"))
	b.want("history.back()", "undefined")
	b.await(`document.querySelector('select[name="gate"]')?.value && document.querySelectorAll('.finding').length === 1`)

	b.click("#clear")
	b.wantShown("#filters b", "3")
	b.wantCount(".finding", 3)
}

func TestBrowserCountsFindingsToJudge(t *testing.T) {
	b := newTab(t)
	b.open(sample.Sound(4).Audit(gates.Blocks, "PRD"))
	b.wantShown(".verdict strong", "approve-ready")
	audit := broken().Audit(gates.ToJudge, "PRD")
	check := &audit.Gates[0].Checks[0]
	check.Findings = append(check.Findings, check.Findings[0])
	b.open(audit)
	b.wantShown(".verdict strong", "approve-ready (3 findings to judge)")
}

func TestBrowserSearchesAWholeCellAndStaysStill(t *testing.T) {
	chain := sample.Sound(30)
	for n := 41; n <= 47; n++ {
		chain.Add(artifacts.FR, fmt.Sprint("FR-", n), "Renew", "BR-1")
	}
	b := newTab(t)
	b.open(chain.Audit(gates.Blocks, "PRD"))
	b.want("(scrollTo(0, 300), scrollY)", "300")
	b.search("r")
	b.want("scrollY", "300")
	b.search("FR-47")
	b.wantShown(rowNames, "BR-1")
	b.wantIn("#matrix-table td", "FR-47")
	b.want("getComputedStyle(document.querySelector('.chip .id')).whiteSpace", "nowrap")
}

func TestBrowserDoubleClickAndEscape(t *testing.T) {
	b := newTab(t)
	b.open(sample.Sound(4).Audit(gates.Blocks, "PRD"))
	b.do(chromedp.ScrollIntoView(chromedp.CSS("#lanes")))
	at, err := chromedp.Run(b.context, chromedp.Evaluate[[2]float64](`(r => [r.x + 9, r.y + 9])(document.querySelectorAll('.lane:nth-child(2) .node')[2].getBoundingClientRect())`))
	b.must(err)
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.wantShown(".node.chosen .name", "BR-3")
	b.want("document.activeElement.blur()", "undefined")
	b.press(kb.Escape)
	b.wantCount(".node.chosen", 0)
}
