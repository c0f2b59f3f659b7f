package records

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A node stays open, and takes what follows as its children, until one of its own rank or above comes.
// Headings rank 1 to 6. Each list depth then has three ranks.
func itemRank(depth uint8) int  { return 10 + 3*int(depth) }
func leadRank(depth uint8) int  { return itemRank(depth) + 1 }
func labelRank(depth uint8) int { return itemRank(depth) + 2 }

type opened struct {
	node int32
	rank int
}

type builder struct {
	*Tree
	vocabulary *words.Vocabulary
	stack      []opened
	// token is the first token that no node has yet.
	token       int32
	fieldBlocks fieldBlocks
}

// Build makes the tree of a page.
func Build(page *blocks.Page, tokens []ids.Token, vocabulary *words.Vocabulary) *Tree {
	size := len(page.Blocks) + 1
	for n := range page.Blocks {
		size += len(page.Blocks[n].Cells)
	}
	b := &builder{Tree: &Tree{Page: page, Tokens: tokens, Nodes: make([]Node, 1, size+size/16+4)}, vocabulary: vocabulary}
	b.Nodes[0] = Node{Parent: None, Lead: None}
	b.stack = append(make([]opened, 0, 8), opened{0, 0})
	for n := 0; n < len(page.Blocks); n++ {
		switch block := &page.Blocks[n]; block.Form {
		case blocks.Key:
			b.closeFrom(1 + int(block.Level))
			b.open(b.add(Node{Form: Key, Start: block.Label.Start, Label: block.Label, Text: block.Span}), 1+int(block.Level))
			if n+1 == len(page.Blocks) || page.Blocks[n+1].Form != blocks.Key {
				b.closeFrom(1)
			}
		case blocks.Heading:
			b.heading(block, int(block.Level))
		case blocks.Row:
			n += b.table(page.Blocks[n:]) - 1
		case blocks.Fence:
			b.fence(block)
		case blocks.Rule:
			b.closeFrom(leadRank(block.Level))
		default:
			b.line(block, page.Blocks[n+1:])
			if n+1 == len(page.Blocks) || page.Blocks[n+1].Form != blocks.More {
				b.splitIntroductions()
			}
		}
	}
	b.closeFrom(0)
	page.Blocks = nil
	return b.Tree
}

func (b *builder) top() opened { return b.stack[len(b.stack)-1] }

func (b *builder) closeFrom(rank int) {
	for len(b.stack) > 0 && b.top().rank >= rank {
		b.Nodes[b.top().node].End = int32(len(b.Nodes))
		b.stack = b.stack[:len(b.stack)-1]
	}
}

func (b *builder) open(node int32, rank int) { b.stack = append(b.stack, opened{node, rank}) }

// add appends a node under the open one and gives it the tokens up to the end of its text.
func (b *builder) add(node Node) int32 {
	n := int32(len(b.Nodes))
	node.Parent, node.End, node.Lead = b.top().node, n+1, None
	b.skipTo(node.Start)
	node.FirstToken = b.token
	b.Nodes = append(b.Nodes, node)
	b.extend(node.Text.End)
	return n
}

func (b *builder) skipTo(offset int32) {
	for int(b.token) < len(b.Tokens) && b.Tokens[b.token].Start < offset {
		b.token++
	}
}

// extend moves the end of the last node.
func (b *builder) extend(end int32) {
	b.skipTo(end)
	last := &b.Nodes[len(b.Nodes)-1]
	last.Text.End, last.EndToken = end, b.token
}

func (b *builder) heading(block *blocks.Block, rank int) {
	b.closeFrom(rank)
	b.fieldBlocks = fieldBlocks{}
	node := Node{Form: Heading, Start: block.Start, Level: uint8(rank), Label: block.Span, Text: blocks.Span{Start: block.End, End: block.End}}
	lead := b.findLead(block.Span, true)
	if lead.foreign && b.headsSection(block.Span, lead) {
		lead.token = None
	}
	if lead.token != None {
		node.Label, node.Text.Start, node.SetOff = blocks.Span{}, lead.textStart, true
	}
	n := b.add(node)
	b.Nodes[n].Lead = lead.token
	b.open(n, rank)
}

var groupWords = words.Of(words.Modules, words.Personas, words.Components)

// line adds a list item, a paragraph or a further line of one.
func (b *builder) line(block *blocks.Block, below []blocks.Block) {
	node := Node{Form: Paragraph, Start: block.Start, Text: block.Span, Level: block.Level, Quoted: block.Quoted}
	lead, label := b.leadOrLabel(block, below)
	if lead.token != None {
		node.Text.Start, node.SetOff = lead.textStart, lead.setOff
	} else if label.found() {
		node.Label, node.Text.Start = label.Span, label.valueStart
	}
	rank := 0
	switch {
	case block.Form == blocks.Item:
		node.Form, rank = Item, itemRank(block.Level)
	case lead.token != None:
		rank = leadRank(block.Level)
	case block.Level == 0 && b.isBoldLine(block.Span) && b.vocabulary.Opens(b.Of(block.Span), groupWords) != words.Set{} && words.HasWord(b.Of(node.Text)):
		b.heading(block, itemRank(0))
		return
	case label.found() && !words.HasWord(b.Of(node.Text)) && !strings.ContainsAny(b.Of(node.Text), "—–-✅❌✓✔?"):
		node.Text.Start, rank = node.Text.End, labelRank(block.Level)
	case label.found() && strings.HasSuffix(b.Of(node.Text), ":") && len(below) > 0 && below[0].Form == blocks.Item:
		rank = labelRank(block.Level) // Its value goes on in the list.
	case block.Form == blocks.More && !label.found() && b.continues(block):
		b.addFields(b.extendToField(block.Span))
		return
	}
	b.makeRoom(block, rank, label)
	b.endSiblingRecord(lead.token)
	rest := blocks.Span{Start: b.nextField(node.Text, !label.found()), End: node.Text.End}
	node.Text.End = b.trimSeparators(node.Text.Start, rest)
	n := b.add(node)
	b.Nodes[n].Lead = lead.token
	if rank > 0 {
		b.open(n, rank)
	}
	b.addFields(rest)
}

