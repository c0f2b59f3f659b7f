package project

import (
	"io/fs"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

// omissionsOf gathers what was left out: folders, included files, and records inside the documents.
func omissionsOf(fsys fs.FS, listing *discover.Listing, settings *config.Config, index *define.Index) []artifacts.Omission {
	documents := make([]*outline.File, len(index.Files))
	for n, file := range index.Files {
		documents[n] = file.File
	}
	return slices.Concat(listing.Omissions, listing.UnreadIncludes(fsys, settings.Excluded, documents), index.UnreadRuns(), index.UnreadInChangelogs())
}
