package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// NotEmpty demands an item of each kind. The rules after it that need an absent kind are skipped.
func NotEmpty(kinds ...artifacts.Kind) Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := Outcome{Examined: len(kinds)}
		for _, kind := range kinds {
			if kind == artifacts.Feature && len(s.Graph.Live(kind)) > 0 || len(s.items(kind)) > 0 {
				continue
			}
			s.absent = append(s.absent, kind)
			finding := Finding{
				Item: s.Schema.Name(kind), Kind: s.Schema.Name(kind), At: s.sectionOf(kind), Observed: fmt.Sprintf("the %s defines no %s", s.Schema.Home(kind), s.Schema.Name(kind)),
				Fix: "write them; if they are there, tas-audit graph --verbose says how each ID was read",
			}
			if len(s.DocumentsOf(s.Schema.Home(kind))) == 0 {
				finding.Observed = fmt.Sprintf("no %s was found, so no %s is defined", s.Schema.Home(kind), s.Schema.Name(kind))
				finding.Fix = fmt.Sprintf("write it, or name its file under audit.documents.%s", s.Schema.Home(kind).Key())
			}
			// A Component needs no ID, so only a heading or a header tells it.
			places := s.unreadComponents()
			if kind == artifacts.Component && len(places) > 0 {
				finding = places.question(finding.Observed, s.Schema.Word(kind), "write them")
			}
			outcome.add(finding)
		}
		return outcome
	})
}

// Readable reports text that hides items from the audit.
func Readable() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		outcome := Outcome{Examined: len(s.Relied)}
		for _, document := range s.Relied {
			for _, problem := range document.Hidden {
				outcome.add(Finding{Item: document.Artifact.String(), Kind: "document", At: problem.At, Observed: problem.Observed, Fix: problem.Fix, Other: problem.Observed})
			}
		}
		s.reportPrompts(&outcome)
		return outcome
	})
}

// UniqueIDs reports an ID that is defined twice with different text.
func UniqueIDs() Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		for _, item := range s.Items {
			if item.Document.Artifact <= s.Own && item.ID != "" {
				outcome.Examined++
			}
		}
		for _, document := range s.Relied {
			for _, duplicate := range document.Duplicates {
				finding := about(duplicate.Of, "it is already defined, with other text, @ "+duplicate.Of.At.String(), "give this one a new ID, or remove it")
				finding.At, finding.Related = duplicate.At, []Related{{duplicate.Of.At, "the first definition"}}
				outcome.add(finding)
			}
		}
		return outcome
	})
}

// answersFor reports whether a reference is the gate's to check: in its own artifact, and to no later kind.
func (s *Scope) answersFor(reference *artifacts.Reference) bool {
	stage := reference.Stage
	if stage == artifacts.MasterPlan && !s.Narrowed {
		stage = artifacts.FeatureSpec
	}
	if s.isDriftOfTest(reference) {
		return true
	}
	subject := reference.Subject
	if stage != s.Own || s.Schema.Home(reference.Kind) > s.Own || subject != nil && subject.Parked || !reference.Why.Links() && !reference.Why.Mentions() {
		return false
	}
	if reference.Document.Artifact == artifacts.FeatureSpec && s.Schema.HasMatrix() || s.Narrowed {
		return s.examines(subject) || subject != nil && s.examines(subject.Parent)
	}
	return true
}

// RefsResolve reports the references to undefined IDs that no earlier rule has. It must be the gate's last rule.
func RefsResolve() Rule {
	return ruleFunc((*Scope).refsResolve)
}

func (s *Scope) refsResolve() (outcome Outcome) {
	type key struct {
		id     string
		manual bool
	}
	first, causes := map[key]int{}, map[artifacts.Kind]*Finding{}
	for n := range s.References {
		reference := &s.References[n]
		if !s.answersFor(reference) {
			continue
		}
		outcome.Examined++
		finding, found := s.unresolved(reference)
		if !found {
			continue
		}
		id := key{finding.Item + finding.Other, finding.Manual}
		if s.Schema.IsFreeForm() && reference.Target == nil {
			id.id = finding.Item // Such a project drifts by whole requirements, which many records cite.
		}
		if earlier, seen := first[id]; seen {
			outcome.Findings[earlier].Related = append(outcome.Findings[earlier].Related, Related{reference.At(), "cited here too"})
			continue
		}
		if kind := reference.Kind; len(s.Graph.Live(kind)) == 0 {
			causes[kind] = cmp.Or(causes[kind], &Finding{
				Item: s.Schema.Name(kind), Kind: s.Schema.Name(kind), At: reference.At(), Observed: "no " + s.Schema.Name(kind) + " is defined at all, and some are cited", Fix: "define them in the " + s.Schema.Home(kind).String(),
			})
			finding.Cause = causes[kind]
		}
		first[id] = len(outcome.Findings)
		outcome.add(finding)
	}
	return outcome
}

