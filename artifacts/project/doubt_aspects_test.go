package project_test

import (
	"maps"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// These aspects of a reading case say what the reader is not sure of, and what is left unfilled.
func init() {
	traits["done"] = artifacts.Done
	maps.Copy(otherAspects, map[string]func(*artifacts.Project) []string{
		"doubts": doubtsOf, "inferred items": eachOwnItem(nameIfInferred), "prompts": eachField(artifacts.Prompt, nameAndValue),
		"unread": eachDocument(unreadLabelsOf), "sign-offs": eachDocument(signOffStatesOf),
	})
}

// doubtsOf lists each link, fact and field that a person must judge, with the reading that doubts it.
func doubtsOf(read *artifacts.Project) (got []string) {
	note := func(subject string, basis artifacts.Basis) {
		if basis.Doubt() != "" {
			got = append(got, subject+" "+basis.Name())
		}
	}
	for _, link := range read.Links {
		note(link.From.Name()+">"+link.To.Name(), link.Basis)
	}
	for _, reference := range read.References {
		isProseOfFeature := reference.Subject != nil && reference.Subject.Kind == artifacts.Feature && reference.Why.Mentions()
		if reference.Target == nil && reference.Why == artifacts.InProse || isProseOfFeature {
			note(reference.ID, reference.Basis)
		}
	}
	for _, item := range read.Items {
		for _, fact := range item.Facts {
			note(item.Name(), fact.Basis)
		}
		for _, field := range item.Fields {
			// A statement is judged by its measure, whatever it leaves open.
			if field.Role != artifacts.Statement && field.State == artifacts.Filled {
				note(item.Name(), field.Basis)
			}
		}
	}
	slices.Sort(got)
	return slices.Compact(got)
}

func nameIfInferred(item *artifacts.Item) string {
	if !item.Basis.Inferred() {
		return ""
	}
	return item.Name()
}

func nameAndValue(item *artifacts.Item, field artifacts.Field) string {
	return item.Name() + "=" + field.Value
}

func unreadLabelsOf(document *artifacts.Document) (got []string) {
	for _, place := range document.Unread {
		got = append(got, place.Label)
	}
	return got
}

func signOffStatesOf(document *artifacts.Document) (got []string) {
	for _, version := range document.Versions {
		state := "none"
		switch {
		case version.SignOff != "":
			state = "signed"
		case version.Stated.State == artifacts.Filled:
			state = "in doubt"
		}
		got = append(got, version.Name+"="+state)
	}
	return got
}
