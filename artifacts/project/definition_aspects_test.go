package project_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// These aspects of a reading case say what was defined, and where the sections of each kind are.
func init() {
	otherAspects["defined"] = eachOwnItem(func(item *artifacts.Item) string { return item.Kind.String() + "=" + item.Name() })
	otherAspects["names"] = eachOwnItem((*artifacts.Item).Name)
	otherAspects["places"] = eachOwnItem(func(item *artifacts.Item) string {
		return fmt.Sprintf("%s@%s:%d", item.Name(), item.At.File, item.At.Line)
	})
	otherAspects["parents"] = eachOwnItem(func(item *artifacts.Item) string {
		if item.Parent == nil {
			return ""
		}
		return item.Name() + "<" + item.Parent.Name()
	})
	otherAspects["classified"] = eachOwnItem(func(item *artifacts.Item) string {
		if !item.Is(artifacts.Classified) {
			return ""
		}
		return item.Name()
	})
	otherAspects["sections"] = func(read *artifacts.Project) []string { return ownSections(read.Sections) }
	otherAspects["not applicable"] = func(read *artifacts.Project) []string { return ownSections(read.NotApplicable) }
}

// eachOwnItem describes the items outside the given documents, and leaves out those whose description is empty.
func eachOwnItem(describe func(*artifacts.Item) string) func(*artifacts.Project) []string {
	return func(read *artifacts.Project) (got []string) {
		for _, item := range read.Items {
			text := describe(item)
			if text != "" && !strings.HasPrefix(item.At.File, "given/") {
				got = append(got, text)
			}
		}
		return got
	}
}

func ownSections(sections map[artifacts.Kind]artifacts.Position) (got []string) {
	for _, kind := range slices.Sorted(maps.Keys(sections)) {
		at := sections[kind]
		if !strings.HasPrefix(at.File, "given/") {
			got = append(got, fmt.Sprintf("%s@%d", kind, at.Line))
		}
	}
	return got
}
