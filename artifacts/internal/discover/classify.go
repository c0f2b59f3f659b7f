package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// class is what a file is, and what says so. The zero class is no artifact.
type class struct {
	concept words.Concept
	foundBy string
}

var artifactOf = [...]artifacts.Artifact{
	words.DocBRD: artifacts.BRD, words.DocPRD: artifacts.PRD, words.DocDesign: artifacts.DesignSpec, words.DocSAD: artifacts.SAD,
	words.DocPlan: artifacts.MasterPlan, words.DocFeature: artifacts.FeatureSpec, words.DocTests: artifacts.TestDocument,
	words.DocScan: artifacts.ScanReport, words.DocMatrix: artifacts.Matrix, words.DocADR: artifacts.SAD, words.NotArtifact: artifacts.NoArtifact,
}

func (c class) artifact() artifacts.Artifact {
	if c.foundBy == "" {
		return artifacts.NoArtifact
	}
	return artifactOf[c.concept]
}

type classifier struct{ *outline.Language }

var documentWords = words.Documents.With(words.Of(words.NotArtifact))

func first(concepts words.Set) words.Concept {
	concept := words.DocBRD
	for !concepts.Has(concept) {
		concept++
	}
	return concept
}

const anyDocument = "report results summary specification spec document"

const afterName = "v final old new copy draft latest updated rev doc docs document spec part en vi"

// nameWords returns the words of a file's name without numbers, and without a version at the end.
func nameWords(name string) string {
	var kept []string
	for start, end := range words.Parts(name) {
		if !words.IsDigit(name[start]) {
			kept = append(kept, strings.ToLower(name[start:end]))
		}
	}
	for len(kept) > 1 && words.Among(kept[len(kept)-1], afterName) && (kept[len(kept)-1] != "spec" || len(kept) > 3) {
		kept = kept[:len(kept)-1]
	}
	return strings.Join(kept, " ")
}

// phraseIn finds the kind of document that a name or title states. An acronym counts anywhere, a longer phrase at
// either end, and a common word only alone: "door-scan.md" is no scan report.
func (c classifier) phraseIn(text string) (concept words.Concept, found bool) {
	for match := range c.Scan(text, documentWords) {
		if match.Concepts == (words.Set{}) {
			continue
		}
		phrase, opens, closes := text[match.Start:match.End], match.Start == 0, match.End == len(text)
		// A word for any document may follow a longer phrase: "security scan report".
		closes = closes || strings.Contains(phrase, " ") && words.Among(strings.TrimSpace(text[match.End:]), anyDocument)
		switch this := first(match.Concepts); {
		case this == words.NotArtifact && (closes && found || phrase == "template" || phrase == "how to"):
			return this, true
		case this == words.NotArtifact:
		case opens && closes, strings.Contains(phrase, " ") && (opens || closes), len(phrase) == 3 && this != words.DocTests,
			closes && (this == words.DocSAD || this == words.DocMatrix || phrase == "tests"):
			concept, found = this, true
		}
	}
	return concept, found
}

// idIn returns the key of the Feature or ADR that a name or title starts with.
func (c classifier) idIn(text string) (key string, kind *kinds.Kind) {
	for _, token := range c.IDs.Scan(text) {
		kind = c.Kinds.Of(token.Kind)
		nearStart := words.Count(strings.TrimLeft(text[:token.Start], "0123456789"), 2) < 2
		isSure := !token.Is(ids.Wildcard|ids.Placeholder) && (!token.Is(ids.Loose) || token.End-token.Start > 2)
		if kind.Naming == schema.ByFile && nearStart && isSure {
			return token.Key, kind
		}
	}
	return "", nil
}

func baseName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (c classifier) byText(text, foundBy string, parts ...string) class {
	_, kind := c.idIn(text)
	var stated class
	for _, part := range parts {
		if concept, found := c.phraseIn(nameWords(part)); found && (stated.foundBy == "" || concept == words.NotArtifact) {
			stated = class{concept, foundBy}
		}
	}
	switch {
	case kind == c.Kinds.Record:
		return class{words.DocADR, foundBy}
	case kind == c.Kinds.Spec && (stated.artifact() != artifacts.TestDocument && !strings.HasSuffix(nameWords(text), "test")):
		return class{words.DocFeature, foundBy}
	case kind == c.Kinds.Spec:
		return class{words.DocTests, foundBy}
	}
	return stated
}

// isForAgents is true of the files that instruct agents and contributors.
func isForAgents(file string) bool {
	name := strings.ToLower(baseName(file))
	return words.Among(name, "claude agents skill contributing") || words.Among(path.Ext(name), ".prompt .agent .chatmode .instructions")
}

func (c classifier) byName(file string) class {
	name := baseName(file)
	if isForAgents(file) || strings.EqualFold(name, "changelog") || c.isNamedOnlyAsTemplate(file) {
		return class{words.NotArtifact, "name"}
	}
	return c.byText(name, "name", name)
}

