package outline

import (
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/blocks"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

const (
	statusKey = "artifactstatus"
	// A status further down is about something else.
	lastStatusLine = 60
)

var statusWords = words.Of(words.Approved, words.Draft)

// readStatus reads artifact-status, else a frontmatter status, else a label near the top.
func (f *File) readStatus() *artifacts.Problem {
	var explicit, plain *blocks.Setting
	for n := range f.tree.Keys {
		setting := &f.tree.Keys[n]
		name := words.NameKey(setting.Name)
		switch {
		case name == statusKey && explicit != nil:
			return &artifacts.Problem{At: setting.At, Observed: fmt.Sprintf("artifact-status is given twice, first on line %d", explicit.At.Line), Fix: "keep one"}
		case name == statusKey:
			explicit = setting
		case words.WithinEdits(name, statusKey, 2):
			return &artifacts.Problem{At: setting.At, Observed: fmt.Sprintf("the key %q is nearly artifact-status", setting.Name), Fix: "spell it artifact-status"}
		case name == "status":
			plain = setting
		}
	}
	if explicit != nil {
		return f.takeExplicitStatus(explicit.Value, explicit.At)
	}
	if plain != nil && isTypoOfApproved(plain.Value) {
		return typoOfApproved(plain.Value, plain.At)
	}
	if plain != nil && f.takePlainStatus(plain.Value, plain.At) {
		return nil
	}
	return f.readStatusNearTop()
}

func (f *File) takeExplicitStatus(value string, at artifacts.Position) *artifacts.Problem {
	if f.Language.Opens(value, statusWords).Empty() {
		return &artifacts.Problem{At: at, Observed: fmt.Sprintf("the artifact-status %q is unknown", value), Fix: "write draft or approved"}
	}
	f.Status, f.StatusAt = f.statusOf(value), at
	return nil
}

// isTypoOfApproved finds the typo that would turn a document's blocks into warnings.
func isTypoOfApproved(value string) bool {
	first, _, _ := strings.Cut(words.Fold(value), " ")
	if words.Among(first, "approved approval approvals approver approvers approves") {
		return false
	}
	return words.WithinEdits(first, "approved", 1) || strings.HasPrefix(first, "a") && words.WithinEdits(first, "approved", 2)
}

func typoOfApproved(value string, at artifacts.Position) *artifacts.Problem {
	return &artifacts.Problem{At: at, Observed: fmt.Sprintf("the status %q is nearly approved", words.Excerpt(value)), Fix: "write approved or draft"}
}

// takePlainStatus leaves a Feature's "draft" alone: its status is the state of the work, unless it is "approved".
func (f *File) takePlainStatus(value string, at artifacts.Position) (taken bool) {
	status := f.statusOf(value)
	if status == artifacts.Unstated || status == artifacts.Draft && f.Is(artifacts.FeatureSpec) {
		return false
	}
	f.Status, f.StatusAt = status, at
	return true
}

func (f *File) statusOf(value string) artifacts.Status {
	concepts := f.Language.First(value, statusWords).Concepts
	switch {
	case concepts.Has(words.Draft):
		return artifacts.Draft
	case concepts.Has(words.Approved):
		return artifacts.Approved
	}
	return artifacts.Unstated
}

func (f *File) readStatusNearTop() *artifacts.Problem {
	for node := range f.Root().Descendants() {
		at := node.Position()
		switch {
		case at.Line > lastStatusLine:
			return nil
		case node.Is(records.Key), node.Is(records.Fence), node.Place().InChangelog(), isAboutOneItem(node):
		case words.NameKey(node.Label()) == statusKey:
			// A key that fell out of the frontmatter still says what its author meant.
			return f.takeExplicitStatus(node.Content(), at)
		case isTypoOfApproved(statedStatus(node)):
			return typoOfApproved(statedStatus(node), at)
		case f.takePlainStatus(statedStatus(node), at):
			return nil
		}
	}
	return nil
}

var listsOfNamedItems = words.Of(words.Personas, words.Modules, words.Components, words.Decisions, words.Criteria, words.Triggers)

// isAboutOneItem is true in an item's record, in a cell beside an ID, and in a list of items that need none.
func isAboutOneItem(n Node) bool {
	besideID := n.Is(records.Cell) && n.Parent().FirstChild().Lead().Known()
	return n.Place().InRecord || besideID || n.Place().Meets(listsOfNamedItems)
}

var statusLabel = words.Of(words.Status)

// statedStatus returns the value of a Status field, or of the "Status Approved" part of a line with bars.
func statedStatus(n Node) string {
	if n.Meaning().Is(words.Status) {
		if n.Is(records.Cell) && n.Parent().table().Rows > 1 {
			return ""
		}
		return n.Content()
	}
	if !n.Is(records.Paragraph) || n.HasLabel() || !strings.ContainsAny(n.Value(), "|·") {
		return ""
	}
	for part := range strings.FieldsFuncSeq(n.Value(), func(r rune) bool { return r == '|' || r == '·' }) {
		match := n.File.Language.Opening(part, statusLabel)
		if match.Concepts == statusLabel {
			return part[match.End:]
		}
	}
	return ""
}
