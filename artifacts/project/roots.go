package project

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
)

// Roots lists the folders of fsys that are projects, with "." for its top. It leaves out what the top's audit.exclude names.
func Roots(fsys fs.FS) ([]string, error) {
	if fsys == nil {
		return nil, &artifacts.Problem{Observed: "no file system was given"}
	}
	var excluded []artifacts.Entry
	settings, err := loadConfig(newPaths(fsys), Options{})
	if err == nil { // The audit of the top reports a broken configuration.
		excluded = settings.Excluded
	}
	return discover.Projects(fsys, excluded, func(folder string) bool { return kit.IsRoot(fsys, folder) })
}

// IsFolderOfKit reports whether fsys is the root of a kit's project, and a folder lies among that kit's documents.
func IsFolderOfKit(fsys fs.FS, folder string) bool {
	holds := func(own string) bool { return strings.HasPrefix(folder+"/", own+"/") }
	return fsys != nil && slices.ContainsFunc(kit.All(), func(k *kit.Kit) bool {
		return k.RootSign(fsys) != "" && slices.ContainsFunc(k.Folders(fsys), holds)
	})
}

// excluded is audit.exclude, and the projects that are audited apart.
func (o Options) excluded(settings artifacts.Settings) []artifacts.Entry {
	all := slices.Clone(settings.Excluded)
	for _, folder := range o.Apart {
		all = append(all, artifacts.Entry{Value: discover.Literal(folder)})
	}
	return all
}
