package project

import (
	"context"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/discover"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

// MayRead is false only when Load would not take a file, with any of these texts, for an artifact. It reads only the
// settings, so its cost does not grow with the project. Where other files decide, it is true.
func MayRead(fsys fs.FS, name string, texts ...[]byte) bool {
	if fsys == nil || !fs.ValidPath(name) {
		return true
	}
	paths := newPaths(fsys)
	settings, err := loadConfig(paths, Options{})
	if err != nil {
		return true
	}
	file := newLoneFile(name, settings)
	if slices.ContainsFunc(texts, file.mayBeDiscovered) {
		return true
	}
	if isTAS(settings, paths, nil) {
		return false
	}
	freeForm, err := settings.FreeForm()
	kits := kit.All()
	if settings.OwnKit != nil {
		kits = []*kit.Kit{settings.OwnKit}
	}
	if err != nil || slices.ContainsFunc(kits, func(k *kit.Kit) bool { return file.mayBeOfKit(k, fsys) }) {
		return true
	}
	file = newLoneFile(name, freeForm)
	return slices.ContainsFunc(texts, file.mayBeDiscovered) || slices.ContainsFunc(texts, file.mayListItems)
}

// loneFile is a file in a project that has no other. Other files mostly take one out of the audit, by .gitignore or as
// a better spec of its Feature. Where they could bring it in, a method says so.
type loneFile struct {
	name     string
	settings *config.Config
	language *outline.Language
}

func newLoneFile(name string, settings *config.Config) loneFile {
	return loneFile{name, settings, outline.NewLanguage(settings.Kinds, settings.Words, settings.Prefixes)}
}

func (f loneFile) with(text []byte) fs.FS { return fstest.MapFS{f.name: {Data: text}} }

func (f loneFile) isAmong(sources []*discover.Source) bool {
	return slices.ContainsFunc(sources, func(source *discover.Source) bool { return source.Path == f.name })
}

func (f loneFile) mayBeOfKit(k *kit.Kit, fsys fs.FS) bool {
	holdsIt := func(folder string) bool { return strings.HasPrefix(f.name, folder+"/") }
	return slices.ContainsFunc(k.NamedFolders(fsys), holdsIt) || f.isAmong(discover.SourcesOfKit(f.with(nil), f.settings, k))
}

func (f loneFile) mayBeDiscovered(text []byte) bool {
	if f.isDiscovered(text, f.language) {
		return true
	}
	// The names of other files could make any unknown prefix that of the project's Features.
	prefixes := map[string]artifacts.Kind{}
	for _, token := range f.language.IDs.Scan(strings.NewReplacer("/", "\n", ".", "\n").Replace(f.name) + "\n" + decode.Text(text)) {
		if token.Foreign() {
			prefix, _, _ := strings.Cut(token.Key, "-")
			prefixes[prefix] = f.settings.Kinds.Spec.ID
		}
	}
	if len(prefixes) == 0 {
		return false
	}
	maps.Copy(prefixes, f.settings.Prefixes)
	language := *f.language
	language.IDs = ids.NewScanner(f.settings.Kinds, prefixes, language.Vocabulary)
	return f.isDiscovered(text, &language)
}

// isDiscovered is true after an error too, which Load will then report.
func (f loneFile) isDiscovered(text []byte, language *outline.Language) bool {
	listing, err := discover.Walk(context.Background(), f.with(text), f.settings.Excluded, nil)
	if err != nil {
		return true
	}
	sources, err := listing.Sources(context.Background(), f.with(text), f.settings, language)
	return err != nil || f.isAmong(sources)
}

// mayListItems is true of a file that the survey of a free-form project looks at, if it has anything like an ID. The other
// files decide whether its headings are believed.
func (f loneFile) mayListItems(saved []byte) bool {
	listing, err := discover.Walk(context.Background(), f.with(saved), f.settings.Excluded, nil)
	if err != nil {
		return true
	}
	text := decode.Text(saved)
	hasID := len(f.language.IDs.Scan(text)) > 0 || regexp.MustCompile(`[A-Z]{2}-[A-Z]{2}`).MatchString(text)
	return hasID && f.isAmong(listing.Others(f.with(saved), f.language, nil))
}
