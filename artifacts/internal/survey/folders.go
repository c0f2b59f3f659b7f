package survey

import (
	"cmp"
	"path"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var restartsInFolders = reading.Stated("restarts-in-folders", "Where files of one name in several folders each list the same IDs, and nothing outside those folders cites them, each folder has its own.")

// scopedKinds returns the kinds whose numbers start again in each folder.
func scopedKinds(files []*outline.File, listed []record, told ids.Told) (scoped kinds.Set) {
	type place struct{ name, key string }
	type home struct {
		folder string
		kind   artifacts.Kind
	}
	firstFolder, lists := map[place]string{}, map[home]bool{}
	for _, r := range listed {
		folder, at := outline.FolderOf(r.file.Path), place{path.Base(r.file.Path), r.key}
		lists[home{folder, r.told.ID}] = true
		if first, seen := firstFolder[at]; !seen {
			firstFolder[at] = folder
		} else if first != folder && first != "" && folder != "" && r.told.Home > artifacts.BRD && restartsInFolders.On() {
			scoped.Add(r.told.ID)
		}
	}
	for _, file := range files {
		folder := outline.FolderOf(file.Path)
		for _, token := range file.IDs() {
			kind := cmp.Or(told.Keys[token.Key], token.Kind)
			if scoped.Has(kind) && !file.Is(artifacts.NoArtifact) && !lists[home{folder, kind}] {
				scoped.Remove(kind)
			}
		}
	}
	// Criteria stand in the records of the FRs, and are numbered with them.
	if scoped.Has(artifacts.FR) {
		scoped.Add(artifacts.AC)
	}
	return scoped
}
