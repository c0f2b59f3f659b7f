package project

import (
	"cmp"
	"io/fs"
	"iter"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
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
func (l kitLoader) load(hasOtherDocuments bool) *artifacts.Project {
	if l.settings.OwnKit != nil {
		return l.read(l.settings.OwnKit, "audit.kit says so")
	}
	if l.settings.Kit != "" || l.settings.NeedsMatrix {
		return nil
	}
	return l.detect(hasOtherDocuments)
}

// detect returns the project as the first kit whose sign it bears out, or nil.
func (l kitLoader) detect(hasOtherDocuments bool) *artifacts.Project {
	isUnread := func(document *artifacts.Document) bool { return document.Failure != nil }
	for n, k := range kit.All() {
		var project *artifacts.Project
		for _, sign := range k.Signs {
			path := sign.Found(l.fsys)
			if path == "" || !sign.MayBeMet(l.textsOf(k)) {
				continue
			}
			if project == nil {
				project = l.read(k, "")
			}
			isAllThereIs := !hasOtherDocuments && len(project.Documents) > 0
			if sign.IsMet(project) || sign.Root && isAllThereIs || len(sign.Needs) == 0 && slices.ContainsFunc(project.Documents, isUnread) {
				project.WhyKit = "it has " + path + otherKits(l.fsys, kit.All()[n+1:])
				return project
			}
		}
	}
	return nil
}

// otherKits says how to choose each of some kits whose sign the project has.
func otherKits(fsys fs.FS, kits []*kit.Kit) (text string) {
	for _, k := range kits {
		if path := k.RootSign(fsys); path != "" {
			text += "; for " + path + ", set audit.kit to " + k.Name
		}
	}
	return text
}

func (l kitLoader) sourcesOf(k *kit.Kit) []*discover.Source {
	settings := *l.settings
	settings.Excluded = l.options.excluded(settings.Settings)
	return discover.SourcesOfKit(l.fsys, &settings, k)
}

func (l kitLoader) textsOf(k *kit.Kit) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, source := range l.sourcesOf(k) {
			if !yield(decode.Text(source.Saved)) {
				return
			}
		}
	}
}

func (l kitLoader) read(k *kit.Kit, why string) *artifacts.Project {
	sources := l.sourcesOf(k)
	inputs, readers := make([]kit.Input, len(sources)), make([]*outline.Reader, parallel.Workers())
	for n := range readers {
		readers[n] = outline.NewReader(l.language)
	}
	parallel.Each(len(sources), func(worker, n int) {
		source := sources[n]
		inputs[n] = k.Outline(readers[worker], source.Identity, source.Saved)
		inputs[n].FoundBy, inputs[n].Failure = source.FoundBy, cmp.Or(source.Failure, inputs[n].Failure)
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
