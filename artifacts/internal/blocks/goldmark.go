package blocks

import (
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Blocks only: inline parsing is quadratic on some input and tells us nothing. HTML blocks are left out because they
// swallow the Markdown after <details>, and underlined headings because they swallow a table above a rule.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(handingOver{parser.NewThematicBreakParser()}, 200),
		util.Prioritized(handingOver{parser.NewListParser()}, 300),
		util.Prioritized(handingOver{parser.NewListItemParser()}, 400),
		util.Prioritized(handingOver{parser.NewCodeBlockParser()}, 500),
		util.Prioritized(handingOver{parser.NewATXHeadingParser()}, 600),
		util.Prioritized(handingOver{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(handingOver{parser.NewParagraphParser()}, 1000),
	))
})

// eachTopBlock gives take each block that stands in no other, in order. The whole tree is never built: it would need
// many times the room of its text, and goldmark would go through all that text again in search of inlines.
func eachTopBlock(markdown []byte, take func(ast.Node)) {
	blockParser().Parse(text.NewReader(markdown), parser.WithContext(&receiver{parser.NewContext(), take}))
}

// receiver is the context of one parse.
type receiver struct {
	parser.Context
	take func(ast.Node)
}

// handingOver is a parser whose finished top blocks leave the tree.
type handingOver struct{ parser.BlockParser }

// Close replaces goldmark's own, which only trims spaces and prepares a block for HTML.
func (handingOver) Close(node ast.Node, _ text.Reader, context parser.Context) {
	document, isTop := node.Parent().(*ast.Document)
	if isTop {
		context.(*receiver).take(node)
		document.RemoveChild(document, node)
	}
}
