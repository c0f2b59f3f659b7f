package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	// findingsUnfolded is how many findings the browser lays out at once. The others are in a closed fold.
	findingsUnfolded = 50
	mostHTMLRelated  = 4
	excerptContext   = 2
	mostInExcerpt    = 300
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
		p.finding(e)
	}
	if left > 0 {
		p.write("</details>")
	}
	p.write(`</div><button id="more-findings" class="more" type="button" hidden></button></section>` + "\n")
}

// filters offers only the choices that would change the list. The script reveals them.
func (p *page) filters() {
	var count [waived + 1]int
	var titles, owners, ages []string
	add := func(list *[]string, value string) {
		if value != "" && !slices.Contains(*list, value) {
			*list = append(*list, value)
		}
	}
	for _, e := range p.entries {
		count[e.weight]++
		add(&owners, e.Owner)
		for _, title := range e.gates {
			add(&titles, title)
		}
		if e.New != nil {
			add(&ages, age(*e.New))
		}
	}
	p.write(`<div id="filters" class="controls" role="group" aria-label="Filter the findings" hidden>`)
	for w, n := range count {
		if n > 0 {
			p.write(`<label class="toggle %s"><input type="checkbox" value="%[1]s" checked> %s <b>%d</b></label>`, weight(w).class(), weight(w), n)
		}
	}
	p.choice("gate", "Gate", titles)
	p.choice("owner", "Owner", owners)
	p.choice("age", "Since the base", ages)
	p.write(`</div><p id="finding-count" class="count" role="status"></p>` + "\n")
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

func (p *page) finding(e entry) {
	p.write(`<article class="finding %s" data-weight="%[1]s"><div class="said"><h3><span class="badge">%s</span> <span class="item">%s</span>`,
		e.weight.class(), e.weight, cmp.Or(e.Item, strings.Join(e.gates, ", "), "tas-audit"))
	if e.New != nil {
		p.write(` <span class="tag" data-age>%s</span>`, age(*e.New))
	}
	p.write(`</h3><p class="observed">%s</p><dl>`, e.Observed)
	if e.weight == waived {
		p.write("<dt>Waiver</dt><dd>%s</dd>", e.Waiver)
	} else if e.Fix != "" {
		p.write("<dt>Next step</dt><dd>%s</dd>", e.Fix)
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
	p.write("</dl></div>")
	if e.File != "" {
		p.write("<figure><figcaption>%s</figcaption>", place(e.File, e.Line))
		p.excerpt(e.File, e.Line)
		p.write("</figure>")
	}
	p.write("</article>\n")
}

func (p *page) related(e entry) {
	if len(e.Related) == 0 {
		return
	}
	p.write(`<dt>See also</dt><dd class="related">`)
	for n, other := range e.Related {
		if n == mostHTMLRelated {
			p.write("<details><summary>%d more</summary>", len(e.Related)-n)
		}
		p.write("<span>%s <code>%s</code></span> ", other.Note, place(other.File, other.Line))
	}
	if len(e.Related) > mostHTMLRelated {
		p.write("</details>")
	}
	p.write("</dd>")
}

func (p *page) excerpt(file string, line int) {
	if line < 1 || p.audit.Source == nil {
		return
	}
	lines, read := p.lines[file]
	if !read {
		lines = slices.Collect(strings.Lines(p.audit.Source(file)))
		p.lines[file] = lines
	}
	if line > len(lines) {
		return
	}
	p.write("<pre>")
	for n := max(line-excerptContext, 1); n <= min(line+excerptContext, len(lines)); n++ {
		tag := markup("span")
		if n == line {
			tag = "mark"
		}
		p.write(`<%s data-line="%d">%s</%[1]s>`, tag, n, strings.TrimRightFunc(clip(lines[n-1], mostInExcerpt), unicode.IsSpace))
	}
	p.write("</pre>")
}
