package project

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/survey"
)

// turnFreeForm finds the files again as the generic kit does, and lets their headings tell the kinds.
func (l *loader) turnFreeForm(ctx context.Context, project *artifacts.Project) (err error) {
	project.WhyKit = "it has no sign of TAS or of another kit"
	if l.settings.Kit != "" {
		project.WhyKit = "audit.kit says so"
	} else if l.settings.NeedsMatrix {
		if others := otherKits(l.fsys, kit.All()); others != "" {
			project.WhyKit = "tas.yaml steers the reading, and names no kit" + others
		}
	}
	if l.settings, err = l.settings.FreeForm(); err != nil {
		return err
	}
	if err = l.discover(ctx); err != nil {
		return err
	}
	// Most files are read the same after the survey, and need not be parsed twice.
	l.options.Cache = cmp.Or(l.options.Cache, &Cache{})
	candidates := slices.Concat(l.sources, l.listing.Others(l.fsys, l.language, l.sources))
	inputs, err := l.parseAll(ctx, candidates, func(*discover.Source) {})
	if err != nil {
		return err
	}
	found := survey.Take(outlinesOf(inputs), survey.Settings{Prefixes: l.settings.Prefixes, Documents: l.settings.Documents})
	l.sources, project.ToldKinds = withStages(candidates, found.Stages), found.Prefixes
	project.Omissions = found.Unread
	if len(found.Told.Keys) > 0 || found.ByFolder != 0 {
		l.language = l.language.WithTold(found.Told).WithScopes(found.ByFolder)
		l.languageKey += fmt.Sprintf(" %x %x", found.ByFolder, maphash.String(templateSeed, fmt.Sprint(found.Told)))
	}
	return nil
}

// withStages adds to each file the further artifacts that it is, and drops those that are still none.
func withStages(candidates []*discover.Source, stages map[string][]artifacts.Artifact) (sources []*discover.Source) {
	for _, source := range candidates {
		all := slices.DeleteFunc(slices.Concat(source.Artifacts, stages[source.Path]), func(artifact artifacts.Artifact) bool { return artifact == artifacts.NoArtifact })
		if len(all) > 0 {
			slices.Sort(all)
			source.Artifacts, sources = all, append(sources, source)
		}
	}
	discover.SortSources(sources)
	return sources
}
