package define

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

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

// idCell returns the cell whose ID is the row's own, or None.
func (f *File) idCell(row int32) int32 {
	best, bestScore, first := int32(records.None), 0, true
	for cell := range f.Children(row) {
		if lead := f.LeadOf(cell); lead != nil {
			if score := f.scoreIDCell(cell, lead.Kind, first); score > bestScore {
				best, bestScore = cell, score
			}
		} else if isIDHeader(f.Meaning(cell)) && !isOrdinal(f.Value(cell)) {
			// A blank ID cell makes a row with no ID, whatever its other cells cite.
			return records.None
		}
		// The cell after a row number counts as the first.
		first = cell == row+1 && isOrdinal(f.Value(cell))
	}
	return best
}

func isIDHeader(header *words.Meaning) bool {
	return header.Is(words.ID) && !header.Meets(roles.KindWords) && !header.Has(words.Link)
}

var citingHeaders = words.Of(words.Dependencies, words.Link, words.Note)

func (f *File) scoreIDCell(cell int32, kind artifacts.Kind, first bool) int {
	header, section := f.Meaning(cell), f.Place(cell).Near
	known, ofOtherKind := kind != artifacts.NoKind, header.Meets(roles.KindWords) && !header.Meets(section)
	switch {
	case isIDHeader(header):
		return 5
	case known && section.Has(roles.Word(kind)) && (first || !header.Meets(citingHeaders) && f.isBare(cell)):
		return 4
	case known && header.Has(words.ID) && header.Has(roles.Word(kind)) && f.Is(kind.Home()),
		!known && header.Has(words.ID) && !ofOtherKind && section.Meets(roles.KindWords) && !section.Has(words.Functional):
		return 3
	case first && (known || !ofOtherKind || section == words.Set{}):
		return 2
	}
	return 0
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
