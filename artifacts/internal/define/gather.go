package define

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
)

// Gathered is what one file offers to define, whatever the other files say. It is never changed after Gather.
type Gathered struct {
	*outline.File
	// own is the ID that the whole file goes by: that of its Feature or ADR.
	own          fileID
	candidates   []candidate
	placeholders []artifacts.Problem
	// signposts are the nodes at which items with no ID may be listed: tables, and labels with the word for such a kind.
	signposts []outline.Node
}

// Gather finds and ranks the records of a file that have an ID of their own.
func Gather(file *outline.File) *Gathered {
	g := &Gathered{File: file, own: ownID(file)}
	if file.IsADR {
		return g
	}
	g.candidates = make([]candidate, 0, countLeads(file))
	var sentences []outline.Node
	namedKinds := file.Language.Kinds.WordsOfNamed
	for node := range file.Root().Descendants() {
		if node.Place().InChangelog() {
			continue
		}
		g.findIDsOf(node)
		if (node.Is(records.Paragraph) || node.Is(records.Item)) && idOfSentence(node) != nil {
			sentences = append(sentences, node)
		}
		if node.Is(records.Table) || node.Meaning().Meets(namedKinds) {
			g.signposts = append(g.signposts, node)
		}
	}
	g.considerSentences(sentences)
	return g
}

// countLeads counts the records that start with an ID, which is nearly the number of candidates.
func countLeads(file *outline.File) (count int) {
	for node := range file.Root().Descendants() {
		if node.Lead().Known() && (!node.Is(records.Cell) || node == node.Parent().FirstChild()) {
			count++
		}
	}
	return count
}

func (g *Gathered) mayDefine(token *ids.Token) bool {
	if !token.Known() || token.Is(ids.Short) && !token.Is(ids.Struck) {
		return false
	}
	kind := g.Language.Kinds.Of(token.Kind)
	return !kind.IsSpec() && g.MayDefine(kind)
}

// consider ranks a record as the definition of an ID. An embedded ID is one that does not lead the record.
func (g *Gathered) consider(node outline.Node, id *ids.Token, embedded bool) {
	if g.mayDefine(id) {
		g.weigh(newCandidate(node, id, embedded))
	}
}

// weigh keeps a candidate, unless it is only a citation.
func (g *Gathered) weigh(fresh candidate) {
	g.candidates = append(g.candidates, fresh)
	c, node, id := &g.candidates[len(g.candidates)-1], fresh.node, fresh.id
	if id.Is(ids.Placeholder) && c.standsWhereDefinitionsDo() {
		g.placeholders = append(g.placeholders, artifacts.Problem{
			At: node.Position(), Observed: "the placeholder " + g.Spelling(id) + " stands where a definition does", Fix: "give the item its number, or remove it",
		})
	}
	c.rank, c.reading = ranks.First(c)
	if !id.Single() || c.rank == citation {
		g.candidates = g.candidates[:len(g.candidates)-1]
		return
	}
	if c.embedded {
		c.rank = min(c.rank, outsideSection)
	}
	c.owner, c.title = g.ownerOf(c), titleOf(node, id)
	if c.inSentence {
		c.title = titleInSentence(node, id)
	}
}

// ownerOf returns the key of the item that a candidate is numbered under: the file's own, or the nearest one above.
func (g *Gathered) ownerOf(c *candidate) string {
	for _, owner := range c.kind.Owners {
		if g.Is(owner.Home) && owner.IsSpec() {
			break
		}
		if owner.IsSpec() && owner.Home > g.LastStage() {
			continue
		}
		for above := range c.node.Ancestors() {
			if token := soleID(above, owner.ID); token != nil {
				return token.Key
			}
		}
	}
	if !c.kind.Owned() {
		return ""
	}
	return g.own.key
}
