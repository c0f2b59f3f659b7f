package discover

import (
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// OwnFeaturePrefix returns the FT of features/FT-001.md, where the folder of Features names its files by one prefix
// that is not known. It returns "" for any other project.
func (l *Listing) OwnFeaturePrefix(language *outline.Language) (prefix string) {
	c := classifier{language}
	holdsFeatures := map[string]bool{}
	for _, file := range l.markdown {
		folder := path.Dir(file.path)
		if _, seen := holdsFeatures[folder]; !seen {
			holdsFeatures[folder] = c.folderMeaning(folder).concept == words.DocFeature
		}
		if !holdsFeatures[folder] {
			continue
		}
		if _, kind := c.idIn(baseName(file.path)); kind == c.Kinds.Spec {
			return ""
		}
		tokens := c.IDs.Scan(baseName(file.path))
		if len(tokens) == 0 || tokens[0].Start > 0 || !tokens[0].Foreign() || tokens[0].Is(ids.Loose) {
			continue
		}
		own, _, _ := strings.Cut(tokens[0].Key, "-")
		if prefix != "" && own != prefix {
			return ""
		}
		prefix = own
	}
	return prefix
}