// leadOrLabel returns one of the two, or neither.
func (b *builder) leadOrLabel(block *blocks.Block, below []blocks.Block) (lead, label) {
	if first := b.findLead(block.Span, false); first.token != None && first.suits(block.Form) {
		if !first.marked && block.Form == blocks.Paragraph && b.awaitsCitation() {
			first.token = None
		}
		return first, label{}
	}
	found := b.labelOfLine(block, below)
	if !found.found() {
		return lead{token: None}, found
	}
	// Looking for a lead passes over the tokens of the label, which the node must still get.
	firstToken := b.token
	id := b.leadOfFieldBlock(block, found, below)
	b.token = firstToken
	if id.token != None {
		return id, label{}
	}
	return id, found
}

// makeRoom closes what the line does not belong to. A label with no value keeps the lines of its own paragraph, and
// the one paragraph after it.
func (b *builder) makeRoom(block *blocks.Block, rank int, label label) {
	if rank > 0 {
		b.closeFrom(rank)
		return
	}
	b.closeFrom(labelRank(block.Level) + 1)
	top := b.top().node
	taken := int(top) < len(b.Nodes)-1 || !b.Nodes[top].Text.Empty()
	if label.colon || block.Form == blocks.Paragraph && taken && !b.isStep(block.Span) {
		b.closeFrom(labelRank(block.Level))
	}
}

var steps = words.Of(words.Given, words.When, words.Then, words.And)

func (b *builder) isStep(line blocks.Span) bool {
	return b.vocabulary.Opens(b.Of(line), steps) != words.Set{}
}

// endSiblingRecord ends a paragraph record when a list or table of the same kind follows it.
func (b *builder) endSiblingRecord(lead int32) {
	if above := b.LeadOf(b.top().node); lead != None && above != nil && b.Nodes[b.top().node].Form == Paragraph &&
		above.Kind == b.Tokens[lead].Kind && !strings.HasPrefix(b.Tokens[lead].Key, above.Key) {
		b.closeFrom(b.top().rank)
	}
}

// continues tells a wrapped line from a new sentence under a labelled one.
func (b *builder) continues(block *blocks.Block) bool {
	last := &b.Nodes[len(b.Nodes)-1]
	if last.Form != Paragraph && last.Form != Item && last.Form != Inline {
		return false
	}
	if last.Label.Empty() || last.Text.Empty() || strings.HasSuffix(b.Of(last.Text), ",") {
		return true
	}
	first, _ := utf8.DecodeRuneInString(b.Of(block.Span))
	return !unicode.IsUpper(first) || b.findLead(block.Span, false).token != None
}

func (b *builder) extendToField(line blocks.Span) (rest blocks.Span) {
	rest = blocks.Span{Start: b.nextField(line, false), End: line.End}
	b.extend(b.trimSeparators(line.Start, rest))
	return rest
}

func (b *builder) isBoldLine(line blocks.Span) bool {
	text := b.Of(line)
	return strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") && strings.Count(text, "**") == 2
}

var scenario = words.Of(words.Scenario)

// fence adds a fence, or one node for each scenario of a Gherkin fence, with the tags and comments above it.
func (b *builder) fence(block *blocks.Block) {
	if block.Level == 0 {
		b.closeFrom(itemRank(1))
	}
	if language := strings.ToLower(b.Of(block.Label)); language != "gherkin" && language != "feature" && language != "cucumber" {
		b.add(Node{Form: Fence, Start: block.Start, Label: block.Label, Text: block.Span})
		return
	}
	start, tags, at, titled := block.Start, int32(None), block.Start, false
	for line := range strings.Lines(b.Of(block.Span)) {
		content := strings.TrimSpace(line)
		isTag := strings.HasPrefix(content, "@") || strings.HasPrefix(content, "#")
		if content != "" && tags == None {
			tags = at
		}
		if !isTag && b.vocabulary.Opens(content, scenario) == scenario {
			if titled {
				b.addScenario(blocks.Span{Start: start, End: tags})
				start = tags
			}
			titled = true
		}
		if at += int32(len(line)); !isTag {
			tags = None
		}
	}
	b.addScenario(blocks.Span{Start: start, End: block.End})
}

func (b *builder) addScenario(text blocks.Span) {
	b.add(Node{Form: Scenario, Start: text.Start, Text: text})
}
