// Package passage finds the text that a finding asks a person to read, and computes its digest.
package passage

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

// Passage is some whole lines of a document, as they are written.
type Passage struct {
	File string
	// Line is that of the first line of Text. It is 0 for a text that is quoted from a file which is no document.
	Line int
	Text string
	// Header is the header row of the table in which the text starts.
	Header string
	// Earlier is true of a text of the base revision.
	Earlier bool
}

// Finder finds passages in one project. It indexes a file when it is first asked about it.
type Finder struct {
	project *artifacts.Project
	files   func() map[string]*file
	earlier map[*artifacts.Document]*file
}

// NewFinder costs nothing until it is used. It is not safe for concurrent use.
func NewFinder(project *artifacts.Project) *Finder {
	return &Finder{project: project, earlier: map[*artifacts.Document]*file{}, files: sync.OnceValue(func() map[string]*file {
		files := map[string]*file{}
		for _, document := range project.Documents {
			files[document.Path] = &file{document: document}
		}
		if project.LensDocument != nil {
			files[project.LensDocument.Path] = &file{document: project.LensDocument}
		}
		for _, item := range project.Items {
			if home := files[item.At.File]; home != nil {
				home.items = append(home.items, item)
			}
		}
		return files
	})}
}

// Of returns what some findings point at, each passage once. It goes by their places, and knows no check.
func (f *Finder) Of(findings ...*rules.Finding) []Passage {
	var all []Passage
	seen := map[Passage]bool{}
	for _, finding := range findings {
		for _, passage := range f.of(finding) {
			if !seen[passage] {
				seen[passage], all = true, append(all, passage)
			}
		}
	}
	return all
}

func (f *Finder) of(finding *rules.Finding) []Passage {
	passages := f.ofKind(finding)
	isGone := len(finding.Earlier) > 0 && finding.At.Line == 0
	if len(passages) == 0 && !isGone {
		passages = append(passages, f.at(finding.At, finding.Item, finding.Observed))
	}
	for _, related := range finding.Related {
		passages = append(passages, f.at(related.At, finding.Item, related.Note))
	}
	for _, item := range finding.Earlier {
		if f.earlier[item.Document] == nil {
			f.earlier[item.Document] = &file{document: item.Document}
		}
		passage := f.earlier[item.Document].ofItem(item)
		passage.Earlier = true
		passages = append(passages, passage)
	}
	return passages
}

// ofKind is for a finding that is named for a kind, and so is about all its items.
func (f *Finder) ofKind(finding *rules.Finding) (passages []Passage) {
	if finding.Item != finding.Kind {
		return nil
	}
	kind := f.project.Schema.Named(finding.Kind)
	for _, item := range f.project.Items {
		if home := f.files()[item.At.File]; item.Kind == kind && !item.Parked && home != nil {
			passages = append(passages, home.ofItem(item))
		}
	}
	return passages
}

var quotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`“[^”]*”`) })

// at returns the passage at a place. Of a file that is no document, such as a scan, we have only what the finding quotes.
func (f *Finder) at(place artifacts.Position, name, said string) Passage {
	if home := f.files()[place.File]; home != nil {
		return home.at(place.Line)
	}
	return Passage{File: place.File, Text: strings.Join(append([]string{name}, quotation().FindAllString(said, -1)...), " ")}
}
