package tas

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A version further down is that of something else.
const lastVersionLine = 60

// ReadEdition gives the file's documents the version that they state, and the size of their changelog.
func ReadEdition(f *define.File) {
	var edition artifacts.Edition
	isNearTop := true
	for node := range f.Root().Descendants() {
		if node.Place().InChangelog() {
			noteEntry(&edition, node)
			continue
		}
		isNearTop = isNearTop && node.Position().Line <= lastVersionLine
		if isNearTop && edition.Stated == "" && statesVersion(node) {
			edition.Stated = words.Excerpt(words.Clean(node.Content()))
		}
	}
	for _, document := range f.Documents {
		document.Edition = edition
	}
}

func statesVersion(node outline.Node) bool {
	isInList := node.Is(records.Cell) && (node.Parent().PreviousSibling().Is(records.Row) || node.Parent().NextSibling().Is(records.Row))
	return node.Meaning().Is(words.Version) && !isInList && (node.Is(records.Key) || !node.Place().InRecord)
}

func noteEntry(edition *artifacts.Edition, node outline.Node) {
	isEntry := node.Is(records.Row) || isRecord(node) && words.HasWord(node.Line())
	if !isEntry || node.Meaning().Has(words.Changelog) {
		return
	}
	edition.Entries++
	name := versionOf(node)
	if name != "" && compareVersions(artifacts.Version{Name: name}, artifacts.Version{Name: edition.Logged}) > 0 {
		edition.Logged = name
	}
}
