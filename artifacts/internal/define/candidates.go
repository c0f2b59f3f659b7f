package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// rank is how much a record looks like the definition of its ID. The best one of an ID is chosen.
type rank uint8

const (
	citing    rank = iota // never defines
	aside                 // in a tracker, a use case or the like: only when the kind has no other definition
	nested                // inside another item, or quoted: only when its series has no other definition
	outside               // outside the kind's section: unless its neighbours show that it is a list of citations
	inSection             // in the kind's own section
	detailed              // a heading, or a paragraph with fields
	headed                // a heading in the kind's own section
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

var holders = words.Of(words.Modules, words.Features, words.Criteria)

func (f *File) rankOf(c *candidate, place *roles.Place) rank {
	node, word := &f.Nodes[c.node], roles.Word(c.kind)
	own := place.Near.Has(word) && !place.Near.Has(words.Matrix) && !place.Near.Has(words.OutOfScope)
	// The security requirements of a PRD may be FRs or NFRs, and are no other kind's section.
	neutral := !place.Near.Meets(roles.KindWords.With(roles.Citing)) || place.Near.Has(words.Controls) ||
		place.Near.Meets(holders) && !place.Near.Meets(roles.Citing) && (!place.Near.Has(words.Criteria) || c.kind == artifacts.TC)
	switch {
	case node.Form == records.Root:
		return headed
	case f.Tokens[c.token].Is(ids.Loose) && !place.Has(word) && (node.Form != records.Row || !neutral):
		return citing
	case place.Has(words.Deferred), place.Near.Has(words.OutOfScope) && node.Form == records.Heading:
		return outside
	case !own && place.Near.Meets(roles.Citing):
		return f.rankAmongCitations(c, place)
	case node.Form == records.Heading && own:
		return headed
	case node.Form == records.Heading && neutral:
		return detailed
	case node.Form == records.Heading:
		return outside
	case !f.hasText(c, 1):
		return citing
	case !f.isSetOff(c.node, c.token) && (!own || place.InRecord && f.isNested(c)):
		if neutral && node.Form == records.Item && (!place.InRecord || !f.isNested(c)) {
			return aside
		}
		return citing
	case node.Quoted || place.InRecord && f.isNested(c):
		return nested
	case own && node.Form == records.Paragraph && f.HasChildren(c.node) && !f.Nodes[c.node+1].Label.Empty():
		return detailed
	case own && f.isSetOff(c.node, c.token):
		return inSection
	case place.Near.Has(words.Flows) && !place.Has(word):
		return aside
	}
	return outside
}

// rankAmongCitations lets a group that happens to be called "Risks" or "Audit coverage" define, inside the kind's section.
func (f *File) rankAmongCitations(c *candidate, place *roles.Place) rank {
	heading := f.Nodes[c.node].Form == records.Heading
	switch word := roles.Word(c.kind); {
	case !f.isSetOff(c.node, c.token) || !heading && !f.hasText(c, 3) && !f.hasTitleColumn(c.node) || place.Near.Has(words.OutOfScope) || place.Near.Has(words.Disposition):
		return citing
	case place.Has(word) && !place.Near.Has(word) && (heading || !place.InRecord):
		return outside
	case !place.InRecord && f.looksDefined(c, place):
		return outside
	case place.Near.Has(words.Matrix):
		return citing
	}
	return aside
}

// looksDefined tells a group of requirements that is called "Reports and KPIs" from a tracker or a list of risks.
func (f *File) looksDefined(c *candidate, place *roles.Place) bool {
	switch form := f.Nodes[c.node].Form; {
	case !f.Is(c.kind.Home()) || place.Near.Has(words.Matrix) && !place.Mixed:
		return false
	case form == records.Heading:
		return f.hasFields(c.node) || place.Mixed
	case form == records.Row && f.hasTitleColumn(c.node):
		return place.Mixed || place.Near.Meets(holders)
	}
	return place.Near.Meets(holders) || place.Mixed && !place.Near.Has(words.Aside) && !place.Near.Has(words.Matrix)
}

// hasText reports whether some part of the record has that many words besides its IDs.
func (f *File) hasText(c *candidate, least int) bool {
	for n := c.node; n < f.Nodes[c.node].End; n++ {
		count, at := 0, f.Nodes[n].Text.Start
		for _, token := range f.TokensOf(n) {
			if token.Start >= at && token.Kind != artifacts.NoKind {
				count, at = count+words.Count(f.Text[at:token.Start], least), token.End
			}
		}
		if at < f.Nodes[n].Text.End {
			count += words.Count(f.Text[at:f.Nodes[n].Text.End], least)
		}
		if count >= least || least == 1 && n > c.node && f.Nodes[n].Lead != c.token && len(f.TokensOf(n)) > 0 {
			return true
		}
	}
	return false
}

// isNested is true inside another item's record, unless that one is its dotted parent or a group within the kind's section.
func (f *File) isNested(c *candidate) bool {
	for n := f.Nodes[c.node].Parent; n > 0; n = f.Nodes[n].Parent {
		lead := f.LeadOf(n)
		if lead == nil || !lead.Single() || n == f.Title {
			continue
		}
		if lead.Kind == f.Tokens[c.token].Kind {
			return !strings.HasPrefix(c.key(), lead.Key) && f.Nodes[c.node].Parent != n || f.Nodes[n].Form == records.Heading && !strings.HasPrefix(c.key(), lead.Key)
		}
		return c.kind != artifacts.AC && c.kind != artifacts.TC && !f.Place(n).Has(roles.Word(c.kind))
	}
	return false
}

// considerRow takes the ID of the column that is headed ID, else of the first cell, else of the section's own kind.
func (f *File) considerRow(row int32) {
	cell := f.idCell(row)
	if cell == records.None {
		f.consider(row, f.embeddedID(row+1), outside)
		return
	}
	lead, tokens := f.LeadOf(cell), f.TokensOf(cell)
	if lead.Is(ids.Struck) {
		for token := f.Nodes[cell].Lead; token < f.Nodes[cell].EndToken && f.Tokens[token].Is(ids.Struck); token++ {
			f.consider(row, token, headed)
		}
		return
	}
	if last := &tokens[len(tokens)-1]; f.Nodes[cell].SetOff || last == lead || last.Is(ids.InMarkup) {
		f.consider(row, f.Nodes[cell].Lead, headed)
	}
}

func (f *File) idCell(row int32) int32 {
	best, bestScore, column := int32(records.None), 0, 0
	place, first := f.Place(row), true
	for cell := range f.Children(row) {
		lead, meaning, score := f.LeadOf(cell), f.Meaning(cell), 0
		switch {
		case lead == nil:
		case meaning.Is(words.ID) && !meaning.Meets(roles.KindWords) && !meaning.Has(words.Link):
			score = 5
		case lead.Kind == artifacts.NoKind && meaning.Has(words.ID) && (meaning.Meets(place.Near) || !meaning.Meets(roles.KindWords)) && place.Near.Meets(roles.KindWords) && !place.Near.Has(words.Functional):
			score = 3
		case lead.Kind != artifacts.NoKind && place.Near.Has(roles.Word(lead.Kind)) && (first || !meaning.Has(words.Dependencies) && !meaning.Has(words.Link) && !meaning.Has(words.Note) && f.isBare(cell)):
			score = 4
		case meaning.Has(words.ID) && meaning.Has(roles.Word(lead.Kind)) && f.Is(lead.Kind.Home()):
			score = 3
		case first && (lead.Kind != artifacts.NoKind || !meaning.Meets(roles.KindWords) || meaning.Meets(place.Near) || place.Near == words.Set{}):
			score = 2
		}
		if score > bestScore {
			best, bestScore = cell, score
		}
		// A blank ID cell makes a row with no ID, whatever its other cells cite.
		if lead == nil && meaning.Is(words.ID) && !meaning.Meets(roles.KindWords) && !isOrdinal(f.Value(cell)) {
			return records.None
		}
		first = column == 0 && isOrdinal(f.Value(cell))
		column++
	}
	return best
}

func isOrdinal(text string) bool {
	return text != "" && !words.IsLetter(text[0]) && strings.Trim(text, "0123456789.*) ") == ""
}

// isBare reports whether the node's text is one ID and nothing else.
func (f *File) isBare(n int32) bool {
	for _, token := range f.TokensOf(n) {
		if text := f.Nodes[n].Text; !token.Is(ids.InMarkup) {
			return token.Start >= text.Start && !words.HasWord(f.Text[text.Start:token.Start]) && !words.HasWord(f.Text[token.End:max(token.End, text.End)])
		}
	}
	return false
}

// considerIDField reads "ID: FR-001" as the ID of the heading, item or key/value table that it stands in.
func (f *File) considerIDField(field int32) {
	if !f.isBare(field) {
		return
	}
	record := f.Nodes[field].Parent
	if record == 0 {
		// A file may be one item, whose ID is in its frontmatter.
		if f.Nodes[field].Form == records.Key && f.Is(f.TokensOf(field)[0].Kind.Home()) && !f.Is(artifacts.FeatureSpec) {
			f.consider(0, f.Nodes[field].FirstToken, headed)
		}
		return
	}
	if above := f.Nodes[record].Parent; f.Nodes[record].Form == records.Table && f.Nodes[above].Form == records.Heading && !f.Meaning(above).Meets(roles.KindWords) && f.tablesUnder(above) == 1 {
		record = above
	}
	if f.Nodes[field].Form != records.Key && f.Nodes[record].Lead == records.None && (len(f.candidates) == 0 || f.candidates[len(f.candidates)-1].node != record) {
		f.consider(record, f.Nodes[field].FirstToken, headed)
	}
}

// tablesUnder counts a node's own tables, up to two.
func (f *File) tablesUnder(n int32) int {
	count := 0
	for child := range f.Children(n) {
		if f.Nodes[child].Form == records.Table {
			if count++; count == 2 {
				break
			}
		}
	}
	return count
}

// embeddedID finds an ID that does not lead: "Courier (AT-001)", "Pages load in 1 s - NFR-001", "Screen SCR-001: Scan".
func (f *File) embeddedID(n int32) int32 {
	if int(n) >= len(f.Nodes) || f.Nodes[n].FirstToken == f.Nodes[n].EndToken || n == f.Title {
		return records.None
	}
	node, place := &f.Nodes[n], f.Place(f.Nodes[n].Parent)
	for token := node.FirstToken; token < node.EndToken; token++ {
		id := &f.Tokens[token]
		if id.Kind == artifacts.NoKind || id.Is(ids.InMarkup|ids.Loose) || !place.Has(roles.Word(id.Kind)) && (node.Form != records.Heading || !f.Is(id.Kind.Home())) {
			continue
		}
		before := strings.TrimRight(f.Text[node.Start:id.Start], " *_`")
		after := strings.TrimLeft(f.Text[id.End:max(id.End, node.Text.End)], " *_`")
		bracketed := strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") || strings.HasSuffix(before, "[") && strings.HasPrefix(after, "]") && !strings.HasPrefix(after, "](")
		trailing := !words.HasWord(after) && (strings.HasSuffix(before, "-") || strings.HasSuffix(before, "—") || strings.HasSuffix(before, "–"))
		inLabel := id.End <= node.Label.End && node.Form != records.Cell
		if node.Form == records.Paragraph && !inLabel || f.soleToken(n, id.Kind) != token {
			return records.None
		}
		if introduction := f.Mean(before, roles.KindWords.With(words.Of(words.Statement))); bracketed || trailing || inLabel && introduction.Rest == 0 {
			return token
		}
		return records.None
	}
	return records.None
}

// soleToken returns the node's token of a kind when it has only one ID of that kind.
func (f *File) soleToken(n int32, kind artifacts.Kind) int32 {
	found := int32(records.None)
	for token := f.Nodes[n].FirstToken; token < f.Nodes[n].EndToken; token++ {
		switch id := &f.Tokens[token]; {
		case id.Kind != kind || id.Is(ids.InMarkup):
		case found == records.None && id.Single():
			found = token
		case found == records.None || id.Key != f.Tokens[found].Key:
			return records.None
		}
	}
	return found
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
