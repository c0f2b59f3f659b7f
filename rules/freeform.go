package rules

import (
	"maps"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// This file holds what the rules of TAS ask in its place, of a free-form project.

// FRsInDesign demands of every FR a Component, or else a place in the design that a row, a field or a heading names.
func FRsInDesign() Rule {
	linked := CoveredBy(artifacts.FR, artifacts.Component).Fix("say where the design realizes it, or mark it as deferred")
	return asking(linked.routes(), func(s *Scope) Outcome {
		holds := inFamily(s.items(artifacts.FR), func(fr *artifacts.Item) bool {
			return fr.Is(artifacts.InDesign) || some(s.surely(fr, artifacts.Component))
		})
		mentions := s.mentionsIn(artifacts.SAD)
		var f footing
		outcome := s.each(artifacts.FR, nil, func(fr *artifacts.Item, outcome *Outcome) {
			finding := about(fr, "the design does not say where it is realized", linked.fix)
			switch link := linked.surestLink(s, fr); {
			case holds(fr):
			case link != nil:
				f.askAbout(link, fr, linked.fix, outcome)
			case mentions[fr] != nil:
				finding.Observed, finding.Related = "the design only mentions it @ "+mentions[fr].At().String(), []Related{{mentions[fr].At(), "the mention"}}
				outcome.add(toJudge(finding))
			default:
				outcome.add(finding)
			}
		})
		f.finish(&outcome)
		return outcome
	})
}

// mentionsIn returns the first place where an artifact names each item, outside the rows that only restate it.
func (s *Scope) mentionsIn(artifact artifacts.Artifact) map[*artifacts.Item]*artifacts.Reference {
	first := map[*artifacts.Item]*artifacts.Reference{}
	for n := range s.References {
		reference := &s.References[n]
		isRemark := reference.Why == artifacts.InProse || reference.Why == artifacts.OutsideItems || reference.Why == artifacts.InDiagram
		if isRemark && reference.Document.Artifact == artifact && first[reference.Target] == nil {
			first[reference.Target] = reference
		}
	}
	return first
}

// isPractised is false in a free-form project in which no test verifies an item of the kind. A test of a criterion or
// a story starts the practice for FRs too, unless the Features answer for their criteria.
func (s *Scope) isPractised(kind artifacts.Kind) bool {
	if !s.Schema.IsFreeForm() {
		return kind != artifacts.FR
	}
	counts := func(item *artifacts.Item) bool {
		isOfFeature := item.Document.Artifact == artifacts.FeatureSpec
		return item.Kind == kind || kind == artifacts.FR && !isOfFeature && some(s.Graph.Up(item, artifacts.FR))
	}
	return slices.ContainsFunc(s.Evidence.Tests, func(test *artifacts.Test) bool { return slices.ContainsFunc(test.Verifies, counts) })
}

// shareWithFRs lets the tests of a criterion or a story count for its FRs, and those of a dotted FR for its family.
func (s *Scope) shareWithFRs(tests map[*artifacts.Item][]*artifacts.Test) {
	own := maps.Clone(tests)
	for _, item := range s.Items {
		for fr := range s.Graph.Up(item, artifacts.FR) {
			tests[fr] = append(tests[fr], own[item]...)
		}
		for story := range s.Graph.Up(item, s.Schema.Named("Story")) {
			for fr := range s.Graph.Up(story, artifacts.FR) {
				tests[fr] = append(tests[fr], own[item]...)
			}
		}
	}
	own = maps.Clone(tests)
	for _, fr := range s.Graph.Live(artifacts.FR) {
		if fr.Parent != nil {
			tests[fr], tests[fr.Parent] = append(tests[fr], own[fr.Parent]...), append(tests[fr.Parent], own[fr]...)
		}
	}
}

func (s *Scope) testedKinds() string {
	if s.Schema.IsFreeForm() {
		return "FR, NFR, story, AC or BRU"
	}
	return "AC, BRU or NFR"
}

// isDriftOfTest is true, at the PRD gate, of a requirement that a test cites and the PRD lacks. A free-form project
// may never run the Testing gate, and the fault is as often the PRD's.
func (s *Scope) isDriftOfTest(reference *artifacts.Reference) bool {
	isOfTest := reference.Stage == artifacts.TestDocument && reference.Why == artifacts.Undefined
	return isOfTest && s.Own == artifacts.PRD && s.Schema.IsFreeForm() && s.Schema.Home(reference.Kind) == artifacts.PRD
}

// notPractised skips a check of tests, unless a test document names FRs in a way that was not understood.
func (s *Scope) notPractised(kind artifacts.Kind) Outcome {
	verifiesAny := slices.ContainsFunc(s.Evidence.Tests, func(test *artifacts.Test) bool { return len(test.Verifies) > 0 })
	for n := 0; kind == artifacts.FR && s.Schema.IsFreeForm() && !verifiesAny && n < len(s.References); n++ {
		if reference := &s.References[n]; reference.Kind == kind && reference.Document.Artifact == artifacts.TestDocument {
			return Outcome{Findings: []Finding{{
				Item: "TC→FR links", Kind: "TC", At: reference.At(), Manual: true,
				Observed: "the test document names " + reference.ID + ", and no test case was read that verifies anything",
				Fix:      "judge by reading it; to settle it, start each test case with its ID, and name its FR in a field such as Verifies",
			}}}
		}
	}
	return Outcome{Skip: "no test verifies " + an(s.Schema.Name(kind)) + " yet"}
}
