package records

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A table and its parts close themselves, whatever is open around them.
const tableRank = 1000

// table adds the rows at the start of the blocks that belong to one table, and returns how many there were.
func (b *builder) table(rows []blocks.Block) int {
	table, count := rows[0].Table, 1
	for count < len(rows) && rows[count].Table == table {
		count++
	}
	rows = rows[:count]
	b.closeFrom(labelRank(rows[0].Level) + 1)
	start := rows[0].Start
	pairs, headerIsPair := b.isKeyValue(rows)
	if headerIsPair {
		start = table.Header[0].Start
	} else if len(rows[0].Cells) > 0 {
		b.endSiblingRecord(b.findLead(rows[0].Cells[0], false).token)
	}
	b.Tables = append(b.Tables, table)
	b.open(b.add(Node{Form: Table, Table: int32(len(b.Tables)), Start: start, Text: blocks.Span{Start: start, End: start}}), tableRank)
	if headerIsPair {
		b.cell(Pair, table.Header[0].Start, table.Header[0], table.Header[1])
	}
	for n := range rows {
		if row := &rows[n]; pairs && len(row.Cells) > 1 {
			b.cell(Pair, row.Start, row.Cells[0], blocks.Span{Start: row.Cells[1].Start, End: row.Cells[len(row.Cells)-1].End})
		} else {
			b.row(row)
		}
	}
	b.closeFrom(tableRank)
	return count
}

func (b *builder) row(row *blocks.Block) {
	b.open(b.add(Node{Form: Row, Table: int32(len(b.Tables)), Start: row.Start, Quoted: row.Quoted, Text: blocks.Span{Start: row.Start, End: row.Start}}), tableRank+1)
	header := row.Table.Header
	for n, text := range row.Cells {
		// A stray pipe pushes the last cell past the header, so surplus cells take the last column's label.
		var column blocks.Span
		if len(header) > 0 {
			column = header[min(n, len(header)-1)]
		}
		b.cell(Cell, text.Start, column, text)
	}
	b.closeFrom(tableRank + 1)
}

// cell keeps its whole text as its value, and hands the tokens of the fields inside it to those.
func (b *builder) cell(form Form, start int32, column, text blocks.Span) {
	lead := lead{token: None}
	if form == Cell {
		lead = b.findLead(text, false)
	}
	rest := blocks.Span{Start: max(text.Start, lead.textStart), End: text.End}
	rest.Start = b.nextField(rest, lead.token == None)
	n := b.add(Node{Form: form, Start: start, Label: column, Text: blocks.Span{Start: text.Start, End: rest.Start}, SetOff: lead.setOff})
	b.Nodes[n].Lead, b.Nodes[n].Text = lead.token, text
	if !rest.Empty() {
		b.open(n, tableRank+2)
		b.addFields(rest)
		b.closeFrom(tableRank + 2)
	}
}

var (
	keyWords   = words.Properties.With(words.Of(words.Criteria, words.DesignReference, words.ContextRefs, words.Claims, words.ContentMap, words.Triggers))
	tableWords = keyWords.With(words.Kinds).With(words.Of(words.Filler, words.Disposition))
)

// isKeyValue tells a table of one record's fields from a table of records with two columns.
func (b *builder) isKeyValue(rows []blocks.Block) (pairs, headerIsPair bool) {
	header := rows[0].Table.Header
	if len(header) != 2 && (len(header) != 0 || len(rows[0].Cells) != 2) {
		return false, false
	}
	labelled := false
	for n, token := 0, b.token; n < min(len(rows), 12); n++ {
		if len(rows[n].Cells) == 0 {
			continue
		}
		first := rows[n].Cells[0]
		for ; int(token) < len(b.Tokens) && b.Tokens[token].Start < first.End; token++ {
			if found := &b.Tokens[token]; found.Start >= first.Start && (!found.Is(ids.Loose) || found.Start == first.Start) {
				return false, false
			}
		}
		meaning := b.vocabulary.Mean(b.Of(first), tableWords)
		labelled = labelled || meaning.Rest == 0 && meaning.Meets(keyWords)
	}
	if len(header) == 0 {
		return true, false
	}
	left, right := b.vocabulary.Mean(b.Of(header[0]), tableWords), b.vocabulary.Mean(b.Of(header[1]), tableWords)
	if left.Rest == 0 && !left.Meets(keyWords) && !left.Meets(words.Kinds) && !left.Has(words.Disposition) {
		return true, false
	}
	// A header such as "ID | FR-001" is the first pair, unless rows that were cut off come back to it.
	headerIsPair = (right.Rest > 0 || strings.ContainsAny(b.Of(header[1]), "0123456789")) && left.Meets(keyWords) && int(b.Nodes[len(b.Nodes)-1].Text.End) <= int(header[0].Start)
	pairs = labelled && !left.Meets(words.Kinds)
	return pairs, pairs && headerIsPair
}
