package testsource

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
)

// goPiece is a parsed Go file, or one declaration of a file that does not parse whole.
type goPiece struct {
	syntax *ast.File
	// shift turns a position of the syntax tree into an offset in the file.
	shift int
}

func (p goPiece) offset(position token.Pos) int { return int(position) + p.shift }

// parseGo parses a file. After a syntax error the parser may swallow every later function, so a file that has one is
// parsed again, one function at a time.
func parseGo(text string) []goPiece {
	whole, err := parseGoPiece("", text, 0)
	if err == nil {
		return []goPiece{whole}
	}
	var pieces []goPiece
	for _, part := range splitAtFunctions(text) {
		piece, _ := parseGoPiece("package p;", text[part.start:part.end], part.start) // A partial tree is still of use.
		pieces = append(pieces, piece)
	}
	return pieces
}

func parseGoPiece(preamble, text string, start int) (goPiece, error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), "", preamble+text, parser.ParseComments|parser.SkipObjectResolution)
	return goPiece{syntax: syntax, shift: start - len(preamble) - int(syntax.FileStart)}, err
}

// splitAtFunctions cuts a file before each "func" that opens a line. The comments above a function stay with it.
func splitAtFunctions(text string) []span {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(text), nil, 0)
	parts := []span{{0, len(text)}}
	endOfCode := 0
	for {
		position, kind, literal := tokens.Scan()
		offset := file.Offset(position)
		opensLine := offset > 0 && text[offset-1] == '\n'
		switch {
		case kind == token.EOF:
			return parts
		case kind == token.SEMICOLON && literal == "\n":
			continue // The scanner made it up.
		case kind == token.FUNC && opensLine:
			parts[len(parts)-1].end = endOfCode
			parts = append(parts, span{endOfCode, len(text)})
		}
		if literal == "" {
			literal = kind.String()
		}
		endOfCode = min(offset+len(literal), len(text))
	}
}

// newGoSource gives the lines and comments of a parsed file.
func newGoSource(text string, pieces []goPiece) *source {
	s := &source{lang: golang, text: text, lineStarts: lineStartsOf(text), headerEnd: len(text)}
	m := masker{source: s, masked: []byte(text)}
	for _, piece := range pieces {
		for _, group := range piece.syntax.Comments {
			for _, comment := range group.List {
				start := piece.offset(comment.Pos())
				end := min(start+len(comment.Text), len(text))
				s.comments = append(s.comments, span{start, end})
				m.fill(start, end, ' ')
			}
		}
	}
	s.code = string(m.masked)
	return s
}

// goString gives the string literal that an expression starts with, as it is written between the quotes. Literals
// joined by + are one.
func goString(expression ast.Expr) (value string, ok bool) {
	for _, term := range goTerms(expression) {
		literal, isLiteral := term.(*ast.BasicLit)
		if !isLiteral || literal.Kind != token.STRING || len(literal.Value) < 2 {
			break
		}
		quote := literal.Value[:1]
		value, ok = value+strings.ReplaceAll(literal.Value[1:len(literal.Value)-1], `\`+quote, quote), true
	}
	return value, ok
}

// goTitle gives a title that holds some text of its own. What is worked out at run time becomes a placeholder.
func goTitle(expression ast.Expr) (title string, hasText bool) {
	for _, term := range goTerms(expression) {
		call, isCall := term.(*ast.CallExpr)
		if isCall && lastName(call.Fun) == "Sprintf" && len(call.Args) > 0 {
			term = call.Args[0]
		}
		text, isString := goString(term)
		if !isString {
			text = "%v"
		}
		title, hasText = title+text, hasText || isString
	}
	return title, hasText
}

// goTerms splits a + b + c.
func goTerms(expression ast.Expr) []ast.Expr {
	sum, isBinary := expression.(*ast.BinaryExpr)
	if isBinary && sum.Op == token.ADD {
		return append(goTerms(sum.X), sum.Y)
	}
	return []ast.Expr{expression}
}

// lastName gives the name that an expression ends in: T for *testing.T, and Suite for *Suite.
func lastName(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.StarExpr:
		return lastName(e.X)
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.IndexExpr:
		return lastName(e.X)
	}
	return ""
}
