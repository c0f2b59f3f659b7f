package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findTitle returns the first heading, when it is of level 1 and either holds all others or names a kind of document.
// A heading such as "Module: Loans" is no title, but the start of one part of a split document.
func (f *File) findTitle() int32 {
	isHeading := func(n Node) bool { return n.Is(records.Heading) }
	first := f.Root().FindChild(isHeading)
	if !first.Exists() || first.Level() > 1 {
		return records.None
	}
	namesDocument := !f.Language.Mean(first.Label(), words.Documents.Without(words.Of(words.DocADR))).Empty()
	hasRival := f.Root().AnyChild(func(n Node) bool { return isHeading(n) && n != first })
	if !namesDocument && (hasRival || f.namesOneGroup(first.Label())) {
		return records.None
	}
	return first.index
}

func (f *File) namesOneGroup(title string) bool {
	return slices.ContainsFunc(f.Language.Kinds.All, func(kind *kinds.Kind) bool {
		isOfPart := kind.IsGroup() || kind.Unnumbered() && kind.Has(schema.ListedAnywhere)
		return isOfPart && f.Is(kind.Home) && names.Of(f.Language.Vocabulary, title, kind).SaysKind
	})
}

var titleSeparators = strings.NewReplacer(" — ", "\n", " – ", "\n", " - ", "\n", ": ", "\n", " · ", "\n", " / ", "\n")

// meaningOfTitle lets a file be one section of a split document. Only a part of the title that is wholly the name of a
// section counts, since a product may be called "Order Tracking".
func (r *Reader) meaningOfTitle(title Node) *words.Meaning {
	f := title.File
	if f.IsADR || f.Is(f.Language.Kinds.Spec.Home) {
		return noMeaning
	}
	if r.mean(title.Label()).Has(words.Changelog) && strings.Contains(strings.ToLower(path.Base(f.Path)), "change") {
		return changelog
	}
	for part := range strings.SplitSeq(titleSeparators.Replace(title.Label()), "\n") {
		meaning := r.mean(part)
		if meaning.Rest > 0 || !meaning.Meets(words.Sections) {
			continue
		}
		// "Business Requirements" over sections of objectives and actors is the whole BRD.
		namesDocument := !f.Language.Mean(part, words.Documents).Empty()
		if !namesDocument || meaning.Plural.Meets(words.Kinds) && !title.AnyChild(r.headsSection) || meaning.Has(words.Decisions) {
			return meaning
		}
	}
	return noMeaning
}

func (r *Reader) headsSection(n Node) bool {
	return n.Is(records.Heading) && n.HasLabel() && r.mean(n.Label()).Meets(words.Kinds)
}
