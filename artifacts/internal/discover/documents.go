package discover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Source is the file of an artifact, as it was saved.
type Source struct {
	outline.Identity
	// FoundBy says how the artifact was told: by configuration, frontmatter, name, folder or title.
	FoundBy string
	Saved   []byte
	Failure *artifacts.Problem

	// listsDecisions is true of an index or a log of ADRs.
	listsDecisions bool
}

func newSource(name string, artifact artifacts.Artifact, foundBy string) *Source {
	return &Source{Identity: outline.Identity{Path: name, Artifacts: []artifacts.Artifact{artifact}}, FoundBy: foundBy}
}

// Open reads a file that is no artifact, such as that of the lenses.
func Open(fsys fs.FS, name string) *Source {
	source := newSource(name, artifacts.NoArtifact, "")
	source.load(fsys, decode.ReadFile)
	return source
}

func (s *Source) load(fsys fs.FS, read func(fs.FS, string, int64) ([]byte, error)) {
	var err error
	s.Saved, err = read(fsys, s.Path, decode.DocumentLimit)
	s.Failure, _ = errors.AsType[*artifacts.Problem](err)
	if isLFSPointer(s.Saved) {
		s.Saved, s.Failure = nil, lfsProblem(s.Path)
	}
}

// Sources returns the files of the project's artifacts, in the order of the chain.
func (l *Listing) Sources(ctx context.Context, fsys fs.FS, settings *config.Config, language *outline.Language) ([]*Source, error) {
	c := classifier{language}
	sources, chosen := c.configured(fsys, settings)
	found := make([]discovered, len(l.markdown))
	err := parallel.EachUntil(ctx, len(found), func(_, n int) {
		if file := l.markdown[n]; !chosen[file.path] && !chosen[file.real] {
			found[n] = c.discover(fsys, file)
		}
	})
	specified := map[string]bool{}
	for _, file := range found {
		specified[file.feature] = specified[file.feature] || file.listsFRs
	}
	for n, file := range found {
		l.noteDropped(l.markdown[n], file)
		if file.Source == nil || chosen[l.markdown[n].real] {
			continue
		}
		_, replaced := settings.Documents[file.Stage()]
		// Beside a Feature's spec lie its notes and task lists, which bear its ID too.
		isBesideSpec := file.Is(artifacts.FeatureSpec) && !file.listsFRs && (file.feature == "" || specified[file.feature])
		if file.feature == "" && file.Failure != nil && !isReadme(file.Path) {
			isBesideSpec = false // Only its text could tell.
		}
		if replaced && !file.IsADR || isBesideSpec {
			continue
		}
		chosen[l.markdown[n].real] = true
		sources = append(sources, file.Source)
	}
	l.settleTemplates()
	c.adoptChapters(sources)
	joinLogsToSAD(sources)
	SortSources(sources)
	return sources, cmp.Or(err, l.account(fsys, c, settings, sources))
}

// discovered is what became of a Markdown file. It has no Source when it is not to be read.
type discovered struct {
	*Source
	feature  string
	listsFRs bool
	// isTemplate, isIgnored and unreadable say why there is no Source.
	isTemplate, isIgnored bool
	unreadable            *artifacts.Problem
}

func (c classifier) discover(fsys fs.FS, file markdownFile) discovered {
	source := newSource(file.path, artifacts.NoArtifact, "")
	load := sync.OnceFunc(func() { source.load(fsys, decode.ReadRegular) })
	byName := c.byName(file.path)
	// A file that is named like an artifact is about to be read anyway.
	if byName.artifact() != artifacts.NoArtifact {
		load()
	} else if source.Saved = peek(fsys, file.path); source.Saved == nil || isLFSPointer(source.Saved) {
		load() // This says what is wrong with it.
	}
	h := readHead(source.Saved)
	text := func() string {
		load()
		return decode.Text(source.Saved)
	}
	found := c.classify(file.path, byName, h)
	if whole := c.wholeAround(file.path); c.isPartOf(whole, found, file.path, h, text) {
		found = whole
	}
	mayBeLog := found.foundBy == "" && byName.foundBy == "" && !h.isPrompt && c.namesDecisions(baseName(file.path))
	if found.concept == words.DocADR || mayBeLog {
		source.listsDecisions = c.listsDecisions(file.path, h, text())
	}
	if mayBeLog && source.listsDecisions {
		found = class{words.DocADR, "name"}
	}
	source.Artifacts[0], source.FoundBy, source.IsADR = found.artifact(), found.foundBy, found.concept == words.DocADR
	switch {
	case source.Is(artifacts.NoArtifact) && (byName.foundBy != "" || file.ignored):
		return discovered{isTemplate: isNamedAsTemplate(file.path)}
	case source.Is(artifacts.NoArtifact):
		return discovered{isTemplate: isNamedAsTemplate(file.path), unreadable: source.Failure}
	case file.ignored && !source.Is(artifacts.ScanReport):
		return discovered{isIgnored: true}
	}
	load()
	if !source.Is(artifacts.FeatureSpec) {
		return discovered{Source: source}
	}
	return discovered{Source: source, feature: c.featureKey(file.path, h), listsFRs: h.listsFRs}
}

// configured returns the files that audit.documents names. A pattern that matches nothing is a source that failed.
func (c classifier) configured(fsys fs.FS, settings *config.Config) (sources []*Source, chosen map[string]bool) {
	chosen = map[string]bool{}
	byPath := map[string]*Source{}
	for artifact := artifacts.BRD; artifact <= artifacts.Matrix; artifact++ {
		for _, entry := range settings.Documents[artifact] {
			names := expand(fsys, entry.Value, settings.Excluded)
			mayComeLater := artifact > artifacts.SAD && strings.ContainsAny(entry.Value, "*?")
			if len(names) == 0 && !mayComeLater {
				sources = append(sources, unmatched(entry, artifact))
			}
			for _, name := range names {
				source := byPath[name]
				if source == nil {
					source = newSource(name, artifact, "configuration")
					source.IsADR = artifact == artifacts.SAD && c.classify(name, c.byName(name), head{}).concept == words.DocADR
					byPath[name], chosen[name], sources = source, true, append(sources, source)
				} else if !source.Is(artifact) {
					source.Artifacts = append(source.Artifacts, artifact)
				}
			}
		}
	}
	parallel.Each(len(sources), func(_, n int) {
		source := sources[n]
		if source.Failure == nil {
			source.load(fsys, decode.ReadFile)
		}
		source.listsDecisions = source.IsADR && c.listsDecisions(source.Path, readHead(source.Saved), decode.Text(source.Saved))
	})
	return sources, chosen
}

func unmatched(entry artifacts.Entry, artifact artifacts.Artifact) *Source {
	source := newSource(entry.Value, artifact, "configuration")
	source.Failure = &artifacts.Problem{
		At: entry.At, Observed: fmt.Sprintf("%q under audit.documents.%s matches no file", entry.Value, artifact.Key()), Fix: "correct the path, which is taken from the root",
	}
	return source
}

func expand(fsys fs.FS, pattern string, excluded []artifacts.Entry) []string {
	if info, err := fs.Stat(fsys, pattern); err == nil && !info.IsDir() {
		return []string{pattern}
	} else if err == nil {
		pattern += "/**"
	}
	names, _ := doublestar.Glob(fsys, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // The pattern was validated.
	return slices.DeleteFunc(names, func(name string) bool { return !IsMarkdown(name) || isSideFile(name) || isExcluded(excluded, name) })
}
