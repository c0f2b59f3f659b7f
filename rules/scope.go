package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// Rule decides one check.
type Rule interface {
	Apply(*Scope) Outcome
}

// ruleFunc is a rule that needs no settings.
type ruleFunc func(*Scope) Outcome

func (f ruleFunc) Apply(s *Scope) Outcome { return f(s.completed()) }

// Scope is what one gate looks at. The rules of a gate share it, in order, so that a later one does not repeat what an
// earlier one has reported.
type Scope struct {
	*artifacts.Project
	Graph *trace.Graph
	// Own is the artifact whose references the gate answers for, and Relied the documents that it depends on.
	Own    artifacts.Artifact
	Relied []*artifacts.Document
	// Features are those that the gate examines. Narrowed is true when the user chose them.
	Features []*artifacts.Item
	Narrowed bool
	// Watch is told of each item that a rule examines. It may be nil.
	Watch func(*artifacts.Item)

	// absent holds the kinds that the gate cannot do without and lacks.
	absent   []artifacts.Kind
	reported map[*artifacts.Reference]bool
	// promptReported holds the items that a rule has reported as not filled in.
	promptReported map[*artifacts.Item]bool
	inScope        map[*artifacts.Item]bool
	loose          *looseEnds
	// inDoubt holds the links in doubt by their two ends, once one was asked for.
	inDoubt map[[2]*artifacts.Item]*artifacts.Link
}

// completed fills in what a scope that was made by hand lacks, so that a rule finds nothing there and does not panic.
func (s *Scope) completed() *Scope {
	if s == nil {
		s = &Scope{}
	}
	if s.Project == nil {
		s.Project = &artifacts.Project{}
	}
	if s.Evidence == nil {
		project := *s.Project
		project.Evidence = &artifacts.Evidence{}
		s.Project = &project
	}
	if s.Graph == nil {
		s.Graph = trace.New(s.Items, s.Links)
	}
	return s
}

// items returns the live items of a kind that the gate examines.
func (s *Scope) items(kind artifacts.Kind) []*artifacts.Item {
	switch kind {
	case artifacts.Feature:
		return s.Features
	case artifacts.AC:
		return slices.DeleteFunc(slices.Clone(s.Graph.Live(kind)), func(ac *artifacts.Item) bool { return !s.examines(ac.Parent) })
	}
	// Items are in the order of their documents, and a later document's are none of this gate's business.
	items := s.Graph.Live(kind)
	for len(items) > 0 && items[len(items)-1].Document.Artifact > s.Own {
		items = items[:len(items)-1]
	}
	return items
}

func (s *Scope) examines(feature *artifacts.Item) bool {
	if s.inScope == nil {
		s.inScope = make(map[*artifacts.Item]bool, len(s.Features))
		for _, feature := range s.Features {
			s.inScope[feature] = true
		}
	}
	return feature != nil && feature.Kind == artifacts.Feature && s.inScope[feature]
}

// skip says why a rule that needs these kinds cannot run, or "".
func (s *Scope) skip(needs ...artifacts.Kind) string {
	for _, kind := range needs {
		if slices.Contains(s.absent, kind) {
			return "no " + s.Schema.Name(kind) + " is defined"
		}
		if at, found := s.NotApplicable[kind]; found {
			return "section is N/A @ " + at.String()
		}
	}
	return ""
}

// each examines the items of a kind that pass a filter, which may be nil.
func (s *Scope) each(kind artifacts.Kind, filter func(*artifacts.Item) bool, examine func(*artifacts.Item, *Outcome)) (outcome Outcome) {
	if outcome.Skip = s.skip(kind); outcome.Skip != "" {
		return outcome
	}
	items := s.items(kind)
	for _, item := range items {
		if filter == nil || filter(item) {
			outcome.Examined++
			s.watched(item)
			examine(item, &outcome)
		}
	}
	if len(items) == 0 {
		outcome.Skip = "no " + s.Schema.Name(kind) + " is defined"
	} else if outcome.Examined == 0 {
		outcome.Skip = "it applies to no " + s.Schema.Name(kind)
	}
	return outcome
}

// ownDocument is where a finding about the artifact as a whole is put.
func (s *Scope) ownDocument(artifact artifacts.Artifact) artifacts.Position {
	for ; artifact > artifacts.NoArtifact; artifact-- {
		if documents := s.DocumentsOf(artifact); len(documents) > 0 {
			return artifacts.Position{File: documents[0].Path, Line: 1}
		}
	}
	if len(s.Documents) > 0 {
		return artifacts.Position{File: s.Documents[0].Path, Line: 1}
	}
	return artifacts.Position{}
}

// sectionOf is the heading of a kind's section, or else the top of its document.
func (s *Scope) sectionOf(kind artifacts.Kind) artifacts.Position {
	if at, found := s.Sections[kind]; found {
		return at
	}
	return s.ownDocument(s.Schema.Home(kind))
}

// about starts a finding at an item's definition.
func about(item *artifacts.Item, observed, fix string) Finding {
	finding := Finding{Item: item.Name(), Kind: item.KindName(), At: item.At, Observed: observed, Fix: fix, about: item}
	if item.Kind == artifacts.Feature {
		finding.Feature = item
	} else if item.Parent != nil && item.Parent.Kind == artifacts.Feature {
		finding.Feature = item.Parent
	}
	return finding
}

func toJudge(finding Finding) Finding {
	finding.Manual = true
	return finding
}

func (o *Outcome) add(finding Finding) {
	if finding.about != nil && finding.about.Basis.Inferred() && !finding.Manual {
		finding.Manual, finding.Fix = true, "judge whether this is an item or only a remark; if an item, "+finding.Fix
	}
	o.Findings = append(o.Findings, finding)
}

// blame gives every violation one cause.
func (o *Outcome) blame(cause Finding) {
	for n := range o.Findings {
		if o.Findings[n].Manual == cause.Manual {
			o.Findings[n].Cause = &cause
		}
	}
}

func some(items iter.Seq[*artifacts.Item]) bool {
	for range items {
		return true
	}
	return false
}

const mostNamed = 6

// listed joins texts, cutting a long list with a count.
func listed(texts []string) string {
	if len(texts) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(texts[:mostNamed], ", "), len(texts)-mostNamed)
	}
	return strings.Join(texts, ", ")
}

func names(items []*artifacts.Item) string {
	texts := make([]string, len(items))
	for n, item := range items {
		texts[n] = item.Name()
	}
	return listed(texts)
}

var markup = strings.NewReplacer("**", "", "`", "", "<br>", " ", "</summary>", "")

// quote shows a document's text on one line, cut short.
func quote(text string) string {
	const most = 140
	runes := []rune(strings.Join(strings.Fields(markup.Replace(text[:min(len(text), 8*most)])), " "))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return "“" + string(runes) + "”"
}

// an puts the right article before a kind's name as it is spoken: an FR, a BR, an Owner.
func an(name string) string {
	first := name[:min(len(name), 1)]
	word, _, _ := strings.Cut(strings.Replace(name, " or ", ",", 1), ",")
	isSpelledOut := word == strings.ToUpper(word) && word != "SEC" && word != "SAD"
	if strings.ContainsAny(first, "AEIO") || isSpelledOut && strings.ContainsAny(first, "FHLMNRSX") {
		return "an " + name
	}
	return "a " + name
}
