package links

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// text is a node in its scope. Its methods are the words of the readings.
type text struct {
	*walker
	scope
	node outline.Node
	role labelRole
}

func (w *walker) textOf(node outline.Node, s scope) *text {
	w.text = text{walker: w, scope: s, node: node}
	return &w.text
}

func (t *text) subjectKind() *kinds.Kind { return t.Index.KindOf(t.subject) }

// manner is how a node's text cites: as a link field, by some reading, or else as prose.
type manner struct {
	isField bool
	by      *reading.Reading
}

func (w *walker) mannerOf(node outline.Node, s scope) (how manner) {
	t := w.textOf(node, s)
	t.role = t.roleOfLabel()
	how.isField, how.by = manners.First(t)
	return how
}

var unknownLinkLabel = reading.Doubtful("unknown-label", "Link labels vary too much to be listed, so an unknown label over a list of IDs may be one. It may also be Contradicts.", "its label is not known to mean a link")

// manners says whether a text is a link field. One that no row takes is prose.
var manners = reading.Table[*text, bool]{
	{
		Reading: reading.Stated("scenario-is-prose", "A Gherkin scenario is prose, though it opens with its tags."),
		When:    func(t *text) bool { return t.node.Is(records.Scenario) },
	},
	{
		Reading: reading.Stated("frontmatter-key", "A key of the frontmatter is a link field."),
		When:    func(t *text) bool { return t.node.Is(records.Key) },
		Gives:   true,
	},
	{
		Reading: reading.Stated("list-of-feature", "A Feature's list of what it builds, and its Design Reference, are link fields."),
		When: func(t *text) bool {
			return t.claiming || t.subjectKind().IsSpec() && isUnder(t.node, t.scope, words.DesignReference)
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("link-label", "A value whose label is a linking word, or the word for another kind, is a link field."),
		When:    func(t *text) bool { return t.role == linkLabel },
		Gives:   true,
	},
	{
		Reading: reading.Stated("list-under-link-label", "Below such a label, a list or table links. A sentence there may be about anything."),
		When: func(t *text) bool {
			isEntry := t.node.Is(records.Cell) || t.node.Is(records.Pair) || t.node.Is(records.Item) && t.node.Lead().Known()
			return t.role == linkLabelAbove && (isEntry || isListOfIDs(t.node))
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("text-opens-with-id", "A description or criterion that opens with a list of IDs links them."),
		When:    func(t *text) bool { return t.role == textLabel && opensWithID(t.node) },
		Gives:   true,
	},
	{
		Reading: reading.Inferred("ids-as-reason", "A reason that is nothing but IDs, as in “Why: BR-001”, is a link field."),
		When: func(t *text) bool {
			return t.role == noteLabel && wordsBesideIDs(t.node, 1) == 0 && t.Language.Holds(t.node.Label(), words.Reason)
		},
		Gives: true,
	},
	{
		Reading: reading.Stated("value-of-third-item", "Under a label that does not say that it links, what follows the ID of a use case or the like is said of that, as in its row. One list of mixed IDs still links."),
		When:    func(t *text) bool { return t.role == unknownLabel && t.isLedByThirdItem() },
	},
	{
		Reading: reading.Inferred("neutral-label", "A label that says nothing of its own, such as Related, over a list of IDs is taken for a link field."),
		When: func(t *text) bool {
			return t.role == unknownLabel && t.label.Rest == 0 && !t.label.Has(words.Dependencies) && isListOfIDs(t.node)
		},
		Gives: true,
	},
	{
		Reading: unknownLinkLabel,
		When:    func(t *text) bool { return t.role == unknownLabel && isListOfIDs(t.node) },
		Gives:   true,
	},
	{
		Reading: reading.Stated("only-ids", "A line with no label that holds nothing but IDs is a link field."),
		When:    func(t *text) bool { return t.role == noLabel && wordsBesideIDs(t.node, 1) == 0 },
		Gives:   true,
	},
	{
		Reading: reading.Stated("line-of-matrix", "A line of a matrix links, and so does one that restates an item and goes on with IDs."),
		When: func(t *text) bool {
			return t.role == noLabel && !t.defining && (t.node.Place().InMatrix() || t.node == t.record && opensWithID(t.node))
		},
		Gives: true,
	},
}

// isLedByThirdItem is true of a value that opens with IDs of no kind of ours, and does not go on as one list.
func (t *text) isLedByThirdItem() bool {
	var last *ids.Token
	tokens := t.node.IDs()
	for n := range tokens {
		switch token := &tokens[n]; {
		case token.Start < t.node.ValueSpan().Start:
		case token.Foreign() && !token.Is(ids.Loose) && t.WithForeignID(token) == nil:
			last = token
		case last == nil || !opensWithID(t.node):
			return false
		default:
			gap := strings.TrimSpace(t.Between(last.End, token.Start))
			return gap != "" && !strings.ContainsAny(gap, ",;/·|&+<(") && !t.Language.Starts(gap, words.And)
		}
	}
	return false
}

// labelRole is what the nearest label says of the text under it.
type labelRole uint8

const (
	noLabel labelRole = iota
	noteLabel
	linkLabel
	// linkLabelAbove is a link label that is not the node's own.
	linkLabelAbove
	textLabel
	unknownLabel
)

var (
	textLabels = words.Of(words.Note, words.Statement, words.Name, words.Criteria, words.Measure).With(words.Steps)
	// The reason for a decision is its trigger.
	linkingReasons = words.Of(words.Link, words.Triggers)
	notNotes       = linkingReasons.With(words.Of(words.Criteria))
)

func (t *text) roleOfLabel() labelRole {
	label := t.label
	switch {
	case label == nil:
		return noLabel
	case label.Has(words.Note) && !label.Meets(notNotes):
		return noteLabel
	case label.Meets(words.Linking) && t.node.Meaning() != label:
		return linkLabelAbove
	case label.Meets(words.Linking) && !t.labelHeadsOwnText():
		return linkLabel
	case label.Meets(words.Linking), label.Meets(textLabels):
		return textLabel
	}
	return unknownLabel
}

// labelHeadsOwnText is true of the word for the subject's own kind: "Business rule" in the row of a BRU.
func (t *text) labelHeadsOwnText() bool {
	return t.label.Both(words.Kinds) == words.Of(t.subjectKind().Word) && !t.label.Has(words.Link) && !t.subjectKind().IsSpec()
}

// isUnder reports whether the nearest label, or a section around the node, has the word.
func isUnder(node outline.Node, s scope, word words.Concept) bool {
	return s.label != nil && (s.label.Has(word) || node.Place().Has(word))
}

// wordsBesideIDs counts the words of the node's value that are neither IDs nor "and", up to most.
func wordsBesideIDs(node outline.Node, most int) (count int) {
	file, at, end := node.File, node.ValueSpan().Start, node.ValueSpan().End
	if field := node.FirstChild(); field.Is(records.Inline) {
		end = min(end, field.Start())
	}
	for _, token := range node.IDs() {
		if token.Start >= at && count < most && !token.Is(ids.InMarkup) {
			count += prose.CountWords(file.Language.Vocabulary, file.Between(at, token.Start), most-count)
			at = token.End
		}
	}
	return count + prose.CountWords(file.Language.Vocabulary, file.Between(at, end), most-count)
}

func isListOfIDs(node outline.Node) bool { return opensWithID(node) || isTerse(node) }

// isTerse allows each ID a word or two.
func isTerse(node outline.Node) bool {
	most := 2*len(node.IDs()) + 2
	return wordsBesideIDs(node, most) < most
}

// opensWithID is true of "BR-001, BR-002" and "BR-001 (renewals)", and false of "BR-005 comes later".
func opensWithID(node outline.Node) bool {
	value := node.ValueSpan()
	for _, token := range node.IDs() {
		if token.Start < value.Start {
			continue
		}
		if words.HasWord(node.File.Between(value.Start, token.Start)) {
			return false
		}
		after := strings.TrimLeft(node.File.Between(token.End, value.End), " *`")
		next, _ := utf8.DecodeRuneInString(after)
		return !unicode.IsLower(next) || node.File.Language.Starts(after, words.And)
	}
	return false
}
