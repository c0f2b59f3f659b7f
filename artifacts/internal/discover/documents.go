package discover

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const headSize = 4096

// Documents returns the project's documents with their text, in the order of the chain. Each element is one file,
// listed once for each artifact that it is.
func (l *Listing) Documents(fsys fs.FS, settings *config.Config, language roles.Language) [][]*artifacts.Document {
	c := classifier{language}
	files, chosen := c.configured(fsys, settings)
	found := make([]discovered, len(l.markdown))
	parallel.Each(len(found), func(_, n int) {
		if file := l.markdown[n]; !chosen[file.path] && !chosen[file.real] {
			found[n] = c.discover(fsys, file)
		}
	})
	specified := map[string]bool{}
	for _, file := range found {
		specified[file.feature] = specified[file.feature] || file.listsFRs
	}
	for n, file := range found {
		if file.document == nil || chosen[l.markdown[n].real] {
			continue
		}
		_, replaced := settings.Documents[file.document.Artifact]
		// Beside a Feature's spec lie its notes and task lists, which bear its ID too.
		if replaced && !file.document.IsADR || file.document.Artifact == artifacts.FeatureSpec && !file.listsFRs && (file.feature == "" || specified[file.feature]) {
			continue
		}
		chosen[l.markdown[n].real] = true
		files = append(files, []*artifacts.Document{file.document})
	}
	slices.SortFunc(files, func(a, b []*artifacts.Document) int {
		return cmp.Or(cmp.Compare(a[0].Artifact, b[0].Artifact), cmp.Compare(a[0].Path, b[0].Path))
	})
	return files
}

type discovered struct {
	document *artifacts.Document
	feature  string
	listsFRs bool
}

func (c classifier) discover(fsys fs.FS, file markdownFile) discovered {
	document := &artifacts.Document{Path: file.path}
	var h head
	// A file that is named like an artifact is about to be read anyway.
	byName := c.byName(file.path)
	whole := byName.artifact() != artifacts.NoArtifact
	if whole {
		load(fsys, document, decode.ReadRegular)
		h = readHead(document.Text)
	} else {
		h = readHead(peek(fsys, file.path))
	}
	class := c.classify(file.path, byName, h)
	document.Artifact, document.FoundBy, document.IsADR = class.artifact(), class.foundBy, class.concept == words.DocADR
	if document.Artifact == artifacts.NoArtifact || file.ignored && document.Artifact != artifacts.ScanReport {
		return discovered{}
	}
	if !whole {
		load(fsys, document, decode.ReadRegular)
	}
	if document.Artifact != artifacts.FeatureSpec {
		return discovered{document: document}
	}
	return discovered{document, c.featureKey(file.path, h), h.listsFRs}
}

// peek returns the top of a file, or nothing when it cannot be read: its name or folder must then say what it is.
func peek(fsys fs.FS, name string) string {
	file, err := fsys.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data := make([]byte, headSize)
	n, _ := io.ReadFull(file, data)
	return decode.Text(data[:n])
}

// Load sets a document's text, or its failure.
func Load(fsys fs.FS, document *artifacts.Document) { load(fsys, document, decode.ReadFile) }

func load(fsys fs.FS, document *artifacts.Document, read func(fs.FS, string, int64) ([]byte, error)) {
	data, err := read(fsys, document.Path, decode.DocumentLimit)
	document.Failure, _ = errors.AsType[*artifacts.Problem](err)
	if document.Text = decode.Text(data); strings.Contains(document.Text, "\x00") {
		document.Text = ""
		document.Failure = &artifacts.Problem{At: artifacts.Position{File: document.Path}, Observed: "is not a text file", Fix: "save it as Markdown in UTF-8"}
	}
}

// configured returns the files that audit.documents names. A pattern that matches nothing is a document that failed.
func (c classifier) configured(fsys fs.FS, settings *config.Config) (files [][]*artifacts.Document, chosen map[string]bool) {
	chosen = map[string]bool{}
	places := map[string]int{}
	for artifact := artifacts.BRD; artifact <= artifacts.Matrix; artifact++ {
		for _, entry := range settings.Documents[artifact] {
			names := expand(fsys, entry.Value, settings.Excluded)
			if len(names) == 0 && (artifact <= artifacts.SAD || !strings.ContainsAny(entry.Value, "*?")) {
				files = append(files, []*artifacts.Document{{Path: entry.Value, Artifact: artifact, FoundBy: "configuration", Failure: &artifacts.Problem{
					At: entry.At, Observed: fmt.Sprintf("%q under audit.documents.%s matches no file", entry.Value, artifact.Key()), Fix: "correct the path, which is taken from the root",
				}}})
			}
			for _, name := range names {
				document := &artifacts.Document{Path: name, Artifact: artifact, FoundBy: "configuration"}
				if place, known := places[name]; !known {
					document.IsADR = artifact == artifacts.SAD && c.classify(name, c.byName(name), head{}).concept == words.DocADR
					places[name], chosen[name], files = len(files), true, append(files, []*artifacts.Document{document})
				} else if same := files[place]; same[len(same)-1].Artifact != artifact {
					files[place] = append(same, document)
				}
			}
		}
	}
	parallel.Each(len(files), func(_, n int) {
		if first := files[n][0]; first.Failure == nil {
			Load(fsys, first)
			for _, other := range files[n][1:] {
				other.Text = first.Text
			}
		}
	})
	return files, chosen
}

func expand(fsys fs.FS, pattern string, excluded []artifacts.Entry) []string {
	if info, err := fs.Stat(fsys, pattern); err == nil && !info.IsDir() {
		return []string{pattern}
	} else if err == nil {
		pattern += "/**"
	}
	names, _ := doublestar.Glob(fsys, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // The pattern was validated.
	return slices.DeleteFunc(names, func(name string) bool { return !IsMarkdown(name) || isExcluded(excluded, name) })
}
