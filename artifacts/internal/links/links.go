// Package links is the seventh stage of reading: each ID and name becomes a link or a mention, for a reason that is
// kept. Read walks one file, and Settle decides among the claims of all files.
package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

// File is what one file says of links.
type File struct {
	*define.Finder
	References []artifacts.Reference
	// Restatements are the records that speak for an item which is defined elsewhere.
	Restatements []Restatement

	claims []claim
	// fields notes that an item has a link field for a kind, filled or not.
	fields linkFields
	// refusals notes that such a field says "none".
	refusals    linkFields
	successions []succession
	// quotes holds the text that makes the link of a reference doubtful.
	quotes map[referenceIndex]string
}

// Restatement is a summary row or a second heading of an item.
type Restatement struct {
	Node outline.Node
	Item *artifacts.Item
}

// referenceIndex is a place in File.References.
type referenceIndex int32

const noReference referenceIndex = -1

// claim is a link that a file states. Whether it stands depends on what the other files state.
type claim struct {
	from, to *artifacts.Item
	ground
}

// ground is where and how a link is stated.
type ground struct {
	basis     artifacts.Basis
	reference referenceIndex
	line      int32
	via       artifacts.Via
}

type linkFields []linkField

// linkField is a field of the item with that Index, for links to a kind.
type linkField struct {
	item int32
	kind artifacts.Kind
}

// add notes a field once, however many IDs it has.
func (fields *linkFields) add(item *artifacts.Item, kind artifacts.Kind) {
	field := linkField{int32(item.Index), kind}
	if len(*fields) == 0 || (*fields)[len(*fields)-1] != field {
		*fields = append(*fields, field)
	}
}

// walker reads one file from top to bottom.
type walker struct {
	*File
	kinds *kinds.Table
	// unread are the tokens not yet accounted for.
	unread []ids.Token
	// inFrontmatter holds the kinds that a Feature's frontmatter lists. A label in the body then cannot.
	inFrontmatter kinds.Set
	// bySection holds the Components by the numbers of their headings. It is made when a matrix needs it.
	bySection map[string]*artifacts.Item
	// text and citation are what the readings are being asked about. They are kept here to save an allocation for each.
	text     text
	citation citation
}

// Expected is about how many references and claims a file has: one for each ID, and a name for each item that has no ID.
// A Feature's spec also names what it builds.
func Expected(file *define.File) int {
	count := len(file.IDs())
	for _, d := range file.Definitions {
		if d.Token == nil {
			count++
		}
	}
	if file.Spec != nil {
		count += len(file.Definitions) / 2
	}
	return count
}

// Read accounts for every ID and name of a file, and appends them to room. Files can be read in parallel.
func Read(finder *define.Finder, room []artifacts.Reference) *File {
	file := &File{Finder: finder, References: room, claims: make([]claim, 0, cap(room))}
	w := &walker{File: file, kinds: finder.Index.Kinds, unread: finder.IDs()}
	w.findFrontmatterLists()
	w.walk(finder.Root(), scope{record: finder.Root(), spec: finder.Spec})
	w.passOver(int32(len(finder.Text)), inMarkup)
	return file
}

func (f *File) reference(n referenceIndex) *artifacts.Reference { return &f.References[n] }

// nextReference is the index that the next reference will have.
func (f *File) nextReference() referenceIndex { return referenceIndex(len(f.References)) }

// explain gives a reference its reason, unless it already links or defines.
func (f *File) explain(n referenceIndex, why artifacts.Why, by *artifacts.Reading) {
	if n != noReference && f.reference(n).Why.Mentions() {
		f.reference(n).Why, f.reference(n).Basis.Reading = why, by
	}
}

// groundAt is the ground of a link that a reference states.
func (f *File) groundAt(n referenceIndex, via artifacts.Via, by *reading.Reading) ground {
	reference := f.reference(n)
	return ground{by.At(reference.Basis.Range), n, reference.Line, via}
}

// groundIn is the ground of a link that a record makes by where it stands.
func groundIn(node outline.Node, via artifacts.Via, by *reading.Reading) ground {
	return ground{by.At(node.File.Range(node.Start(), node.ValueSpan().End)), noReference, int32(node.Position().Line), via}
}

// Topics lists the readings of this stage.
func Topics() []reading.Topic {
	return []reading.Topic{
		silences.Topic("Where does an ID say nothing?"),
		manners.Topic("Is a text a link field?"),
		mentions.Topic("When is an ID only a mention, wherever it stands?"),
		proseLinks.Topic("When does an ID in prose link?"),
		strengths.Topic("What does the record around a link make of it?"),
		{Question: "What else links?", Readings: []*reading.Reading{
			leadingID, claimInSentence, nameInProse, namesOfMembers, partOfOwner, idInsideID, insideRecord, underHeading, criteriaUnderHeading, matrixRow, matrixPair, tickedColumn, sectionNumber, plannedOnto, sameName, bySuccessor,
		}},
		refusals.Topic("When can a document not state a link?"),
		{Question: "Which statement of a link stands?", Readings: []*reading.Reading{fieldDecides, noneDecides, matrixAgainstField}},
		{Question: "What does a link make doubtful, or sure?", Readings: []*reading.Reading{putOffLink, spokenOf, proseAmongClaims, exceptedFromRange, namedByOther, partOfName}},
	}
}
