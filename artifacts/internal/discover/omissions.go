package discover

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	documentFolders = "doc docs document documents documentation spec specs specifications requirement requirements artifacts brd prd sad srs" +
		" architecture adr adrs decisions features design planning product wiki handbook"
	// kitFolders hold the prompts and samples of an installed kit.
	kitFolders = ".tas .claude .cursor .codex .gemini .windsurf .agents .github .specify prompts"
	// subjectFolders are skipped for their name, which a part of a product may have too.
	subjectFolders = "vendor backup backups prompts"
	orExclude      = "; if it is no part of this chain, name it in audit.exclude in tas.yaml"
)

// isNamedForDocuments is true of "docs" and of "product-specs".
func isNamedForDocuments(folder string) bool {
	name := path.Base(folder)
	for start, end := range words.Parts(name) {
		if words.Among(strings.ToLower(name[start:end]), documentFolders) {
			return true
		}
	}
	return false
}

func isKit(folder string) bool { return words.Among(folderName(folder), kitFolders) }

func isReadme(file string) bool {
	return words.Among(nameWords(baseName(file)), "readme index license licence")
}

// accountant says what may hold part of the chain, of all that is not read.
type accountant struct {
	classifier
	fsys     fs.FS
	settings *config.Config
	sources  []*Source
}

// account fills in Omissions. Its error is a Problem about a file that may be an artifact and cannot be read.
func (l *Listing) account(fsys fs.FS, c classifier, settings *config.Config, sources []*Source) error {
	a := accountant{c, fsys, settings, sources}
	for _, entry := range settings.Excluded {
		l.Omissions = append(l.Omissions, harmless(entry.Value, "audit.exclude names it"))
	}
	for _, file := range l.Templates {
		if !isBelow(file, isTemplateFolder) {
			l.Omissions = append(l.Omissions, harmless(file, "it is named as a template"))
		}
	}
	for _, left := range l.aside {
		switch {
		case isExcluded(settings.Excluded, left.path):
		case left.reason == unreadableFile && a.mayBeArtifact(left.path) && !a.isLink(left.path):
			return &artifacts.Problem{At: left.problem.At, Observed: left.problem.Observed + ", and it may be an artifact", Fix: left.problem.Fix + orExclude}
		case left.reason == unreadableFile:
			omission := a.unseen(left.path, "it "+left.problem.Observed, left.problem.Fix)
			omission.Harmless = !a.mayBeArtifact(left.path)
			l.Omissions = append(l.Omissions, omission)
		case left.reason == linkedFromOutside:
			l.Omissions = append(l.Omissions, a.unseen(left.path, "it is a link that leads out of the root, so nothing in it was read", "copy its files into the project, or audit a folder that holds both"))
		case len(left.files) > 0:
			l.Omissions = append(l.Omissions, a.judgeContents(left))
		}
	}
	l.Omissions = append(l.Omissions, a.emptySubmodules()...)
	return nil
}

func harmless(name, why string) artifacts.Omission {
	return artifacts.Omission{Name: name, At: artifacts.Position{File: name}, Observed: why, Harmless: true}
}

// unseen is a file or folder of which only the name is known.
func (a accountant) unseen(name, observed, fix string) artifacts.Omission {
	omission := artifacts.Omission{Name: name, At: artifacts.Position{File: name}, Observed: observed, Fix: fix + orExclude}
	if artifact := a.folderMeaning(name).artifact(); artifact != artifacts.NoArtifact {
		omission.Artifacts = []artifacts.Artifact{artifact}
	}
	return omission
}

func (a accountant) isLink(name string) bool {
	info, err := fs.Lstat(a.fsys, name)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// liesAmongDocuments is true in a folder that is named for documents, and beside an artifact.
func (a accountant) liesAmongDocuments(name string) bool {
	return isBelow(name, isNamedForDocuments) || slices.ContainsFunc(a.sources, func(s *Source) bool { return path.Dir(s.Path) == path.Dir(name) })
}

func (a accountant) mayBeArtifact(file string) bool {
	return a.liesAmongDocuments(file) && !isReadme(file) && !a.Mean(nameWords(baseName(file)), documentWords).Has(words.NotArtifact)
}

// judgeContents gives one entry for a folder, which names the artifacts in it.
func (a accountant) judgeContents(left aside) artifacts.Omission {
	why, fix := "a folder of this name is not searched for artifacts", "rename the folder, or name its files under audit.documents"
	switch left.reason {
	case ignoredByGit:
		why, fix = "git ignores it", "add it to git, with git add --force"
	case nestedProject:
		why, fix = "it has a tas.yaml of its own", "audit each project with --recursive; or remove that tas.yaml, or name its files under audit.documents"
	}
	omission := harmless(left.path, why)
	var missed []string
	reader := outline.NewReader(a.Language)
	for _, file := range left.files {
		if source := a.missedArtifact(left, file, reader); source != nil {
			missed, omission.Artifacts = append(missed, file), append(omission.Artifacts, source.Stage())
		}
	}
	if len(missed) == 0 {
		return omission
	}
	const mostNamed = 3
	if len(missed) > mostNamed {
		missed = append(missed[:mostNamed], fmt.Sprintf("%d more", len(missed)-mostNamed))
	}
	omission.Harmless, omission.At = false, artifacts.Position{File: missed[0], Line: 1}
	omission.Observed, omission.Fix = why+", so the audit did not read "+strings.Join(missed, ", "), fix+orExclude
	return omission
}

// missedArtifact returns a file that is not read, if it looks like a part of the chain.
func (a accountant) missedArtifact(left aside, file string, reader *outline.Reader) *Source {
	// In features/templates, "templates" may be the subject of the Features.
	inArtifact := left.reason == skippedFolder && a.folderMeaning(path.Dir(left.path)).foundBy != ""
	isSample := isBelow(file, isTemplateFolder) || isBelow(file, isKit)
	if isSample && !inArtifact || isExcluded(a.settings.Excluded, file) {
		return nil
	}
	found := a.discover(a.fsys, markdownFile{path: file})
	if found.Source == nil || found.Is(artifacts.ScanReport) {
		return nil
	}
	_, isPicked := a.settings.Documents[found.Stage()]
	isRead := func(s *Source) bool { return s.Path == file || len(s.Saved) > 0 && slices.Equal(s.Saved, found.Saved) }
	if isPicked && !inArtifact && left.reason != nestedProject || slices.ContainsFunc(a.sources, isRead) {
		return nil
	}
	if left.reason == nestedProject {
		return found.Source
	}
	parsed := reader.Read(found.Identity, found.Saved)
	// A part of a split document has no status of its own.
	isPart := left.reason == ignoredByGit && a.isBesideItsWhole(found.Source) || inArtifact && words.Among(folderName(left.path), subjectFolders)
	if parsed.Status == artifacts.Approved || isPart && parsed.Status == artifacts.Unstated && len(parsed.IDs()) > 0 {
		return found.Source
	}
	return nil
}

func (a accountant) isBesideItsWhole(part *Source) bool {
	return part.FoundBy == "folder" && slices.ContainsFunc(a.sources, func(s *Source) bool {
		return s.Is(part.Stage()) && a.wholeAround(s.Path).foundBy != "" && strings.HasPrefix(part.Path, path.Dir(s.Path)+"/")
	})
}
