package project

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/facts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/reader"
	"github.com/tas-audit/tas-audit/artifacts/internal/tas"
)

// loader reads the documents of one project.
type loader struct {
	*paths
	options  Options
	settings *config.Config
	listing  *discover.Listing

	// These are set by discover.
	sources  []*discover.Source
	language *outline.Language
	// languageKey differs for languages that read a file differently.
	languageKey string
}

// load tells the kit, and reads the project as that.
func (l *loader) load(ctx context.Context) (*artifacts.Project, error) {
	walked := l.listing.Clone()
	if err := l.discover(ctx); err != nil {
		return nil, err
	}
	project := &artifacts.Project{Settings: l.settings.Settings, UsesTAS: l.find("tas.yaml") != "" || l.find(".tas") != ""}
	if !isTAS(l.settings, l.paths, l.sources) {
		if ofKit := (kitLoader{l.fsys, l.settings, l.language, l.options}).load(len(l.sources) > 0); ofKit != nil {
			return ofKit, nil
		}
		l.listing = walked
		if err := l.turnFreeForm(ctx, project); err != nil {
			return nil, err
		}
	}
	return project, l.read(ctx, project)
}

// discover finds the artifacts, and the language in which to read them.
func (l *loader) discover(ctx context.Context) (err error) {
	language := languageOf(l.listing, l.settings.Kinds, l.settings)
	l.sources, err = l.listing.Sources(ctx, l.fsys, l.settings, language)
	templates := readTemplates(l.fsys, l.listing.Templates)
	l.language, l.languageKey = language.WithTemplates(templates), languageKey(l.settings, templates)
	return err
}

func (l *loader) read(ctx context.Context, project *artifacts.Project) error {
	inputs, err := l.parseAll(ctx, l.sources, func(source *discover.Source) {
		if source.Failure == nil {
			l.options.hashes.note(source.Path, source.Saved)
		}
		source.Saved = nil
	})
	if err != nil {
		return err
	}
	if l.options.Parsed != nil {
		l.options.Parsed()
	}
	// Link leaves a core idle for a while, so the search for includes runs beside it.
	includes := parallel.Start(func() []artifacts.Omission {
		return l.listing.UnreadIncludes(l.fsys, l.settings.Excluded, outlinesOf(inputs))
	})
	defer includes()
	loadLenses(project, l.paths, l.language, l.options.hashes)
	index, err := reader.Link(ctx, project, l.settings.Kinds, inputs, facts.Options{Locate: l.locate, Wording: l.options.Wording})
	if err != nil {
		return err
	}
	project.Omissions = slices.Concat(l.listing.Omissions, includes(), index.UnreadRuns(), index.UnreadInChangelogs(), project.Omissions)
	if l.options.Evidence {
		loadEvidence(project, evidenceInput{l.fsys, l.listing, index, l.language, l.options})
	}
	if l.options.Wording || l.options.Inputs {
		parallel.Each(len(index.Files), func(_, n int) { tas.ReadEdition(index.Files[n]) })
	}
	return nil
}

func outlinesOf(inputs []reader.Input) []*outline.File {
	files := make([]*outline.File, len(inputs))
	for n, input := range inputs {
		files[n] = input.File.File
	}
	return files
}

// languageOf adds to the settings the prefix that the project's Feature files show.
func languageOf(listing *discover.Listing, table *kinds.Table, settings *config.Config) *outline.Language {
	language := outline.NewLanguage(table, settings.Words, settings.Prefixes)
	prefix := listing.OwnFeaturePrefix(language)
	if prefix == "" {
		return language
	}
	if settings.Prefixes == nil {
		settings.Prefixes = map[string]artifacts.Kind{}
	}
	settings.Prefixes[prefix] = table.Spec.ID
	return outline.NewLanguage(table, settings.Words, settings.Prefixes)
}

// readTemplates leaves out one that cannot be read: its guidance then counts as text.
func readTemplates(fsys fs.FS, names []string) (templates [][]byte) {
	const largestTemplate = 256 << 10
	for _, name := range names {
		if data, err := decode.ReadFile(fsys, name, largestTemplate); err == nil {
			templates = append(templates, data)
		}
	}
	return templates
}

var templateSeed = maphash.MakeSeed()

// languageKey differs for configurations and templates that read a file differently. A parsed file points into
// its table of kinds, so only the very same table will do.
func languageKey(settings *config.Config, templates [][]byte) string {
	return fmt.Sprintf("%p %q %v %x", settings.Kinds, settings.Words, settings.Prefixes, maphash.Bytes(templateSeed, bytes.Join(templates, []byte{0})))
}

// parseAll takes the largest file first, so that the cores finish together.
func (l *loader) parseAll(ctx context.Context, sources []*discover.Source, afterEach func(*discover.Source)) ([]reader.Input, error) {
	order := make([]int, len(sources))
	for n := range order {
		order[n] = n
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(sources[b].Saved), len(sources[a].Saved)) })
	parsers := make([]*reader.Parser, parallel.Workers())
	for n := range parsers {
		parsers[n] = reader.NewParser(l.language)
	}
	var files *reader.Cache
	if l.options.Cache != nil {
		files = &l.options.Cache.files
	}
	inputs := make([]reader.Input, len(sources))
	err := parallel.EachUntil(ctx, len(order), func(worker, n int) {
		source := sources[order[n]]
		inputs[order[n]] = reader.Input{File: files.Parse(parsers[worker], l.languageKey, source.Identity, source.Saved), FoundBy: source.FoundBy, Failure: source.Failure}
		afterEach(source)
	})
	return inputs, err
}

func loadLenses(project *artifacts.Project, paths *paths, language *outline.Language, read *hashes) {
	name := paths.find(artifacts.LensFile)
	if name == "" {
		return
	}
	source := discover.Open(paths.fsys, name)
	read.note(name, source.Saved)
	input := reader.Input{File: reader.NewParser(language).Parse(source.Identity, source.Saved), Failure: source.Failure}
	project.LensDocument, project.Lenses = input.Documents(language.Kinds.Schema)[0], tas.Lenses(input.File.File)
	project.LensDocument.Hidden = slices.Clone(input.File.Hidden)
}
