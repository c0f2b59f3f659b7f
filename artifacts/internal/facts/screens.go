package facts

import (
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var sectionOfScreens = reading.Stated("part-in-own-section", "States, Validation or Content Map may be a section of its own, with a record for each screen.")

var screenParts = [...]struct {
	role artifacts.Role
	word words.Concept
}{{artifacts.States, words.States}, {artifacts.Validation, words.Validation}, {artifacts.ContentMap, words.ContentMap}}

// A text that only puts a part of a screen off has fewer words than this.
const longestExcuse = 12

func (r *record) readScreen() {
	for _, part := range screenParts {
		field, found := r.fieldOrNone(part.role, part.word)
		if !found && r.standsInSectionOf(part.word) {
			field, found = freeTextAt(part.role, r.first, r.whole(), sectionOfScreens), true
		}
		if !found && part.role == artifacts.ContentMap {
			field, found = r.fieldOrNone(part.role, words.Content)
		}
		// "Pending" is the name of a state when others follow it.
		if field.State == artifacts.Blank && part.role == artifacts.States && r.isListOfStates(field.Value) {
			field.State = artifacts.Filled
		}
		// Among the states and messages of a screen, "pending" and "not yet" are what the screen says.
		if field.Basis.Doubt() != "" && (strings.ContainsAny(field.Value, ",;:<·\"“\n") || words.Count(field.Value, longestExcuse) == longestExcuse) {
			field.Basis.Reading = &labelledField.Reading
		}
		if !found {
			field, found = r.fieldNamedInText(part.role, part.word)
		}
		if found {
			r.add(field)
		}
	}
	r.readScreenFile()
}

func (r *record) isListOfStates(value string) bool {
	return strings.Contains(value, ",") && !r.Language.Holds(value, words.Undecided) && r.Language.PromptIn(value) == "" && r.Language.Starts(value, words.Unfilled)
}

func (r *record) standsInSectionOf(word words.Concept) bool {
	return r.DefinitionAt(r.first) == nil && r.Language.Holds(r.groupHeading(), word) && sectionOfScreens.On()
}

// readScreenFile takes the first path that leads to a file, or else the first one.
func (r *record) readScreenFile() {
	var best *artifacts.Field
	for node := range r.labelled(words.ScreenFile) {
		field := r.screenFileIn(node, node.Content(), labelledField)
		if best == nil || best.State != artifacts.Filled && field.State == artifacts.Filled {
			best = &field
		}
	}
	if best != nil {
		r.add(*best)
	} else if node, value := r.statedInSentence(words.ScreenFile); node.Exists() {
		r.add(r.screenFileIn(node, value, fieldInSentence))
	}
}

func (r *record) screenFileIn(node outline.Node, value string, by *reading.Reading) artifacts.Field {
	field := fieldAt(artifacts.ScreenFile, node, value, by)
	field.Value = prose.PathIn(field.Value)
	switch {
	case field.State != artifacts.Filled:
		field.State = artifacts.Blank
	case strings.Contains(field.Value, "://"):
		field.State = artifacts.Remote
	case r.options.Locate(r.Path, field.Value) == "":
		field.State = artifacts.Dangling
	default:
		// A screen may have several files of one type.
		for part := range strings.FieldsFuncSeq(value, func(c rune) bool { return strings.ContainsRune(",;\n", c) }) {
			other := prose.PathIn(strings.TrimLeft(part, " -"))
			if path.Ext(other) == path.Ext(field.Value) && r.options.Locate(r.Path, other) == "" {
				field.Value, field.State = other, artifacts.Dangling
			}
		}
	}
	return field
}
