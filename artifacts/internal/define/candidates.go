package define

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// candidate is a record that an ID leads.
type candidate struct {
	file        *File
	node, token int32
	// owner is the key of the Feature or FR that an AC or TC is numbered under.
	owner string
	rank  rank
	kind  artifacts.Kind
	// embedded is true when the ID does not lead the record.
	embedded bool
	// lost is true when another record defines the ID.
	lost bool
	// title is found here, while files are still read in parallel.
	title string
}

func (c *candidate) key() string { return c.file.Tokens[c.token].Key }

// Gather finds a file's candidates. Files can be gathered in parallel.
func Gather(read *roles.File) *File {
	f := &File{File: read, at: make([]*Definition, len(read.Nodes))}
	if f.Is(artifacts.FeatureSpec) || f.Is(artifacts.TestDocument) {
		f.featureKey = f.ownID(artifacts.Feature).key
	}
	if f.Documents[0].IsADR {
		return f
	}
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		if f.Place(n).Has(words.Changelog) {
			continue
		}
		switch f.Nodes[n].Form {
		case records.Heading, records.Item, records.Paragraph:
			if !f.consider(n, f.Nodes[n].Lead, headed) {
				f.consider(n, f.embeddedID(n), outside)
			}
		case records.Row:
			f.considerRow(n)
		case records.Scenario:
			f.consider(n, f.soleToken(n, artifacts.AC), outside)
		}
		if f.Meaning(n).Is(words.ID) && f.Nodes[n].Form != records.Cell {
			f.considerIDField(n)
		}
	}
	return f
}

// mayDefine says which documents can define a kind: its own, an earlier BRD or PRD, and the PRD for the BRD's kinds.
func (f *File) mayDefine(kind artifacts.Kind) bool {
	switch kind {
	case artifacts.NoKind, artifacts.Feature:
		return false
	case artifacts.AC:
		return f.Is(artifacts.FeatureSpec) || f.Is(artifacts.PRD)
	case artifacts.TC:
		return f.Is(artifacts.FeatureSpec) || f.Is(artifacts.TestDocument)
	}
	return f.Is(kind.Home()) || f.Stage() <= artifacts.PRD
}

// consider adds a candidate of at most that rank, and reports whether the token could be one at all.
func (f *File) consider(n, token int32, most rank) bool {
	if token == records.None || !f.mayDefine(f.Tokens[token].Kind) || f.Tokens[token].Is(ids.Short) && !f.Tokens[token].Is(ids.Struck) {
		return false
	}
	id := &f.Tokens[token]
	c := candidate{file: f, node: n, token: token, kind: id.Kind, embedded: most == outside}
	place := f.placeAround(n)
	// Teams that have no BRU prefix write BR for a business rule, and only the heading says so.
	if id.Kind == artifacts.BR && place.Near.Has(words.Rules) && !place.Near.Has(words.BusinessRequirements) {
		c.kind = artifacts.BRU
	}
	if id.Is(ids.Placeholder) && (place.Has(roles.Word(c.kind)) && !place.InRecord || f.Nodes[n].Form == records.Heading) && !place.Near.Meets(roles.Citing) && f.Is(c.kind.Home()) && f.isSetOff(n, token) {
		f.hide(n, "the placeholder "+f.Spelling(id)+" stands where a definition does", "give the item its number, or remove it")
	}
	if c.rank = min(f.rankOf(&c, place), most); id.Single() && c.rank > citing {
		c.owner, c.title = f.ownerOf(&c), f.titleOf(n, token)
		f.candidates = append(f.candidates, c)
	}
	return true
}

func (f *File) placeAround(n int32) *roles.Place { return f.Place(max(f.Nodes[n].Parent, 0)) }

func (f *File) hide(n int32, observed, fix string) {
	f.Documents[0].Hidden = append(f.Documents[0].Hidden, artifacts.Problem{At: f.Position(n), Observed: observed, Fix: fix})
}

func (f *File) isSetOff(n, token int32) bool {
	return f.Nodes[n].SetOff || f.Nodes[n].Lead != token
}

// ownerOf returns the key of the FR or Feature that an AC or TC stands under.
func (f *File) ownerOf(c *candidate) string {
	if c.kind != artifacts.AC && c.kind != artifacts.TC {
		return ""
	}
	kind := artifacts.Feature
	if f.Is(artifacts.FeatureSpec) {
		return f.featureKey
	} else if c.kind == artifacts.AC {
		kind = artifacts.FR
	}
	for n := f.Nodes[c.node].Parent; n > 0; n = f.Nodes[n].Parent {
		if token := f.soleToken(n, kind); token != records.None {
			return f.Tokens[token].Key
		}
	}
	return f.featureKey
}
