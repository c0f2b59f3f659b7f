package kit

import (
	"cmp"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var (
	kitForm       = reading.Stated("kit-form", "A line in one of the kit's forms defines an item.")
	kitCitation   = reading.Stated("kit-citation", "An ID in one of the kit's places for links, such as a task's tag, links.")
	kitPart       = reading.Stated("kit-part", "An item such as 3.2 belongs to the whole that has the number before its dot.")
	kitHeading    = reading.Stated("kit-heading", "An item that cites nothing links to what the nearest heading above it cites.")
	kitWhole      = reading.Inferred("kit-whole", "The bare number of a whole links to each of its parts.")
	kitThrough    = reading.Doubtful("kit-through", "A task that names only a Property may link to what that Property cites.", "it names only what cites this")
	kitPassing    = reading.Inferred("kit-passing", "An ID in a story's own text, or after a label that is not known, links.")
	kitVague      = reading.Doubtful("kit-vague", "A citation such as “All” may link to any item of its folder that has no other link.", "it does not say which it means")
	kitMention    = reading.Doubtful("kit-mention", "An ID outside the kit's places for links may link to an item that has no other link.", "it may only be a mention")
	kitUnlabelled = reading.Doubtful("kit-unlabelled", "A list with no known label may be the criteria or scenarios of its item.", "no label says so")
)

// Topics lists the readings of this package.
func Topics() []reading.Topic {
	return []reading.Topic{{Question: "How is a project of another kit read?", Readings: []*reading.Reading{
		kitForm, kitCitation, kitPart, kitHeading, kitWhole, kitThrough, kitPassing, kitVague, kitMention, kitUnlabelled,
	}}}
}

// file is an input, and what was found in it.
type file struct {
	Input
	lines   []*line
	records []*record
	// topic is the subject that its path names, or "". scopes holds, by series, the scope that it is known to use.
	topic  string
	scopes map[string]string
	// documents has one for the file's own artifact, and for the home of each item in it.
	documents   map[artifacts.Artifact]*artifacts.Document
	hasOmission bool
}

// reader fills one project.
type reader struct {
	*Kit
	*artifacts.Project
	files []*file

	// records holds those that define or restate an item, and definitions the one that defines it.
	records     map[*kind][]*record
	definitions map[*artifacts.Item]*record
	series      map[seriesKey]*series
	bySpelling  map[string][]*series

	// parts holds the items that belong to a whole, and upstream those that an item links to.
	parts, upstream map[*artifacts.Item][]*artifacts.Item
	linked          map[[2]*artifacts.Item]bool
	// citing holds the kinds that an item links to, and covered those that link to it.
	citing, covered map[side]bool
	referenced      map[referenceKey]bool
	vague           []vagueClaim
	citedVaguely    map[vagueKey]bool
}

// Read fills in the documents, items, links and references of a project.
func (k *Kit) Read(project *artifacts.Project, inputs []Input) {
	k.mustCompile()
	project.Schema = k.Schema
	r := &reader{
		Kit: k, Project: project, files: make([]*file, len(inputs)),
		records: map[*kind][]*record{}, definitions: map[*artifacts.Item]*record{}, series: map[seriesKey]*series{}, bySpelling: map[string][]*series{},
		parts: map[*artifacts.Item][]*artifacts.Item{}, upstream: map[*artifacts.Item][]*artifacts.Item{}, linked: map[[2]*artifacts.Item]bool{},
		citing: map[side]bool{}, covered: map[side]bool{}, referenced: map[referenceKey]bool{}, citedVaguely: map[vagueKey]bool{},
	}
	parallel.Each(len(inputs), func(_, n int) {
		r.files[n] = &file{
			Input: inputs[n], lines: linesOf(inputs[n].File), topic: k.topicOf(inputs[n].Path),
			scopes: map[string]string{}, documents: map[artifacts.Artifact]*artifacts.Document{},
		}
		k.scan(r.files[n])
	})
	for _, f := range r.files {
		r.document(f, f.Stage()).Hidden = f.Hidden
	}
	for _, name := range k.seriesNames() {
		assignRuns(r.files, name)
	}
	r.define()
	for _, own := range k.Kinds {
		for _, rec := range r.records[own] {
			r.readFacts(rec)
		}
		r.noteAdditions(own)
	}
	r.link()
	for _, f := range r.files {
		r.noteUnread(f)
	}
	r.finish()
}

func (k *Kit) seriesNames() (all []string) {
	for _, own := range k.Kinds {
		if own.Series != "" && !slices.Contains(all, own.Series) {
			all = append(all, own.Series)
		}
	}
	return all
}

func (r *reader) document(f *file, artifact artifacts.Artifact) *artifacts.Document {
	if f.documents[artifact] == nil {
		document := &artifacts.Document{Path: f.Path, Artifact: artifact, FoundBy: f.FoundBy, Text: f.Source, Failure: f.Failure, Schema: r.Kit.Schema}
		if artifact == f.Stage() && slices.Contains(r.StatusIn, artifact.Key()) {
			document.Status, document.StatusAt = f.Status, f.StatusAt
		}
		f.documents[artifact], r.Documents = document, append(r.Documents, document)
	}
	return f.documents[artifact]
}

// finish puts the project in the order of its artifacts.
func (r *reader) finish() {
	slices.SortStableFunc(r.Documents, func(a, b *artifacts.Document) int { return cmp.Compare(a.Artifact, b.Artifact) })
	slices.SortStableFunc(r.Items, func(a, b *artifacts.Item) int { return cmp.Compare(a.Document.Artifact, b.Document.Artifact) })
	for n, item := range r.Items {
		item.Index = n
	}
	// A file with no status has that of its artifact, but one feature's approval says nothing of another's.
	hasApproved := map[artifacts.Artifact]bool{}
	for _, document := range r.Documents {
		hasApproved[document.Artifact] = hasApproved[document.Artifact] || document.Status == artifacts.Approved
	}
	for _, document := range r.Documents {
		if r.Scope == inFolder && hasApproved[document.Artifact] {
			document.Status = cmp.Or(document.Status, artifacts.Draft)
		}
	}
}
