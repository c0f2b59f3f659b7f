package gates

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/internal/change"
)

// Changes is what differs from the base revision.
type Changes struct {
	// Base is the revision as the user named it, and Commit the merge base that was read. Run knows neither.
	Base     string    `json:"base,omitempty"`
	Commit   string    `json:"commit,omitempty"`
	Added    []Changed `json:"added"`
	Reworded []Changed `json:"reworded"`
	Removed  []Changed `json:"removed"`
	// Amended holds the items whose links, strategy or class changed, and Edited the documents in which only other text did.
	Amended []Changed `json:"amended,omitempty"`
	Edited  []Changed `json:"edited,omitempty"`
	// Approved and Withdrawn hold documents.
	Approved  []Changed `json:"approvals_given"`
	Withdrawn []Changed `json:"approvals_withdrawn"`
}

// Changed is an item or a document. The place of one that is gone is its place in the base.
type Changed struct {
	Item  string `json:"item"`
	Kind  string `json:"kind"`
	Title string `json:"title,omitempty"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

func (c *comparison) changes() *Changes {
	changes := &Changes{
		Added: changedItems(c.diff.Added), Reworded: changedItems(c.diff.Reworded), Removed: changedItems(c.diff.Removed),
		Approved: []Changed{}, Withdrawn: []Changed{},
	}
	add := func(list *[]Changed, document *artifacts.Document) {
		if n := len(*list); !document.IsADR && (n == 0 || (*list)[n-1].File != document.Path) {
			*list = append(*list, Changed{Item: document.Path, Kind: document.Artifact.String(), File: document.Path, Line: document.StatusAt.Line})
		}
	}
	predecessors, kept := c.diff.Predecessors(), map[string]bool{}
	for _, document := range c.head.project.Documents {
		was, wasApproved := predecessors[document], false
		if was != nil {
			kept[was.Path], wasApproved = true, was.Status == artifacts.Approved
		}
		switch isApproved := document.Status == artifacts.Approved; {
		case isApproved && !wasApproved:
			add(&changes.Approved, document)
		case wasApproved && !isApproved:
			add(&changes.Withdrawn, document)
		}
	}
	for _, was := range c.head.Base.Documents {
		if was.Status == artifacts.Approved && !kept[was.Path] {
			add(&changes.Withdrawn, was)
		}
	}
	c.addOtherEdits(changes, predecessors)
	return changes
}

// addOtherEdits adds what changed outside the words of the items.
func (c *comparison) addOtherEdits(changes *Changes, predecessors map[*artifacts.Document]*artifacts.Document) {
	for _, amendment := range c.diff.Amended {
		changed := changedItems([]*artifacts.Item{amendment.Item})[0]
		changed.File, changed.Line = amendment.At.File, amendment.At.Line
		changes.Amended = append(changes.Amended, changed)
	}
	listed := map[string]bool{}
	for _, changed := range slices.Concat(changes.Added, changes.Reworded, changes.Removed, changes.Amended, changes.Approved, changes.Withdrawn) {
		listed[changed.File] = true
	}
	for _, document := range c.head.project.Documents {
		if was := predecessors[document]; was != nil && !listed[document.Path] && change.SaysOtherwise(was.Text, document.Text) {
			listed[document.Path] = true
			changes.Edited = append(changes.Edited, Changed{Item: document.Path, Kind: document.Artifact.String(), File: document.Path})
		}
	}
}

func changedItems(items []*artifacts.Item) []Changed {
	all := make([]Changed, len(items))
	for n, item := range items {
		all[n] = Changed{Item: item.Name(), Kind: item.KindName(), File: item.At.File, Line: item.At.Line}
		if item.ID != "" {
			all[n].Title = item.Title
		}
	}
	return all
}
