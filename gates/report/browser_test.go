//go:build browser

package report

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
)

const (
	findingNames = ".finding .item"
	rowNames     = "#matrix-table tbody th .name"
	focusedName  = "document.activeElement.querySelector('.name').textContent"
)

func (b *tab) search(text string) {
	b.t.Helper()
	b.want("document.activeElement.blur()", "undefined")
	b.press("/" + kb.Backspace + text)
}

func (b *tab) emulate(params emulation.SetEmulatedMediaParams) {
	b.t.Helper()
	_, err := chromedp.Call(b.context, emulation.SetEmulatedMedia, params)
	b.must(err)
}

func TestBrowserOpensEveryScenario(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(360, 700))
	for _, s := range scenarios() {
		b.open(s.audit)
		b.wantCount(".finding", min(s.errors+s.warnings+s.notes, 50))
		b.want("document.documentElement.scrollWidth <= innerWidth", "true")
	}
}

// Without this, a listener that heard nothing would pass every other test.
func TestBrowserWatchSeesRequests(t *testing.T) {
	b := newTab(t)
	seen := make(chan string, 1)
	b.must(chromedp.Listen(b.context, func(event any) {
		if request, is := event.(*network.EventRequestWillBeSent); is && len(seen) == 0 {
			seen <- request.Request.URL
		}
	}))
	b.open(named("clean"))
	if len(seen) == 0 || <-seen != b.address {
		t.Error("the request for the page itself was not seen")
	}
}

func TestBrowserSearchAndFilters(t *testing.T) {
	chain := broken()
	audit := chain.Audit(gates.Blocks, "PRD")
	audit.Gates = append(audit.Gates, chain.Audit(gates.Warns, "SAD").Gates...)
	b := newTab(t)
	b.open(audit)
	b.wantShown(findingNames, "BR-4,FR-4,FR-4")

	b.search("br-4")
	b.wantShown(findingNames, "BR-4")
	b.wantShown("#finding-count", "Showing 1 of 3 findings; the search and filters hide 2.")
	b.wantShown(rowNames, "✗ BR-4")
	b.wantShown(".node .name", "✗ BR-4")
	b.search("doi giao")
	b.wantShown(findingNames, "FR-4,FR-4")
	b.search("BR-3") // It is only in an excerpt.
	b.wantShown(findingNames, "")
	b.search("")

	b.click(`#filters input[value="block"]`)
	b.wantShown(".finding [data-gate]", "SAD")
	b.press(" ")
	b.do(chromedp.Focus(chromedp.CSS(`select[name="gate"]`)))
	b.press(kb.ArrowDown)
	b.wantShown(".finding [data-gate]", "PRD,PRD")
	b.press(kb.Tab + kb.End)
	b.wantShown("#finding-count", "Showing 0 of 3 findings; the search and filters hide 3.")

	b.click("#gaps-only")
	b.wantShown(rowNames, "✗ BR-4")
	b.do(chromedp.Focus(chromedp.CSS("#matrix-kind")))
	b.press(kb.ArrowDown)
	b.wantShown(rowNames, "✗ FR-4")
	b.wantShown(".gap", "✗ gap,! gap")
	b.wantShown("#matrix-table thead .unaudited", "Featurenot audited,ACnot audited,TCnot audited")
}

func TestBrowserMarksALinkThatNoCheckAsksFor(t *testing.T) {
	chain := broken()
	chain.Add(artifacts.NFR, "NFR-1", "Answers in a second", "BR-1")
	b := newTab(t)
	b.open(chain.Audit(gates.Blocks, "PRD"))
	b.do(chromedp.Focus(chromedp.CSS("#matrix-kind")))
	b.press("N")
	b.wantShown("#matrix-table thead .unaudited", "BRlinks only,Featurenot audited,TCnot audited")
}

