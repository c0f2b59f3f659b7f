package roles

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

// status reads artifact-status, else a frontmatter status, else a label near the top.
func (f *File) status() (artifacts.Status, artifacts.Position, error) {
	var explicit, plain *blocks.Setting
	for n := range f.Keys {
		setting := &f.Keys[n]
		switch name := words.NameKey(setting.Name); {
		case name == statusKey && explicit != nil:
			return 0, setting.At, &artifacts.Problem{At: setting.At, Observed: fmt.Sprintf("artifact-status is given twice, first on line %d", explicit.At.Line), Fix: "keep one"}
		case name == statusKey:
			explicit = setting
		case words.WithinEdits(name, statusKey, 2):
			return 0, setting.At, &artifacts.Problem{At: setting.At, Observed: fmt.Sprintf("the key %q is nearly artifact-status", setting.Name), Fix: "spell it artifact-status"}
		case name == "status":
			plain = setting
		}
	}
	if explicit != nil {
		return f.explicitStatus(explicit.Value, explicit.At)
	}
	if plain != nil {
		// A Feature's status is the state of the work, which only says something here when it is "approved".
		if status := f.statusOf(plain.Value); status == artifacts.Approved || status == artifacts.Draft && !f.Is(artifacts.FeatureSpec) {
			return status, plain.At, nil
		}
	}
	return f.statusNearTop()
}

func (f *File) explicitStatus(value string, at artifacts.Position) (artifacts.Status, artifacts.Position, error) {
	if f.Opens(value, statusWords) == (words.Set{}) {
		return 0, at, &artifacts.Problem{At: at, Observed: fmt.Sprintf("the artifact-status %q is unknown", value), Fix: "write draft or approved"}
	}
	return f.statusOf(value), at, nil
}

func (f *File) statusOf(value string) artifacts.Status {
	switch concepts := f.First(value, statusWords).Concepts; {
	case concepts.Has(words.Draft):
		return artifacts.Draft
	case concepts.Has(words.Approved):
		return artifacts.Approved
	}
	return artifacts.Unstated
}

func (f *File) statusNearTop() (artifacts.Status, artifacts.Position, error) {
	for n := int32(1); int(n) < len(f.Nodes) && f.Position(n).Line <= lastStatusLine; n++ {
		node := &f.Nodes[n]
		if node.Form == records.Key || node.Form == records.Fence || f.Place(n).InRecord || f.Place(n).Has(words.Changelog) || f.isInListOfItems(n) {
			continue
		}
		// A key that slipped out of the frontmatter still says what its author meant.
		if words.NameKey(f.Label(n)) == statusKey {
			return f.explicitStatus(f.Content(n), f.Position(n))
		}
		status := f.statusOf(f.statedStatus(n))
		if status == artifacts.Approved || status == artifacts.Draft && !f.Is(artifacts.FeatureSpec) {
			return status, f.Position(n), nil
		}
	}
	return artifacts.Unstated, artifacts.Position{}, nil
}

// isInListOfItems is true of a field that is one item's, though no ID heads it: a cell beside an ID, or a Persona's.
func (f *File) isInListOfItems(n int32) bool {
	if parent := f.Nodes[n].Parent; f.Nodes[n].Form == records.Cell && f.LeadOf(parent+1) != nil && f.LeadOf(parent+1).Kind != artifacts.NoKind {
		return true
	}
	return f.Place(n).Meets(words.Of(words.Personas, words.Modules, words.Components, words.Decisions, words.Criteria, words.Triggers))
}

var statusLabel = words.Of(words.Status)

func (f *File) statedStatus(n int32) string {
	node, meaning := &f.Nodes[n], f.Meaning(n)
	if meaning.Is(words.Status) {
		if node.Form == records.Cell && f.Nodes[node.Parent].Table.Rows > 1 {
			return ""
		}
		return f.Content(n)
	}
	if node.Form == records.Paragraph && node.Label.Empty() && strings.ContainsAny(f.Value(n), "|·") {
		for part := range strings.FieldsFuncSeq(f.Value(n), func(r rune) bool { return r == '|' || r == '·' }) {
			if match := f.Opening(part, statusLabel); match.Concepts == statusLabel {
				return part[match.End:]
			}
		}
	}
	return ""
}
