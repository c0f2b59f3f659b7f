package project

import (
	"io/fs"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/testjoin"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

func (in evidenceInput) readSources(found *artifacts.Evidence) []testjoin.Source {
	sources := make([]testjoin.Source, len(in.listing.TestSources))
	errs := make([]error, len(sources))
	parallel.Each(len(sources), func(_, n int) {
		name := in.listing.TestSources[n]
		var data []byte
		data, errs[n] = decode.ReadFile(in.fsys, name, decode.DocumentLimit)
		sources[n] = testjoin.Source{Path: name, File: testsource.Read(name, decode.Text(data))}
	})
	packages := goPackages{fsys: in.fsys, importPaths: map[string]string{}}
	for n, err := range errs {
		if err != nil {
			fail(found, sources[n].Path, err)
		}
		if sources[n].Style == testsource.ByGoPackage {
			sources[n].ImportPath = packages.importPath(path.Dir(sources[n].Path))
		}
	}
	return sources
}

// goPackages finds the import path of a folder, by which go test names its package.
type goPackages struct {
	fsys        fs.FS
	importPaths map[string]string
}

// importPath is empty for a folder with no go.mod in or above it.
func (g goPackages) importPath(folder string) string {
	found, isKnown := g.importPaths[folder]
	if isKnown {
		return found
	}
	found = g.moduleIn(folder)
	if found == "" && folder != "." && g.importPath(path.Dir(folder)) != "" {
		found = g.importPath(path.Dir(folder)) + "/" + path.Base(folder)
	}
	g.importPaths[folder] = found
	return found
}

func (g goPackages) moduleIn(folder string) string {
	data, _ := decode.ReadFile(g.fsys, path.Join(folder, "go.mod"), decode.DocumentLimit) // Most folders have none.
	for line := range strings.Lines(string(data)) {
		if fields := strings.Fields(line); len(fields) >= 2 && fields[0] == "module" {
			return strings.Trim(fields[1], `"`)
		}
	}
	return ""
}
