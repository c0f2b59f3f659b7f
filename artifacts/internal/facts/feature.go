package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	unknownDesign = reading.Doubtful("design-reference-in-words", "A Design Reference that names no screen, path or link, and is not N/A, may refer to nothing.", "it names no screen, path or link")
	unknownStatus = reading.Doubtful("unknown-work-status", "A status that has no word for unfinished work, such as Merged or Closed, may mean Done.", "that is not known to mean Done (audit.words.done can say so)")
	qualifiedDone = reading.Doubtful("done-with-other-words", "A status is Done when that is its whole value, with at most a mark, a date or a reference. With an exception or a time to come it is not done.", "it says more than Done")
)

func (r *record) readFeature() {
	if reference, found := r.fieldOrNone(artifacts.DesignReference, words.DesignReference); found {
		r.add(r.checkedDesignReference(reference))
	}
	if status := r.workStatus(); status.Exists() {
		r.readWorkStatus(status)
	}
}

// workStatus returns the first Status field, unless that is the document's own and a later one is about the work.
func (r *record) workStatus() outline.Node {
	approval, qualified := outline.None, outline.None
	for node := range r.labelled(words.Status) {
		// A status in a cell or a section is that of a task or a dependency.
		if node.Is(records.Cell) || !node.Is(records.Key) && !node.Place().Empty() {
			continue
		}
		value := r.Language.Opens(words.Clean(node.Content()), workStates.With(approvalStates))
		isPlainLabel, isOfApproval := node.Meaning().Rest == 0, value.Meets(approvalStates) && !value.Meets(workStates)
		switch {
		case isOfApproval && isPlainLabel && !approval.Exists():
			approval = node
		case !isOfApproval && isPlainLabel:
			return node
		case value.Meets(workStates) && !value.Meets(approvalStates) && !qualified.Exists():
			qualified = node
		}
	}
	// "Delivery status" counts only when no plain Status is about the work, since it may be "Translation status".
	if qualified.Exists() {
		return qualified
	}
	return approval
}

func (r *record) checkedDesignReference(field artifacts.Field) artifacts.Field {
	if field.State != artifacts.Filled {
		return field
	}
	tokens := r.Language.IDs.Scan(field.Value)
	namesScreen := slices.ContainsFunc(tokens, func(token ids.Token) bool { return token.Kind == artifacts.Screen })
	switch {
	case slices.ContainsFunc(tokens, func(token ids.Token) bool { return token.Is(ids.Placeholder) }):
		field.State = artifacts.Blank
	case namesScreen:
		// What is said of the screens is not a promise of the reference.
		field.Basis.Reading = &labelledField.Reading
	case r.Language.Holds(field.Value, words.NotApplicable), r.Language.Starts(field.Value, words.No) && r.namesUIOrScreens(field.Value):
		field.State = artifacts.NotApplicable
	case !r.namesDesign(field.Value) && unknownDesign.On():
		field.Basis.Reading = &unknownDesign.Reading
	}
	return field
}

func (r *record) namesUIOrScreens(text string) bool {
	return r.Language.First(text, words.Of(words.UI, words.Screens)).End > 0
}

// namesDesign is true of a text with a path, a link or the title of a screen.
func (r *record) namesDesign(text string) bool {
	file := prose.PathIn(text)
	if strings.Contains(file, "://") || len(path.Ext(file)) > 2 && !strings.Contains(path.Ext(file), " ") {
		return true
	}
	folded := words.Fold(text)
	return slices.ContainsFunc(r.Index.Items, func(item *artifacts.Item) bool {
		return item.Kind == artifacts.Screen && item.Title != "" && strings.Contains(folded, words.Fold(item.Title))
	})
}

var (
	workStates     = words.Of(words.NotStarted, words.InDevelopment, words.Done)
	approvalStates = words.Of(words.Approved, words.Draft)
	notDone        = words.Of(words.Negation, words.Exception, words.PutOff, words.Undecided, words.Later)
)

func (r *record) readWorkStatus(node outline.Node) {
	value := words.Clean(strings.Trim(node.Content(), `"'`))
	r.add(fieldAt(artifacts.WorkStatus, node, value, labelledField))
	// "Ready for QA" is not "Ready": a status that we do not know in full is examined, never skipped.
	state := r.Language.Mean(value, workStates)
	if state.Is(words.NotStarted) {
		r.state(artifacts.NotStarted, node, labelledField)
	}
	if state.Is(words.InDevelopment) {
		r.state(artifacts.InDevelopment, node, labelledField)
	}
	done := r.Language.Opening(value, workStates)
	rest := value[done.End:]
	switch {
	case done.Concepts.Empty() && r.mayMeanDone(value):
		r.doubt(artifacts.Done, node, unknownStatus, value)
	case !done.Concepts.Has(words.Done), r.Language.First(rest, notDone).End > 0:
	case r.isOnlyDateOrReference(rest) || !qualifiedDone.On():
		r.state(artifacts.Done, node, labelledField)
	default:
		r.doubt(artifacts.Done, node, qualifiedDone, value)
	}
}

var unfinished = notDone.With(approvalStates).With(words.Of(
	words.NotStarted, words.InDevelopment, words.Parked, words.Unfilled, words.Skipped, words.Failed, words.Open, words.DocTests, words.Reservation))

// mayMeanDone is false of "In testing", "Building" and "50%".
func (r *record) mayMeanDone(value string) bool {
	first, _, _ := strings.Cut(words.Fold(value), " ")
	goesOn := strings.HasSuffix(first, "ing") || first == "đang" || strings.Contains(value, "%")
	return r.Language.Filled(value) && !goesOn && r.Language.First(value, unfinished).End == 0 && unknownStatus.On()
}

// readPlannedStatus notes that the Master Plan calls the Feature Done.
func (r *record) readPlannedStatus() {
	for node := range r.labelled(words.Status) {
		value := words.Clean(node.Content())
		if r.Language.Starts(value, words.Done) && r.Language.First(value, notDone).End == 0 {
			r.add(fieldAt(artifacts.PlannedDone, node, value, labelledField))
		}
	}
}

var harmlessWords = words.Of(words.Done, words.Calendar, words.Date, words.And)

// isOnlyDateOrReference allows figures, codes in capitals, and the short words between them.
func (r *record) isOnlyDateOrReference(text string) bool {
	for match := range r.Language.Scan(text, harmlessWords) {
		word := text[match.Start:match.End]
		if match.Concepts.Empty() && len(word) > 2 && word != strings.ToUpper(word) && !strings.ContainsAny(word, "0123456789") {
			return false
		}
	}
	return true
}
