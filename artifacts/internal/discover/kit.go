package discover

import (
	"bytes"
	"io/fs"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
)

// ShowsTAS reports whether a file has a key that only TAS writes.
func (s *Source) ShowsTAS() bool {
	saved := s.Saved
	if bytes.IndexByte(saved, 0) >= 0 {
		saved = []byte(decode.Text(saved))
	}
	return bytes.Contains(saved, []byte("artifact-status")) || bytes.Contains(saved, []byte("implements_frs"))
}

// SourcesOfKit opens the files that a kit lists for each artifact, or those that audit.documents names in their place.
func SourcesOfKit(fsys fs.FS, settings *config.Config, filesOf func(fs.FS, artifacts.Artifact) []string) (sources []*Source) {
	taken := map[string]bool{}
	add := func(names []string, artifact artifacts.Artifact, foundBy string) {
		for _, name := range names {
			if !taken[name] && !isSideFile(name) && !isExcluded(settings.Excluded, name) {
				taken[name], sources = true, append(sources, newSource(name, artifact, foundBy))
			}
		}
	}
	for _, artifact := range []artifacts.Artifact{artifacts.PRD, artifacts.SAD, artifacts.FeatureSpec} {
		entries, isReplaced := settings.Documents[artifact]
		if !isReplaced {
			add(filesOf(fsys, artifact), artifact, "name")
		}
		for _, entry := range entries {
			names := expand(fsys, entry.Value, settings.Excluded)
			if len(names) == 0 {
				sources = append(sources, unmatched(entry, artifact))
			}
			add(slices.Sorted(slices.Values(names)), artifact, "configuration")
		}
	}
	parallel.Each(len(sources), func(_, n int) {
		if sources[n].Failure == nil {
			sources[n].load(fsys, decode.ReadFile)
		}
	})
	return sources
}
