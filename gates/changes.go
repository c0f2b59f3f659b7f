package gates

import "github.com/tas-audit/tas-audit/artifacts"

// Changes is what differs from the base revision.
type Changes struct {
	// Base is the revision as the user named it, and Commit the merge base that was read. Run knows neither.
	Base     string    `json:"base,omitempty"`
	Commit   string    `json:"commit,omitempty"`
	Added    []Changed `json:"added"`
	Reworded []Changed `json:"reworded"`
	Removed  []Changed `json:"removed"`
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
	return changes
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