func TestBrowserKeyboardLightsTheChain(t *testing.T) {
	chain := broken()
	chain.Add(artifacts.Feature, "Feature-4", "Depends on another", "FR-1", "Feature-2")
	chain.Add(artifacts.AC, "AC-4", "Of another FR", "Feature-2", "FR-1")
	b := newTab(t)
	b.open(chain.Audit(gates.Blocks, "PRD"))
	b.do(chromedp.Focus(chromedp.CSS("#gaps-only")))
	b.press(kb.Tab + kb.ArrowDown + kb.ArrowRight)
	b.want(focusedName, "BO-1")
	b.press(kb.Tab + kb.ArrowRight + kb.ArrowRight + kb.ArrowDown + kb.Enter)
	b.want(focusedName, "FR-2")
	b.wantShown(".node.above .name", "BO-1,BR-2")
	b.wantShown(".node.below .name", "CMP-2,Feature-2,AC-2,TC-2")
	b.wantShown("#chosen b", "2 above,4 below")
	b.want("document.querySelector('#wires .above').getAttribute('d').split('M').length - 1", "2")

	b.press(kb.ArrowRight + kb.ArrowRight + kb.Enter)
	b.wantShown(".node.below .name", "Feature-4,AC-2,AC-4,TC-2")
	b.press(kb.Escape)
	b.wantCount(".node.above, .node.below, .node.chosen", 0)
	b.want(focusedName, "Feature-2")

	b.click(".finding button.item")
	b.want(focusedName, "✗ BR-4")
	b.wantShown("#chosen .block", "blocks no FR is linked to it")
}

func TestBrowserHugePage(t *testing.T) {
	b := newTab(t)
	b.open(named("huge"))
	b.want("document.querySelectorAll('*').length < 10000", "true")
	b.click("#more-findings")
	b.wantCount(".finding", 100)
	b.click("#more-rows")
	b.wantCount(rowNames, 100)
	last := fmt.Sprint("BR-lost-", hugeUnrealized-1)
	b.search(last)
	b.wantShown(findingNames, last)
	b.search(fmt.Sprint("TC-", hugeStrands))
	b.click(".node")
	b.wantShown(".node.above .name", fmt.Sprintf("BO-1,BR-%d,FR-%[1]d,Feature-%[1]d,AC-%[1]d", hugeStrands))
	b.search("")
	b.click(".node")
	b.wantShown("#chosen b", "0 above,20,000 below")
	b.click(".lane .more")
	b.wantCount(".lane:nth-child(2) .node", 40)

	b.want("dispatchEvent(new Event('beforeprint'))", "true")
	b.wantShown("#finding-count", "Showing 1,000 of 5,602 findings.")
}

func TestBrowserWithoutScripts(t *testing.T) {
	b := newTab(t)
	_, err := chromedp.Call(b.context, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.must(err)
	b.open(named("failing"))
	b.wantShown("h1", "FAIL (2 gates failed)")
	b.wantShown(findingNames, "BR-4,FR-4,FR-4")
	b.wantCount("mark", 3)
	b.wantCount("input, select, button", 0)
}

func TestBrowserDarkAndPrint(t *testing.T) {
	const ink = "getComputedStyle(document.body).color"
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	b := newTab(t)
	b.open(named("failing"))
	b.emulate(emulation.SetEmulatedMediaParams{Features: dark})
	b.want(ink, "rgb(228, 232, 238)")
	b.emulate(emulation.SetEmulatedMediaParams{Media: "print", Features: dark})
	b.want(ink, "rgb(27, 32, 40)")
	b.wantCount("nav, .controls", 0)
	b.wantCount(".finding", 3)
}

func TestBrowserShowsHostileTextAsText(t *testing.T) {
	b := newTab(t)
	for _, text := range hostileTexts() {
		b.open(everywhere(text))
		b.click(".node")
		b.wantShown("#chosen strong", visible(text))
		b.wantShown(".finding.block .observed", visible(text)+","+visible(text))
		b.want("document.querySelectorAll('script, img').length", "2")
	}
}