func (s *Scope) unresolved(reference *artifacts.Reference) (Finding, bool) {
	target, subject := reference.Target, reference.Subject
	if target != nil && (!target.Parked || !reference.Why.Links() || subject == nil) {
		return Finding{}, false
	}
	finding := Finding{Item: reference.ID, Kind: s.Schema.Name(reference.Kind), At: reference.At()}
	by := "it is cited"
	if subject != nil {
		finding.Feature, by = about(subject, "", "").Feature, subject.Name()+" cites it"
	}
	defined := len(s.Graph.Live(reference.Kind)) > 0
	switch {
	case s.reported[reference] || slices.Contains(s.absent, reference.Kind) || reference.Why == artifacts.UnknownName || reference.Why == artifacts.Denied || reference.Why == artifacts.StruckOut:
		return finding, false
	case target != nil:
		finding.Manual, finding.Item, finding.Other = true, target.Name(), subject.Name()
		finding.Observed, finding.Fix = subject.Name()+" links to it, and it is parked @ "+target.At.String(), "judge whether the link should go, or the item come back"
	case reference.Why == artifacts.Undefined && (defined || subject != nil && s.Schema.Relation(subject.Kind, reference.Kind) != ""):
		// The Master Plan may name Features whose specs are yet to be written.
		finding.Manual = reference.Document.Artifact == artifacts.MasterPlan || s.isDriftOfTest(reference)
		if finding.Observed, finding.Fix = by+", and it is not defined", s.correction(reference); subject != nil && s.Schema.HasMatrix() {
			finding.Other = subject.Name()
		}
	case reference.Why == artifacts.Ambiguous && s.Own == artifacts.TestDocument:
		finding.Manual, finding.Observed, finding.Fix = true, by+", and several Features define it, so it covers nothing", s.correction(reference)
	case reference.Why == artifacts.Ambiguous || !defined:
		// Where a project has no such kind, E-5 is more likely an exception flow than an entity.
		return finding, false
	default:
		finding.Manual, finding.Observed, finding.Fix = true, "it is mentioned, and is not defined", "judge whether it is a slip; if so, "+s.correction(reference)
	}
	return finding, true
}

// LinksAgree lists, for a person to judge, where a matrix or the Master Plan differs from an item's own fields.
func LinksAgree() Rule {
	return ruleFunc(func(s *Scope) (outcome Outcome) {
		for link := range s.ownLinks {
			if outcome.Examined++; link.Disputed {
				finding := toJudge(about(link.From, fmt.Sprintf("a matrix links it to %s, which its own field leaves out", link.To.Name()), "judge which is right, and correct the other"))
				finding.At, finding.Other, finding.Related = link.At, link.To.Name(), []Related{{link.From.At, "its definition"}}
				outcome.add(finding)
			}
		}
		if s.Own == artifacts.FeatureSpec {
			s.compareWithPlan(&outcome)
		}
		return outcome
	})
}

// ownLinks yields the links from the live items of the gate's own kinds to other live items.
func (s *Scope) ownLinks(yield func(*artifacts.Link) bool) {
	for _, kind := range s.Schema.Kinds() {
		if s.Schema.Home(kind) != s.Own {
			continue
		}
		for _, item := range s.Graph.Live(kind) {
			for link := range s.Graph.LinksUp(item) {
				if !yield(link) {
					return
				}
			}
		}
	}
}

func (s *Scope) compareWithPlan(outcome *Outcome) {
	planned := map[*artifacts.Item][]*artifacts.Reference{}
	for n := range s.References {
		if reference := &s.References[n]; reference.Why == artifacts.Planned && reference.Target != nil && s.examines(reference.Subject) && reference.Target != reference.Subject {
			planned[reference.Subject] = append(planned[reference.Subject], reference)
		}
	}
	for _, feature := range s.Features {
		if len(planned[feature]) == 0 {
			continue
		}
		differ := func(at artifacts.Position, other *artifacts.Item, format string) {
			finding := toJudge(about(feature, fmt.Sprintf(format, other.Name()), "judge which is right, and correct the other"))
			finding.At, finding.Other, finding.Related = at, other.Name(), []Related{{feature.At, "its spec"}}
			outcome.add(finding)
		}
		own, inPlan := map[*artifacts.Item]bool{}, map[*artifacts.Item]bool{}
		for item := range s.Graph.Up(feature, artifacts.NoKind) {
			own[item] = true
		}
		var frsAt artifacts.Position
		for _, reference := range planned[feature] {
			if !own[reference.Target] && !inPlan[reference.Target] && !reference.Target.Parked && s.Schema.Relation(artifacts.Feature, reference.Kind) != "" {
				differ(reference.At(), reference.Target, "the Master Plan gives it %s, which its spec leaves out")
			}
			if inPlan[reference.Target] = true; reference.Kind == artifacts.FR {
				frsAt = reference.At()
			}
		}
		for fr := range s.Graph.Up(feature, artifacts.FR) {
			if frsAt.Line > 0 && !inPlan[fr] {
				differ(frsAt, fr, "its spec has %s, which the Master Plan leaves out")
			}
		}
	}
}