// byFolder takes the nearest of two folders that is named for an artifact or a Feature.
func (c classifier) byFolder(file string) class {
	isIndex := strings.EqualFold(baseName(file), "readme") || strings.EqualFold(baseName(file), "index")
	for depth, folder := 0, path.Dir(file); depth < 2 && folder != "."; depth, folder = depth+1, path.Dir(folder) {
		if _, kind := c.idIn(path.Base(folder)); kind == c.Kinds.Spec {
			return class{words.DocFeature, "folder"}
		}
		switch stated := c.folderMeaning(folder); {
		case stated.concept == words.DocADR && isIndex:
			return class{words.DocSAD, "folder"}
		case stated.foundBy != "":
			return stated
		}
	}
	return class{}
}

func (c classifier) byTitle(title string) class {
	title = words.Clean(title)
	return c.byText(title, "title", strings.FieldsFunc(strings.ReplaceAll(title, " - ", ":"), func(r rune) bool { return strings.ContainsRune(":—–|(", r) })...)
}

// byFrontmatter leaves "type: feature" in a PRD to mean what its author meant.
func (c classifier) byFrontmatter(h head, byName class) class {
	switch meaning := c.Mean(h.kind, documentWords); {
	case meaning.Rest == 0 && meaning.Set != words.Set{} && !meaning.Has(words.NotArtifact) &&
		(!meaning.Has(words.DocFeature) || byName.artifact() > artifacts.SAD || byName.foundBy == ""):
		return class{first(meaning.Set), "frontmatter"}
	case h.listsFRs:
		return class{words.DocFeature, "frontmatter"}
	}
	return class{}
}

// hasOwnID is true of a decision or a Feature that has a word such as "template" in its name because that is its subject.
func (c classifier) hasOwnID(file string, h head) bool {
	if isForAgents(file) || c.isNamedOnlyAsTemplate(file) {
		return false
	}
	return c.isNumberedDecision(file, h) || h.listsFRs && isNamedAsTemplate(file) && c.featureKey(file, h) != ""
}

// classify goes by the frontmatter, then the name, the folder and the title.
func (c classifier) classify(file string, byName class, h head) class {
	if h.isPrompt || byName.concept == words.NotArtifact && !c.hasOwnID(file, h) {
		return class{}
	}
	if byName.concept == words.NotArtifact {
		byName = class{}
	}
	if stated := c.byFrontmatter(h, byName); stated.foundBy != "" {
		return stated
	}
	byFolder, byTitle := c.byFolder(file), c.byTitle(h.title)
	if _, kind := c.idIn(h.id); kind == c.Kinds.Spec && byName.foundBy == "" && byTitle.concept != words.DocTests {
		return class{words.DocFeature, "frontmatter"}
	}
	switch {
	case byFolder.concept == words.DocADR && byName.concept != words.DocADR && c.isNumberedDecision(file, h):
		if byTitle.concept == words.DocADR {
			return byTitle
		}
		return byFolder
	case byName.artifact() == artifacts.FeatureSpec && (byFolder.artifact() == artifacts.TestDocument || byTitle.artifact() == artifacts.TestDocument):
		return class{words.DocTests, "name"}
	case byName.foundBy != "":
		return byName
	case byTitle.foundBy != "" && (byTitle.concept == words.NotArtifact || byFolder.concept == words.DocFeature || byTitle.concept == words.DocADR):
		return byTitle
	case byFolder.foundBy != "":
		return byFolder
	case byTitle.foundBy != "" && !strings.EqualFold(file, "readme.md"):
		return byTitle
	}
	return c.byLastResort(file, h)
}

// byLastResort takes a file that is one item, or whose name ends in "requirements".
func (c classifier) byLastResort(file string, h head) class {
	switch byItem := c.byItem(file, h); {
	case byItem.foundBy != "":
		return byItem
	case slices.ContainsFunc([]string{" requirements", " reqs", " req"}, func(end string) bool { return strings.HasSuffix(" "+nameWords(baseName(file)), end) }):
		return class{words.DocPRD, "name"}
	}
	return class{}
}

// byItem takes a file that is one item, such as FR-01.md, for part of the artifact that defines its kind.
func (c classifier) byItem(file string, h head) class {
	for _, text := range [...]string{h.id, baseName(file)} {
		tokens := c.IDs.Scan(text)
		if len(tokens) == 0 || tokens[0].Start > 0 {
			continue
		}
		id, home := &tokens[0], c.Kinds.Of(tokens[0].Kind).Home
		if id.Known() && id.Single() && !id.Is(ids.Loose) && home != artifacts.FeatureSpec {
			return class{words.Concept(slices.Index(artifactOf[:], home)), "name"}
		}
	}
	return class{}
}

// featureKey returns the ID that a file which may be a Feature spec goes by.
func (c classifier) featureKey(file string, h head) string {
	for _, text := range [...]string{h.id, words.Clean(h.title), baseName(file), path.Base(path.Dir(file))} {
		if key, kind := c.idIn(text); kind == c.Kinds.Spec {
			return key
		}
	}
	return ""
}
