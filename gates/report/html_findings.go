package report

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// findingsUnfolded is how many findings the browser lays out at once. The others are in a closed fold.
	findingsUnfolded = 50
	mostHTMLRelated  = 4
)

// class is the name of a weight in the page's styles and scripts.
func (w weight) class() string {
	return [...]string{"error", "block", "warn", "skip", "manual", "waived"}[w]
}

func (p *page) findings() {
	p.write(`<section id="findings"><h2>Findings</h2>` + "\n")
	if len(p.entries) == 0 {
		p.write(`<p class="empty">No findings. The coverage below says what was examined.</p></section>` + "\n")
		return
	}
	p.filters()
	p.write(`<div id="finding-list">` + "\n")
	shown, left := cut(p.entries, findingsUnfolded)
	for n, e := range p.entries {
		if n == len(shown) {
			p.write("<details><summary>%d more</summary>\n", left)
		}
		p.finding(n, e)
	}
	if left > 0 {
		p.write("</details>")
	}
	p.write(`</div><button id="more-findings" class="more" type="button" hidden></button></section>` + "\n")
}

// filters offers only the choices that would change the list. The script reveals them.
func (p *page) filters() {
	var count [waived + 1]int
	var titles, owners, ages, settled []string
	add := func(list *[]string, value string) {
		if value != "" && !slices.Contains(*list, value) {
			*list = append(*list, value)
		}
	}
	for _, e := range p.entries {
		count[e.weight]++
		add(&owners, e.Owner)
		if e.weight == waived {
			add(&settled, e.status())
		}
		for _, title := range e.gates {
			add(&titles, title)
		}
		if e.New != nil {
			add(&ages, age(*e.New))
		}
	}
	p.write(`<div id="filters" class="controls" role="group" aria-label="Filter the findings" hidden>`)
	for w, n := range count {
		caption := weight(w).String()
		if weight(w) == waived {
			caption = strings.Join(settled, " or ")
		}
		if n > 0 {
			p.write(`<label class="toggle %s"><input type="checkbox" value="%[1]s" checked> %s <b>%d</b></label>`, weight(w).class(), caption, n)
		}
	}
	p.choice("gate", "Gate", titles)
	p.choice("owner", "Owner", owners)
	p.choice("age", "Since the base", ages)
	p.write(`<button id="clear" class="more" type="button">Clear search and filters</button></div><p id="finding-count" class="count" role="status"></p>` + "\n")
}

func (p *page) choice(name, caption string, values []string) {
	if len(values) < 2 {
		return
	}
	p.write(`<label>%s <select name="%s"><option value="">all</option>`, caption, name)
	for _, value := range values {
		p.write(`<option value="%s">%[1]s</option>`, value)
	}
	p.write("</select></label>")
}

func (p *page) finding(n int, e entry) {
	p.write(`<article class="finding %s" data-weight="%[1]s" id="finding-%d" data-check="%s">`, e.weight.class(), n, e.check.ID)
	p.write(`<div class="said"><h3><span class="badge">%s</span> <span class="item">%s</span>`, e.status(), unbroken(cmp.Or(e.Item, strings.Join(e.gates, ", "), "tas-audit")))
	if e.New != nil {
		p.write(` <span class="tag" data-age>%s</span>`, age(*e.New))
	}
	p.write(`</h3><p class="observed">%s</p><dl>`, unbroken(e.Observed))
	switch {
	case e.weight == waived && e.Judgement != nil:
		p.write("<dt>Judgement</dt><dd>%s</dd>", e.Waiver)
	case e.weight == waived:
		p.write("<dt>Waiver</dt><dd>%s</dd>", e.Waiver)
	case e.Fix != "":
		p.write("<dt>Next step</dt><dd>%s</dd>", unbroken(e.Fix))
	}
	if e.Owner != "" {
		p.write("<dt>Owner</dt><dd data-owner>%s</dd>", e.Owner)
	}
	p.write("<dt>Expected</dt><dd>")
	for _, title := range e.gates {
		p.write(`<span class="tag" data-gate>%s</span> `, title)
	}
	p.write("%s <code>%s</code></dd>", e.check.Title, e.check.ID)
	p.related(e)
	if e.Open {
		p.write(`<dt>To settle</dt><dd><code class="command">%s</code></dd>`, p.judgeCommand(e))
	}
	p.write("</dl></div>")
	p.source(e)
	p.write("</article>\n")
}

func (p *page) related(e entry) {
	// The passages of a finding about a whole kind show its items, and do not cut them.
	if len(e.Related) == 0 || len(e.Passages) > 0 && e.Item == e.Kind {
		return
	}
	p.write(`<dt>See also</dt><dd class="related">`)
	for n, other := range e.Related {
		if n == mostHTMLRelated {
			p.write("<details><summary>%d more</summary>", len(e.Related)-n)
		}
		p.write("<span>%s <code>%s</code></span> ", unbroken(other.Note), place(other.File, other.Line))
	}
	if len(e.Related) > mostHTMLRelated {
		p.write("</details>")
	}
	p.write("</dd>")
}
