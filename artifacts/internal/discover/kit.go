package discover

import (
	"bytes"
	"io/fs"
	"path"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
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

// SourcesOfKit opens a kit's files of each artifact, or those that audit.documents names in their place.
func SourcesOfKit(fsys fs.FS, settings *config.Config, k *kit.Kit) (sources []*Source) {
	taken, markdown := map[string]bool{}, markdownOfKit(fsys, k)
	add := func(names []string, artifact artifacts.Artifact, foundBy string) {
		for _, name := range names {
			if !taken[name] && !isSideFile(name) && !isExcluded(settings.Excluded, name) {
				taken[name], sources = true, append(sources, newSource(name, artifact, foundBy))
			}
		}
	}
	for _, artifact := range []artifacts.Artifact{artifacts.BRD, artifacts.PRD, artifacts.SAD, artifacts.FeatureSpec} {
		entries, isReplaced := settings.Documents[artifact]
		if !isReplaced {
			add(k.Choose(markdown, artifact), artifact, "name")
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

// markdownOfKit lists the Markdown files at the top and in the kit's folders. It asks neither .gitignore, since many
// teams keep a kit's files to themselves, nor the names that Walk passes over, since a feature may be called "backup".
func markdownOfKit(fsys fs.FS, k *kit.Kit) (names []string) {
	isOwn := func(folder string) bool {
		_, err := fs.Stat(fsys, folder+"/tas.yaml")
		return err != nil && !isDependencyTree(folder) && !k.Ignores(folder) && !kit.IsRoot(fsys, folder)
	}
	folders := slices.DeleteFunc(k.Folders(fsys), func(folder string) bool {
		return k.Ignores(folder) || isBelow(folder, func(above string) bool { return !isOwn(above) })
	})
	folders, listed := append(folders, "."), map[string]bool{}
	for n := 0; n < len(folders); n++ {
		folder := folders[n]
		entries, _ := fs.ReadDir(fsys, folder) // Walk has reported a folder that cannot be listed.
		if listed[folder] || folder != "." && slices.ContainsFunc(entries, maySignProject) && !isOwn(folder) {
			continue
		}
		listed[folder] = true
		for _, entry := range entries {
			switch name := path.Join(folder, entry.Name()); {
			case k.Ignores(name):
			case entry.IsDir() && folder != "." && !isDependencyTree(name):
				folders = append(folders, name)
			case !entry.IsDir() && IsMarkdown(name):
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func maySignProject(entry fs.DirEntry) bool {
	return entry.Name() == "tas.yaml" || entry.IsDir() && (entry.Name()[0] == '.' || entry.Name()[0] == '_')
}
