package report

import (
	"encoding/json"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report/internal/coverage"
)

// chainData is what the page's scripts draw the matrix and the chain from. page/common.js has the same types.
type chainData struct {
	Lanes []chainLane `json:"lanes"`
	Items []chainItem `json:"items"`
	// Links are pairs of item indexes, the downstream one first.
	Links    [][2]int          `json:"links"`
	Matrices []coverage.Matrix `json:"matrices"`
}

type chainLane struct {
	Title   string `json:"title"`
	Members []int  `json:"members"`
}

type chainItem struct {
	Name   string `json:"name"`
	Title  string `json:"title,omitempty"`
	Kind   string `json:"kind"`
	At     string `json:"at"`
	Parked bool   `json:"parked,omitempty"`
	// Findings are places in the page's list, so the first is the gravest.
	Findings []int `json:"findings,omitempty"`
}

const mostInTitle = 200

// lanes are the columns of the picture, ordered so that no link points right.
var lanes = []struct {
	title string
	kinds []artifacts.Kind
}{
	{"Objectives", []artifacts.Kind{artifacts.BO}},
	{"Business", []artifacts.Kind{artifacts.BR, artifacts.BRU, artifacts.Actor, artifacts.Entity, artifacts.Flow, artifacts.Constraint, artifacts.Stakeholder}},
	{"Product", []artifacts.Kind{artifacts.FR, artifacts.NFR, artifacts.Module, artifacts.PG, artifacts.Persona}},
	{"Design", []artifacts.Kind{artifacts.Screen, artifacts.Component, artifacts.SADModule, artifacts.IC, artifacts.SEC, artifacts.Trigger, artifacts.ADR}},
	{"Features", []artifacts.Kind{artifacts.Feature}},
	{"Criteria", []artifacts.Kind{artifacts.AC}},
	{"Tests", []artifacts.Kind{artifacts.TC}},
}

func (p *page) chainData() chainData {
	data := chainData{Links: [][2]int{}, Matrices: coverage.Matrices(p.audit, p.index)}
	ofKind := map[artifacts.Kind][]int{}
	for _, item := range p.audit.Graph.Items() {
		drawn := chainItem{Name: visible(item.Name()), Kind: item.KindName(), At: visible(item.At.String()), Parked: item.Parked}
		if item.ID != "" {
			drawn.Title = visible(clip(item.Title, mostInTitle))
		}
		data.Items = append(data.Items, drawn)
		ofKind[item.Kind] = append(ofKind[item.Kind], item.Index)
	}
	for _, lane := range lanes {
		drawn := chainLane{Title: lane.title}
		for _, kind := range lane.kinds {
			drawn.Members = append(drawn.Members, ofKind[kind]...)
		}
		if drawn.Members != nil {
			data.Lanes = append(data.Lanes, drawn)
		}
	}
	for n, e := range p.entries {
		for _, item := range p.index.Subjects(e.Finding) {
			data.Items[item.Index].Findings = append(data.Items[item.Index].Findings, n)
		}
	}
	for _, link := range p.audit.Graph.Links() {
		if !link.From.Parked && !link.To.Parked {
			data.Links = append(data.Links, [2]int{link.From.Index, link.To.Index})
		}
	}
	p.addAutomatedTests(&data)
	return data
}

// addAutomatedTests draws them as a lane of their own, after all items.
func (p *page) addAutomatedTests(data *chainData) {
	type subject struct {
		name string
		at   artifacts.Position
	}
	findings := map[subject][]int{}
	for n, e := range p.entries {
		about := subject{e.Item, artifacts.Position{File: e.File, Line: e.Line}}
		findings[about] = append(findings[about], n)
	}
	lane := chainLane{Title: "Automated"}
	for _, test := range p.audit.Tests {
		for _, code := range test.Code {
			for _, item := range test.Above() {
				data.Links = append(data.Links, [2]int{len(data.Items), item.Index})
			}
			lane.Members = append(lane.Members, len(data.Items))
			data.Items = append(data.Items, chainItem{
				Name: visible(clip(code.Name, mostInTitle)), Title: code.Result() + " · " + test.Kind(), Kind: "Automated test",
				At: visible(code.At.String()), Findings: findings[subject{code.Name, code.At}],
			})
		}
	}
	if lane.Members != nil {
		data.Lanes = append(data.Lanes, lane)
	}
}

func (p *page) chain() error {
	// Marshal escapes "<", so that no text can close the element that holds the data.
	data, err := json.Marshal(p.chainData())
	if err != nil {
		return err
	}
	p.write(`<section id="matrix"><h2>Traceability matrix</h2>
<p class="lead">Each marked gap is a finding. A dash means no link and no finding. Automated tests are in the chain below, when the Testing or Release gate ran.</p>
<noscript><p class="empty">The matrix needs JavaScript.</p></noscript>
<div id="matrix-controls" class="controls" hidden><label>A row for each <select id="matrix-kind"></select></label>
<label><input id="gaps-only" type="checkbox"> Only rows with a gap</label></div>
<p id="matrix-count" class="count" role="status"></p>
<div class="scroll"><table id="matrix-table" class="grid"></table></div>
<button id="more-rows" class="more" type="button" hidden></button></section>
<section id="chain"><h2>Chain</h2>
<p class="lead">Choose an item to light up what is <b class="above">above</b> and <b class="below">below</b> it. Arrow keys move, Enter chooses, Escape clears.</p>
<noscript><p class="empty">The picture needs JavaScript.</p></noscript>
<div id="chosen" role="status"></div>
<div class="scroll"><div id="picture"><svg id="wires" aria-hidden="true"></svg><div id="lanes"></div></div></div></section>
<script id="chain-data" type="application/json">%s</script>
`, markup(printable(data)))
	return nil
}
