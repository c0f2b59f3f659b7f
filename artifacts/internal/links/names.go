package links

import (
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/prose"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var (
	nameInProse    = reading.Inferred("name-after-linking-verb", "In the text of a Persona, a Component or a contract, a name after a linking verb links.")
	namesOfMembers = reading.Stated("members-of-group", "The text of a Module of the SAD lists its Components: “Doors: Controller, Sweeper”.")
)

// readNames links the subject to the items that the node names in words.
func (w *walker) readNames(node outline.Node, s scope, how manner) {
	subject, before := w.Index.KindOf(s.subject), w.nextReference()
	switch {
	case s.denied:
	case s.label != nil && how.isField:
		w.readNamesInField(node, s, how.by)
	case !s.defining:
	case s.label == nil && subject.IsGroup() && subject.Member.Unnumbered():
		if namesOfMembers.On() {
			w.readNamesInField(node, scope{subject: s.subject, defining: true, label: &words.Meaning{Set: words.Of(subject.Member.Word)}}, namesOfMembers)
		}
	case subject.Has(schema.NamesLinksInProse) && nameInProse.On():
		w.readNamesInProse(node, s)
	}
	isUnknownField := s.defining && !s.denied && node.HasLabel() && node.HasValue() && node.Meaning().Empty()
	if isUnknownField && len(node.IDs()) == 0 && w.nextReference() == before {
		w.mentionName(node, s)
	}
}

// mentionName notes a value under an unknown label that is the whole name of an upstream item. It links nothing.
func (w *walker) mentionName(node outline.Node, s scope) {
	for _, kind := range w.kinds.ByName {
		if !w.Index.KindOf(s.subject).Upstream.Has(kind.ID) {
			continue
		}
		item := w.Index.Names(kind.ID).Get(node.Value())
		if item != nil {
			w.reference(w.noteName(node, node.ValueSpan().Start, node.ValueSpan().End, kind, item)).Subject = s.subject
		}
	}
}

func (w *walker) readNamesInField(node outline.Node, s scope, by *reading.Reading) {
	if node.Is(records.Heading) || s.label.Has(words.Dependencies) {
		return
	}
	// A label such as "Uses" or "Owner" may name an item of any kind.
	takesAnyKind := s.claiming || (s.label.Has(words.Link) || s.label.Is(words.Meta)) && !s.label.Meets(words.Kinds) && !describesID(node)
	for _, kind := range w.kinds.ByName {
		if !s.mayName(kind) || !w.KnowsNames(kind) {
			continue
		}
		namesKind := w.labelNames(s.label, kind, s.subject)
		if !namesKind && !takesAnyKind {
			continue
		}
		found := w.noteNames(node, kind, s.claiming)
		for _, reference := range found {
			w.citeName(node, s, reference, artifacts.ViaField, by)
		}
		if len(found) == 0 && namesKind && w.shouldNameOne(node, s) {
			unknown := w.noteName(node, node.ValueSpan().Start, node.ValueSpan().End, kind, nil)
			w.reference(unknown).Subject = s.subject
		}
	}
}

// describesID is true of "BR-2: seating", whose words are about that ID and name nothing else.
func describesID(node outline.Node) bool { return node.Is(records.Item) && node.Lead().Known() }

// mayName is true of the kinds that the subject links with. With no subject, a source line may name a Module.
func (s *scope) mayName(kind *kinds.Kind) bool {
	if s.subject == nil {
		return kind.IsGroup() && s.label.Is(kind.Word)
	}
	return kind.Neighbours.Has(s.subject.Kind)
}

// shouldNameOne is true of an item's own filled field that holds no ID.
func (w *walker) shouldNameOne(node outline.Node, s scope) bool {
	return s.defining && !s.claiming && node.Meaning() == s.label && len(node.IDs()) == 0 && w.Language.Filled(node.Value())
}

// labelNames reports whether a label is the word for a kind. Of two kinds with one word, such as the Modules of the PRD
// and of the SAD, it means the later one in that one's document, except in that one's own record.
func (w *walker) labelNames(label *words.Meaning, kind *kinds.Kind, subject *artifacts.Item) bool {
	if kind.Twin == nil || !label.Has(kind.Word) {
		return label.Has(kind.Word) || label.Meets(kind.OwnWord)
	}
	later := kind
	if kind.Twin.Home > kind.Home {
		later = kind.Twin
	}
	meansLater := w.Is(later.Home) && w.Index.KindOf(subject) != later
	return label.Meets(kind.OwnWord) || meansLater == (kind == later)
}

