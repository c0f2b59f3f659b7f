package project

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

// MayRead is false only when Load would not take a file, with any of these texts, for an artifact. It reads tas.yaml and
// no other file, so its cost does not grow with the project. Where other files decide, it is true.
func MayRead(fsys fs.FS, name string, texts ...[]byte) bool {
	if fsys == nil || !fs.ValidPath(name) {
		return true
	}
	paths := newPaths(fsys)
	settings, err := loadConfig(paths, Options{})
	if err != nil {
		return true
	}
	file := loneFile{name, settings}
	if slices.ContainsFunc(texts, file.mayBeOfTAS) {
		return true
	}
	isTAS := settings.Kit == config.TAS || settings.Kit == "" && (settings.ShowsTAS || paths.find(".tas") != "")
	return !isTAS && slices.ContainsFunc(kit.All(), file.mayBeOfKit)
}

// loneFile is a file in a project that has no other. The others can only take it out of the audit, by .gitignore or as a
// better spec of its Feature, but for one thing: their names can show the project's own prefix for Features.
type loneFile struct {
	name     string
	settings *config.Config
}

func (f loneFile) with(text []byte) fs.FS { return fstest.MapFS{f.name: {Data: text}} }

func (f loneFile) isAmong(sources []*discover.Source) bool {
	return slices.ContainsFunc(sources, func(source *discover.Source) bool { return source.Path == f.name })
}

func (f loneFile) mayBeOfKit(k *kit.Kit) bool {
	return f.isAmong(discover.SourcesOfKit(f.with(nil), f.settings, k.Files))
}

func (f loneFile) mayBeOfTAS(text []byte) bool {
	language := outline.NewLanguage(f.settings.Kinds, f.settings.Words, f.settings.Prefixes)
	if f.isFound(text, language) {
		return true
	}
	// Any unknown prefix in the path or the text could be that of the project's Features.
	prefixes := map[string]artifacts.Kind{}
	for _, token := range language.IDs.Scan(strings.NewReplacer("/", "\n", ".", "\n").Replace(f.name) + "\n" + decode.Text(text)) {
		if token.Foreign() {
			prefix, _, _ := strings.Cut(token.Key, "-")
			prefixes[prefix] = f.settings.Kinds.Spec.ID
		}
	}
	if len(prefixes) == 0 {
		return false
	}
	maps.Copy(prefixes, f.settings.Prefixes)
	return f.isFound(text, outline.NewLanguage(f.settings.Kinds, f.settings.Words, prefixes))
}

// isFound is true after an error too, which Load will then report.
func (f loneFile) isFound(text []byte, language *outline.Language) bool {
	listing, err := discover.Walk(context.Background(), f.with(text), f.settings.Excluded, nil)
	if err != nil {
		return true
	}
	sources, err := listing.Sources(context.Background(), f.with(text), f.settings, language)
	return err != nil || f.isAmong(sources)
}
