package copilot

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var componentLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^[-* ]*\*\*Componente?s?(?:\*\*:|:\*\*)(.*)$`)
})

func (r *reader) memory(dir string, files []string) *Memory {
	name := path.Join(dir, "circe-memory.md")
	if !slices.Contains(files, name) {
		return nil
	}
	return &Memory{Path: name, Components: components(r.text(name)), Decided: r.decisions(dir, files)}
}

// components reads the component column of every table that has one. CIRCE heads it in Spanish.
// A file that cannot be parsed lists none, so that no decision counts as recorded.
func components(text string) (found []Field) {
	page, err := blocks.Parse("", text)
	if err != nil {
		return nil
	}
	seen := map[string]bool{}
	for _, row := range page.Blocks {
		if row.Form != blocks.Row {
			continue
		}
		column := slices.IndexFunc(row.Table.Header, func(cell blocks.Span) bool { return words.Among(words.Fold(page.Of(cell)), "componente component") })
		if column < 0 || column >= len(row.Cells) {
			continue
		}
		if name := words.Clean(page.Of(row.Cells[column])); name != "" && !seen[name] {
			seen[name], found = true, append(found, Field{name, page.At(row.Start).Line})
		}
	}
	return found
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
