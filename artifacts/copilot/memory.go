package copilot

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

var componentLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^[-* ]*\*\*Componente?s?(?:\*\*:|:\*\*)(.*)$`)
})

func (r *reader) memory(dir string, files []string) *Memory {
	name := path.Join(dir, "circe-memory.md")
	if !slices.Contains(files, name) {
		return nil
	}
	return &Memory{Path: name, Components: components([]byte(r.text(name))), Decided: r.decisions(dir, files)}
}

// components reads the component column of every table that has one. CIRCE heads it in Spanish.
func components(source []byte) []Field {
	var found []Field
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	seen, line, counted := map[string]bool{}, 1, 0
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != tables.KindTable {
			continue
		}
		column := slices.IndexFunc(cells(block.FirstChild()), func(cell ast.Node) bool {
			return slices.Contains([]string{"componente", "component"}, strings.ToLower(cellText(cell, source)))
		})
		for row := block.FirstChild().NextSibling(); row != nil && column >= 0; row = row.NextSibling() {
			cell := cells(row)[column]
			if name := cellText(cell, source); name != "" && !seen[name] {
				start := cell.Lines().At(0).Start
				line, counted = line+bytes.Count(source[counted:start], []byte("\n")), start
				seen[name], found = true, append(found, Field{name, line})
			}
		}
	}
	return found
}

func cells(row ast.Node) []ast.Node {
	var list []ast.Node
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		list = append(list, cell)
	}
	return list
}

// cellText is a cell without its markup.
func cellText(node ast.Node, source []byte) string {
	var plain strings.Builder
	_ = ast.Walk(node, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The walker returns no error.
		if leaf, ok := node.(*ast.Text); ok && entering {
			plain.Write(leaf.Value(source))
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(plain.String())
}

// decisions returns the Component lines of the records in a folder's decisions/.
func (r *reader) decisions(dir string, files []string) []string {
	var decided []string
	for _, name := range files {
		if isRecord, _ := path.Match("decisions/DR-*.md", relative(dir, name)); isRecord {
			for _, match := range componentLine().FindAllStringSubmatch(r.text(name), -1) {
				decided = append(decided, strings.TrimSpace(match[1]))
			}
		}
	}
	return decided
}
