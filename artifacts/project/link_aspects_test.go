package project_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

// These aspects of TestReading are about links, references and the facts of an item.
func init() {
	maps.Copy(traits, map[string]artifacts.Trait{
		"no pii": artifacts.NoPII, "security hint": artifacts.SecurityHint, "in context": artifacts.InContext,
		"classified": artifacts.Classified, "calculation": artifacts.CalculationRule, "manual": artifacts.ManualTest,
		"in design": artifacts.InDesign, "unit": artifacts.UnitTest, "api": artifacts.IntegrationTest,
	})
	maps.Copy(otherAspects, map[string]func(*artifacts.Project) []string{
		"ways": waysOf, "broken": brokenLinksOf, "same wording": sameWordingOf,
		"lens names": lensNamesOf, "lens details": eachDocument(lensDetailsOf),

		"ambiguous": referencesThat(artifacts.Ambiguous), "denied": referencesThat(artifacts.Denied),
		"restated": referencesThat(artifacts.Restates), "struck": referencesThat(artifacts.StruckOut),
		"yields": referencesThat(artifacts.YieldsToField), "in diagram": referencesThat(artifacts.InDiagram),
		"planned": referencesThat(artifacts.Planned), "owners": ownersOf,
		"unknown names": referencesThat(artifacts.UnknownName), "in content map": contentMapReferencesOf,

		"asked":     fieldsOf(artifacts.Asked),
		"statement": fieldsOf(artifacts.Statement), "vague": fieldsOf(artifacts.VagueWord), "rule scope": fieldsOf(artifacts.Scope),
		"rule source": fieldsOf(artifacts.Source), "planned module": fieldsOf(artifacts.PlannedModule), "strategy": fieldsOf(artifacts.Strategy),
		"screen file": fieldsOf(artifacts.ScreenFile), "design reference": fieldsOf(artifacts.DesignReference),
		"work status": fieldsOf(artifacts.WorkStatus), "test name": fieldsOf(artifacts.TestName), "result": fieldsOf(artifacts.Result),
		"has states": filledIn(artifacts.States), "has validation": filledIn(artifacts.Validation), "has content map": filledIn(artifacts.ContentMap),
	})
}

// ownersOf lists the links that the other aspects leave out: those of criteria to their Features.
func ownersOf(read *artifacts.Project) (got []string) {
	for _, link := range read.Links {
		if link.From.Kind == artifacts.AC && link.To.Kind == artifacts.Feature {
			got = append(got, link.From.Name()+">"+link.To.Name())
		}
	}
	return got
}

// waysOf lists each link with the way in which it was stated.
func waysOf(read *artifacts.Project) (got []string) {
	for _, link := range read.Links {
		if link.From.Kind == artifacts.AC && link.To.Kind == artifacts.Feature {
			continue
		}
		text := fmt.Sprintf("%s>%s by %s", link.From.Name(), link.To.Name(), link.Via)
		if link.Disputed {
			text += " (disputed)"
		}
		got = append(got, text)
	}
	slices.Sort(got)
	return got
}

// brokenLinksOf lists each undefined ID with the item that cites it and the artifact that answers for it.
func brokenLinksOf(read *artifacts.Project) (got []string) {
	for _, reference := range read.References {
		if reference.Why != artifacts.Undefined {
			continue
		}
		text := reference.ID
		if reference.Subject != nil {
			text += " of " + reference.Subject.Name()
		}
		got = append(got, text+" in "+reference.Stage.Key())
	}
	return got
}

func referencesThat(why artifacts.Why) func(*artifacts.Project) []string {
	return func(read *artifacts.Project) (got []string) {
		for _, reference := range read.References {
			if reference.Why == why {
				got = append(got, reference.ID)
			}
		}
		return got
	}
}

func contentMapReferencesOf(read *artifacts.Project) (got []string) {
	for _, reference := range read.References {
		if reference.InContentMap && reference.Kind != artifacts.Screen {
			got = append(got, reference.ID)
		}
	}
	return got
}

// fieldsOf lists the fields of one role: the value of a filled one, and else its state.
func fieldsOf(role artifacts.Role) func(*artifacts.Project) []string {
	return eachField(role, func(item *artifacts.Item, field artifacts.Field) string {
		value := strings.Join(strings.Fields(field.Value), " ")
		return item.Name() + "=" + [...]string{value, "(blank)", "(n/a)", "(no file " + value + ")", "(remote)"}[field.State]
	})
}

// filledIn is for the fields of which only the state matters.
func filledIn(role artifacts.Role) func(*artifacts.Project) []string {
	return eachField(role, func(item *artifacts.Item, field artifacts.Field) string {
		return item.Name() + "=" + [...]string{"filled", "blank", "n/a"}[field.State]
	})
}

func eachField(role artifacts.Role, describe func(*artifacts.Item, artifacts.Field) string) func(*artifacts.Project) []string {
	return func(read *artifacts.Project) (got []string) {
		for _, item := range read.Items {
			for _, field := range item.Fields {
				if field.Role == role && !strings.HasPrefix(item.At.File, "given/") {
					got = append(got, describe(item, field))
				}
			}
		}
		return got
	}
}

// sameWordingOf pairs each item with the first one that has its wording. It reads the files again, since wording is optional.
func sameWordingOf(read *artifacts.Project) (got []string) {
	files := map[string]string{}
	for _, document := range read.Documents {
		files[document.Path] = document.Text
	}
	again, err := project.Load(mapFS(files), project.Options{Wording: true})
	if err != nil {
		return []string{err.Error()}
	}
	firstWith := map[uint64]string{}
	for _, item := range again.Items {
		first, seen := firstWith[item.Wording]
		if seen {
			got = append(got, item.Name()+"="+first)
		} else {
			firstWith[item.Wording] = item.Name()
		}
	}
	return got
}

func lensNamesOf(read *artifacts.Project) (got []string) {
	for _, lens := range read.Lenses {
		got = append(got, lens.ID+"="+lens.Name)
	}
	return got
}

func lensDetailsOf(document *artifacts.Document) (got []string) {
	for _, answer := range document.Dispositions {
		got = append(got, answer.Lens.ID+"="+answer.Detail)
	}
	return got
}
