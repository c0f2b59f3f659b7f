package service

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
)

// AuditWithout runs every gate, takes some items out of the project, and runs them again. The project stays changed.
func AuditWithout(project *artifacts.Project, items []*artifacts.Item) (before, after *gates.Audit, err error) {
	options := gates.Options{Gates: gates.All(), AsOf: Today()}
	before, err = gates.Run(project, options)
	if err != nil {
		return nil, nil, err
	}
	drop(project, items)
	after, err = gates.Run(project, options)
	return before, after, err
}

// drop takes out items with their parts, as if their definitions were deleted: what cites them cites nothing.
func drop(project *artifacts.Project, items []*artifacts.Item) {
	isGone := func(item *artifacts.Item) bool {
		for ; item != nil; item = item.Parent {
			if slices.Contains(items, item) {
				return true
			}
		}
		return false
	}
	project.Items = slices.DeleteFunc(slices.Clone(project.Items), isGone)
	for n, item := range project.Items {
		item.Index = n
	}
	project.Links = slices.DeleteFunc(project.Links, func(link artifacts.Link) bool { return isGone(link.From) || isGone(link.To) })
	project.References = slices.DeleteFunc(project.References, func(reference artifacts.Reference) bool {
		isItsOwnText := reference.Why == artifacts.Defines || reference.Why == artifacts.Restates
		return isGone(reference.Subject) || isItsOwnText && isGone(reference.Target)
	})
	for n := range project.References {
		reference := &project.References[n]
		if !isGone(reference.Target) {
			continue
		}
		switch {
		case reference.Why.Links() && reference.Target.ID == "":
			reference.Why = artifacts.UnknownName
		case reference.Why.Links():
			reference.Why = artifacts.Undefined
		}
		reference.Target = nil
	}
	for _, document := range project.Documents {
		document.Duplicates = slices.DeleteFunc(document.Duplicates, func(duplicate artifacts.Duplicate) bool { return isGone(duplicate.Of) })
		for n := range document.Dispositions {
			document.Dispositions[n].Refs = slices.DeleteFunc(document.Dispositions[n].Refs, isGone)
		}
	}
	dropFromTests(project.Evidence, isGone)
}

func dropFromTests(evidence *artifacts.Evidence, isGone func(*artifacts.Item) bool) {
	evidence.Tests = slices.DeleteFunc(evidence.Tests, func(test *artifacts.Test) bool { return isGone(test.Case) })
	for _, test := range evidence.Tests {
		for _, item := range test.Verifies {
			if isGone(item) {
				test.Undefined = append(test.Undefined, item.Name())
			}
		}
		test.Verifies = slices.DeleteFunc(slices.Clone(test.Verifies), isGone)
	}
}
