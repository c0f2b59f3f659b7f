package discover

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// deepestPart is how many folders up a file looks for the document that it is a part of.
const deepestPart = 4

// folderMeaning returns the kind of document that a folder's whole name states.
func (c classifier) folderMeaning(folder string) class {
	meaning := c.Mean(nameWords(path.Base(folder)), documentWords)
	if meaning.Rest > 0 || meaning.Set == (words.Set{}) || meaning.Has(words.NotArtifact) {
		return class{}
	}
	return class{first(meaning.Set), "folder"}
}

// wholeAround returns the BRD, PRD or SAD that is a folder of files above this one.
func (c classifier) wholeAround(file string) class {
	for depth, folder := 0, path.Dir(file); depth < deepestPart && folder != "."; depth, folder = depth+1, path.Dir(folder) {
		whole := c.folderMeaning(folder)
		if key, _ := c.idIn(path.Base(folder)); key != "" || whole.concept == words.DocADR {
			break
		}
		if artifact := whole.artifact(); artifact == artifacts.BRD || artifact == artifacts.PRD || artifact == artifacts.SAD {
			return whole
		}
	}
	return class{}
}

// isPartOf reports whether a file belongs to the document whose folder it is in, though its name or title suggests
// something else. Parts are named for their subject, which may be testing, screens or templates.
func (c classifier) isPartOf(whole, found class, file string, h head, text func() string) bool {
	switch other := found.artifact(); {
	case whole.foundBy == "" || h.isPrompt || found.foundBy == "frontmatter":
		return false
	case other == whole.artifact() || other == artifacts.Matrix || found.concept == words.DocADR:
		return false
	case other == artifacts.NoArtifact:
		return !c.isPlainlyNoPart(file, h, text)
	case c.featureKey(file, h) != "":
		return false
	case other == artifacts.FeatureSpec:
		return true
	}
	statesOther := func(name string) bool { return c.statesPlainly(nameWords(name), found.concept) }
	return !slices.ContainsFunc([]string{baseName(file), h.title, path.Base(path.Dir(file))}, statesOther) && c.firstItemOf(found.artifact(), text()) == ""
}

// statesPlainly is true of a name that no chapter would have: "test cases" or "PRD", but not "testing" or "UI".
func (c classifier) statesPlainly(name string, concept words.Concept) bool {
	for match := range c.Scan(name, documentWords) {
		phrase := name[match.Start:match.End]
		isAcronym := len(phrase) == 3 && concept != words.DocTests
		closesWithPhrase := strings.Contains(phrase, " ") && match.End == len(name)
		if match.Concepts.Has(concept) && (isAcronym || closesWithPhrase || name == "architecture") {
			return true
		}
	}
	return false
}

// isPlainlyNoPart is true of instructions for agents, of templates, and of notes about the document.
func (c classifier) isPlainlyNoPart(file string, h head, text func() string) bool {
	name := nameWords(baseName(file))
	if isForAgents(file) && (baseName(file) != "agents" && baseName(file) != "skill") {
		return true
	}
	if words.Among(name[strings.LastIndexByte(name, ' ')+1:], "changelog summary questions") {
		return false
	}
	title := nameWords(h.title)
	if c.saysOnlyNoArtifact(name) || c.saysOnlyNoArtifact(title) || strings.HasPrefix(name, "how to") {
		return true
	}
	mayBeTemplate := strings.HasSuffix(name, "template") || strings.HasSuffix(title, "template")
	return mayBeTemplate && !c.citesOnlyRealIDs(text())
}

var structureWords = documentWords.With(words.Kinds)

// saysOnlyNoArtifact is true of "PRD review" and "module template", but not of "email template".
func (c classifier) saysOnlyNoArtifact(name string) bool {
	meaning := c.Mean(name, structureWords)
	return meaning.Rest == 0 && meaning.Has(words.NotArtifact)
}

func (c classifier) citesOnlyRealIDs(text string) bool {
	tokens := c.IDs.Scan(text)
	return slices.ContainsFunc(tokens, func(token ids.Token) bool { return token.Known() }) &&
		!slices.ContainsFunc(tokens, func(token ids.Token) bool { return token.Is(ids.Placeholder) })
}

// leadingIDs yields each known ID that opens a heading, a row or a line, with what stands before it.
func (c classifier) leadingIDs(text string) iter.Seq2[ids.Token, string] {
	return func(yield func(ids.Token, string) bool) {
		for _, token := range c.IDs.Scan(text) {
			before := text[max(0, token.Start-40):token.Start]
			before = before[strings.LastIndexByte(before, '\n')+1:]
			leads := strings.Trim(before, "#|-*+_`[ \t0123456789.") == ""
			if leads && token.Known() && token.Single() && !token.Is(ids.Placeholder) && !yield(token, before) {
				return
			}
		}
	}
}

// firstItemOf returns the first leading ID of a kind that the artifact defines, as it is written, or "".
func (c classifier) firstItemOf(artifact artifacts.Artifact, text string) string {
	for token := range c.leadingIDs(text) {
		if c.Kinds.Of(token.Kind).Home == artifact {
			return text[token.Start:token.End]
		}
	}
	return ""
}

// adoptChapters gives a SAD its chapter on requirements, which is named like a PRD and only answers the real one.
func (c classifier) adoptChapters(sources []*Source) {
	isChapter := func(source *Source) bool {
		name := nameWords(baseName(source.Path))
		namesRequirements := strings.HasSuffix(name, "requirements") || name == "nfrs"
		return source.FoundBy == "name" && source.Is(artifacts.PRD) && namesRequirements && c.wholeAround(source.Path).artifact() == artifacts.SAD
	}
	for _, source := range sources {
		if !isChapter(source) {
			continue
		}
		id := []byte(c.firstItemOf(artifacts.PRD, string(source.Saved)))
		hasIt := func(prd *Source) bool {
			return prd.Is(artifacts.PRD) && !isChapter(prd) && bytes.Contains(prd.Saved, id)
		}
		if slices.ContainsFunc(sources, hasIt) {
			source.Artifacts[0], source.FoundBy = artifacts.SAD, "folder"
		}
	}
}
