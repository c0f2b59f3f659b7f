package project

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
)

// KitSchemas returns the schema of each kit other than TAS, with its checks.
func KitSchemas() (all []*artifacts.Schema) {
	for _, k := range kit.All() {
		all = append(all, k.Schema)
	}
	return all
}

// kitLoader reads a project of another kit than TAS.
type kitLoader struct {
	fsys     fs.FS
	settings *config.Config
	language *outline.Language
	options  Options
}

// isTAS reports whether a project is one of TAS. found are the files that would then be read.
func isTAS(settings *config.Config, paths *paths, found []*discover.Source) bool {
	if settings.Kit != "" {
		return settings.Kit == config.TAS
	}
	return settings.ShowsTAS || paths.find(".tas") != "" || slices.ContainsFunc(found, (*discover.Source).ShowsTAS)
}

// load returns nil for a project that follows none of these kits.
func (l kitLoader) load() *artifacts.Project {
	chosen := l.settings.Kit
	if l.settings.NeedsMatrix {
		return nil
	}
	for _, k := range kit.All() {
		if k.Name == chosen {
			return l.read(k, "audit.kit says so")
		}
		for _, sign := range k.Signs {
			path := sign.Found(l.fsys)
			if chosen != "" || path == "" {
				continue
			}
			// A kit that is only installed must not hide the documents that the project does have.
			if project := l.read(k, "it has "+path); hasRequirements(project) && sign.IsMet(project) {
				return project
			}
		}
	}
	return nil
}

func hasRequirements(project *artifacts.Project) bool {
	isUnread := func(document *artifacts.Document) bool { return document.Failure != nil }
	return len(project.Items) > 0 && project.Items[0].Document.Artifact == artifacts.PRD || slices.ContainsFunc(project.Documents, isUnread)
}

func (l kitLoader) read(k *kit.Kit, why string) *artifacts.Project {
	sources := discover.SourcesOfKit(l.fsys, l.settings, k.Files)
	inputs, readers := make([]kit.Input, len(sources)), make([]*outline.Reader, parallel.Workers())
	for n := range readers {
		readers[n] = outline.NewReader(l.language)
	}
	parallel.Each(len(sources), func(worker, n int) {
		source := sources[n]
		inputs[n] = kit.Input{File: readers[worker].Read(source.Identity, source.Saved), FoundBy: source.FoundBy}
		inputs[n].Failure = cmp.Or(source.Failure, inputs[n].Failure)
		if source.Failure == nil {
			l.options.hashes.note(source.Path, source.Saved)
		}
	})
	project := &artifacts.Project{Settings: l.settings.Settings, WhyKit: why}
	k.Read(project, inputs)
	if l.options.Evidence {
		project.Evidence = &artifacts.Evidence{}
	}
	return project
}
