package facts

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// This file reads the facts of FRs and Modules.

var (
	noUIInText       = reading.Stated("no-ui-in-text", "“No UI” in an FR's text says that it has none.")
	noScreenInDesign = reading.Stated("no-screen-in-design", "“FR-007 | N/A” in the design's table or list of coverage says that the FR has no UI.")
	uiByDefault      = reading.Inferred("ui-by-default", "An FR that does not say whether it has a UI may have one.")
)

func (r *record) readUserInterface() {
	switch {
	case r.readYesOrNo(words.UI, artifacts.HasUI, artifacts.NoUI):
	case r.saysNoUI():
		r.state(artifacts.NoUI, r.first, noUIInText)
	default:
		r.guess(artifacts.HasUI, r.first, uiByDefault)
	}
}

var uiWords = words.Of(words.Negation, words.UI, words.Screens)

func (r *record) saysNoUI() bool {
	// Few FRs speak of a UI at all, and these parts of its words are far quicker to look for than the words.
	text := r.whole()
	if !strings.Contains(text, "UI") && !strings.Contains(text, "nterface") && !strings.Contains(text, "diện") && !strings.Contains(text, "screen") {
		return false
	}
	negated := false
	for match := range r.Language.Scan(text, uiWords) {
		// "No screen shows it" says something else than "has no screen".
		endsClause := match.Concepts.Has(words.Screens) && strings.IndexAny(text[match.End:]+".", ".,;)") == 0
		if negated && (match.Concepts.Has(words.UI) || endsClause) {
			return true
		}
		negated = match.Concepts.Has(words.Negation)
	}
	return false
}

func (r *record) readNoScreen() {
	if r.Language.State(r.last.Value()) == artifacts.NotApplicable {
		r.state(artifacts.NoUI, r.last, noScreenInDesign)
	}
}

// readPlannedModule gives a field for each name.
func (r *record) readPlannedModule() {
	node := r.firstLabelled(words.SADModule)
	if !node.Exists() {
		return
	}
	value, _, _ := strings.Cut(words.Clean(strings.ReplaceAll(node.Content(), "<br", ",<br")), " (")
	// A name may itself hold a comma.
	isOneName := r.Index.Names(r.kind.Twin.ID).Get(value) != nil || words.NameKey(value) == words.NameKey(r.item.Title)
	if isOneName || !r.Language.Filled(value) {
		r.add(fieldAt(artifacts.PlannedModule, node, strings.TrimRight(value, "."), labelledField))
		return
	}
	for name := range strings.FieldsFuncSeq(value, func(c rune) bool { return strings.ContainsRune(",;+", c) }) {
		if words.HasWord(name) {
			r.add(fieldAt(artifacts.PlannedModule, node, strings.Trim(name, " ."), labelledField))
		}
	}
}