func (w *walker) readNamesInProse(node outline.Node, s scope) {
	text, start := node.Value(), node.ValueSpan().Start
	for _, kind := range w.kinds.ByName {
		if !w.Index.KindOf(s.subject).Upstream.Has(kind.ID) {
			continue
		}
		for name := range w.Index.Names(kind.ID).Find(text) {
			if prose.StanceAfter(w.Language.Vocabulary, text[:name.Start]) == prose.Pointed {
				w.citeName(node, s, w.noteName(node, start+int32(name.Start), start+int32(name.End), kind, name.Item), artifacts.ViaProse, nameInProse)
			}
		}
	}
}

func (w *walker) citeName(node outline.Node, s scope, reference referenceIndex, via artifacts.Via, by *reading.Reading) {
	w.reference(reference).Subject = s.subject
	w.citation = citation{walker: w, scope: s, node: node, use: use{links: true, via: via, by: by}}
	w.citation.cite(reference)
}

// noteNames notes the names of a kind that stand whole in the node, and are not denied.
func (w *walker) noteNames(node outline.Node, kind *kinds.Kind, inLabelToo bool) (found []referenceIndex) {
	text, start := node.Value(), node.ValueSpan().Start
	if inLabelToo && !node.Is(records.Cell) {
		text, start = node.Line(), node.Start()
	}
	if w.Language.Starts(text, words.NotApplicable) {
		return nil
	}
	for name := range w.Index.Names(kind.ID).Find(text) {
		before := strings.TrimRight(text[:name.Start], " *`_")
		isRefused := strings.HasSuffix(before, "~~") || prose.StanceAfter(w.Language.Vocabulary, before) == prose.Denied
		startsHere := isCamelCase(text[name.Start:name.End]) || !w.continuesName(text[:name.Start])
		if !isRefused && startsHere && !w.nameGoesOn(text[name.End:]) {
			found = append(found, w.noteName(node, start+int32(name.Start), start+int32(name.End), kind, name.Item))
		}
	}
	return found
}

// isCamelCase is true of "FareEngine", which no word before it makes another name.
func isCamelCase(name string) bool {
	return !strings.Contains(name, " ") && name != strings.ToUpper(name) && strings.ContainsFunc(name[1:], unicode.IsUpper)
}

var nameJoiners = words.Of(words.And, words.Filler, words.LinkVerb).With(words.Kinds)

// nameGoesOn is true of the " Export" that makes "Order" part of another name.
func (w *walker) nameGoesOn(after string) bool {
	rest := strings.TrimLeft(after, " _")
	start, end := words.NextWord(rest[:min(len(rest), 4)], 0)
	return start == 0 && end > 0 && w.Language.Opens(rest, nameJoiners).Empty()
}

// continuesName is true of the "Purchase " that makes "Order" part of another name.
func (w *walker) continuesName(before string) bool {
	before = strings.TrimRight(before, " _")
	if strings.HasSuffix(before, "*") || strings.HasSuffix(before, "`") {
		return false
	}
	last := before[strings.LastIndexAny(before, " \n,;:(/>")+1:]
	return words.HasWord(last) && !strings.ContainsAny(last, "0123456789") && w.Language.Opens(last, nameJoiners).Empty()
}

// noteName records a name, or with no target a text that names nothing.
func (w *walker) noteName(node outline.Node, start, end int32, kind *kinds.Kind, target *artifacts.Item) referenceIndex {
	reference := artifacts.Reference{
		ID: w.Between(start, end), Document: w.Documents[0], Target: target, Kind: kind.ID, Why: artifacts.InProse,
		Line: int32(node.Position().Line), Stage: min(w.Stage(), artifacts.TestDocument), Basis: artifacts.Basis{Range: w.Range(start, end)},
	}
	if target == nil {
		reference.ID, reference.Why = words.Excerpt(reference.ID), artifacts.UnknownName
	}
	w.References = append(w.References, reference)
	return w.nextReference() - 1
}
