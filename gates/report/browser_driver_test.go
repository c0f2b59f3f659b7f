//go:build browser

package report

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/tas-audit/tas-audit/gates"
)

// tab is a headless browser. Its test fails if a page throws, logs, breaks its policy or asks for anything but itself.
type tab struct {
	t       *testing.T
	context context.Context
	address string
}

func findBrowser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("these tests need Chromium: put it on PATH, or name it in CHROMIUM")
	return ""
}

func newTab(t *testing.T) *tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.html")
	b := &tab{t: t, address: (&url.URL{Scheme: "file", Path: file}).String()}
	var lock sync.Mutex
	var faults []string
	listen := func(event any) {
		lock.Lock()
		defer lock.Unlock()
		if fault := b.faultIn(event); fault != "" {
			faults = append(faults, fault)
		}
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WindowSize(1280, 900))
	limited, stopClock := context.WithTimeout(context.Background(), 5*time.Minute)
	browser, stopBrowser := chromedp.NewExecAllocator(limited, options...)
	page, stopPage := chromedp.NewContext(browser, chromedp.WithListener(listen))
	b.context = page
	t.Cleanup(func() {
		stopPage()
		stopBrowser()
		stopClock()
		lock.Lock()
		defer lock.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	return b
}

func (b *tab) faultIn(event any) string {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		return fmt.Sprintf("the page threw: %+v", event.ExceptionDetails.Exception)
	case *log.EventEntryAdded:
		return "the browser logged: " + event.Entry.Text
	case *network.EventRequestWillBeSent:
		if event.Request.URL != b.address && event.Request.URL != "data:," {
			return "the page asked for " + event.Request.URL
		}
	}
	return ""
}

func (b *tab) open(audit *gates.Audit) {
	b.t.Helper()
	address, err := url.Parse(b.address)
	b.must(err)
	b.must(os.WriteFile(address.Path, []byte(written(b.t, "html", audit)), 0o600))
	b.do(chromedp.Navigate(b.address))
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.context, steps...))
}

func (b *tab) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// want compares the value of a JavaScript expression, as a string.
func (b *tab) want(expression, want string) {
	b.t.Helper()
	got, err := chromedp.Run(b.context, chromedp.Evaluate[string]("String("+expression+")"))
	b.must(err)
	if got != want {
		b.t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

func shown(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())", selector)
}

// wantShown compares the texts of the visible elements that a selector finds, joined by commas.
func (b *tab) wantShown(selector, want string) {
	b.t.Helper()
	b.want(shown(selector)+".map(e => e.textContent)", want)
}

func (b *tab) wantCount(selector string, want int) {
	b.t.Helper()
	b.want(shown(selector)+".length", fmt.Sprint(want))
}
