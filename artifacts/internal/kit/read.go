package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var (
	kitForm       = reading.Stated("kit-form", "A line in one of the kit's forms defines an item.")
	kitCitation   = reading.Stated("kit-citation", "An ID in one of the kit's places for links, such as a task's tag, links.")
	kitPart       = reading.Stated("kit-part", "An item such as 3.2 belongs to the whole that has the number before its dot.")
	kitHeading    = reading.Stated("kit-heading", "An item that cites nothing links to what the nearest heading above it cites.")
	kitWhole      = reading.Inferred("kit-whole", "The bare number of a whole links to each of its parts.")
	kitVague      = reading.Doubtful("kit-vague", "A citation such as “All” may link to any item of its folder that has no other link.", "it does not say which it means")
	kitMention    = reading.Doubtful("kit-mention", "An ID in a sentence outside the kit's places for links may link.", "it may only be a mention")
	readingsOfKit = []*reading.Reading{kitForm, kitCitation, kitPart, kitHeading, kitWhole, kitVague, kitMention}
)

// Topics lists the readings of this package.
func Topics() []reading.Topic {
	return []reading.Topic{{Question: "How is a project of another kit read?", Readings: readingsOfKit}}
}

// reader fills one project.
type reader struct {
	*Kit
	*artifacts.Project
	records []*record
	// byID and series are by scope and the kind's spelling of IDs, which kinds may share.
	byID     map[itemKey]*artifacts.Item
	series   map[seriesKey][]numbered
	parts    map[*artifacts.Item][]*artifacts.Item
	chapters map[*artifacts.Item]*line
	linked   map[[2]*artifacts.Item]bool
	// cites holds the kinds that an item links to, and covered those that link to it.
	cites, covered map[coverage]bool
}

type seriesKey struct{ scope, spelling string }

type itemKey struct {
	seriesKey
	number number
}

type numbered struct {
	number number
	item   *artifacts.Item
}

// Read fills in the documents, items, links and references of a project.
func (k *Kit) Read(project *artifacts.Project, inputs []Input) {
	project.Schema = k.Schema
	r := &reader{
		Kit: k, Project: project, byID: map[itemKey]*artifacts.Item{}, series: map[seriesKey][]numbered{},
		chapters: map[*artifacts.Item]*line{}, parts: map[*artifacts.Item][]*artifacts.Item{}, linked: map[[2]*artifacts.Item]bool{}, cites: map[coverage]bool{},
	}
	files := make([]*file, len(inputs))
	for n, input := range inputs {
		files[n] = k.newFile(input)
		r.document(files[n], input.Stage()).Hidden = input.Hidden
		r.define(files[n])
	}
	for _, record := range r.records {
		record.readFacts()
	}
	r.link(files)
	r.noteUnread(files)
	slices.SortStableFunc(r.Documents, func(a, b *artifacts.Document) int { return cmp.Compare(a.Artifact, b.Artifact) })
	slices.SortStableFunc(r.Items, func(a, b *artifacts.Item) int { return cmp.Compare(a.Document.Artifact, b.Document.Artifact) })
	for n, item := range r.Items {
		item.Index = n
	}
}

func (r *reader) document(f *file, artifact artifacts.Artifact) *artifacts.Document {
	if f.documents[artifact] == nil {
		f.documents[artifact] = &artifacts.Document{
			Path: f.Path, Artifact: artifact, FoundBy: f.FoundBy, Text: f.Source, Status: f.Status, StatusAt: f.StatusAt, Failure: f.Failure, Schema: r.Kit.Schema,
		}
		r.Documents = append(r.Documents, f.documents[artifact])
	}
	return f.documents[artifact]
}

// noteUnread names each folder's requirements or tasks in which no item was found, since no check can look into them.
func (r *reader) noteUnread(files []*file) {
	defines := map[*file]bool{}
	for _, record := range r.records {
		defines[record.file] = defines[record.file] || record.kind.ID != ""
	}
	for _, f := range files {
		if f.scope != "" && !defines[f] && !f.Is(artifacts.SAD) && len(f.lines) > 1 {
			r.Omissions = append(r.Omissions, artifacts.Omission{
				Name: strings.TrimPrefix(f.Path, r.Folders), At: artifacts.Position{File: f.Path, Line: 1}, Artifacts: f.Artifacts,
				Observed: "no line of it has a form in which " + r.Name + " defines an item, so it was not audited",
				Fix:      "number its items as the kit's template does, or name it in audit.exclude in tas.yaml",
			})
		}
	}
}
