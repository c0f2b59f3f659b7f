package change

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
	"github.com/tas-audit/tas-audit/trace"
)

// SameFault reports whether a finding says that nothing is wrong but what the earlier ones said. It may say less, as
// when one of two missing fields was filled.
func SameFault(now *rules.Finding, earlier []*rules.Finding) bool {
	var known []string
	for _, finding := range earlier {
		if finding.Observed == now.Observed {
			return true
		}
		known = append(known, faultWords(finding.Observed)...)
	}
	return len(earlier) > 0 && !slices.ContainsFunc(faultWords(now.Observed), func(word string) bool { return !slices.Contains(known, word) })
}

// faultWords leaves out what changes while the fault stays: quotations, counts, places, and remarks that point elsewhere.
func faultWords(observed string) (words []string) {
	var unquoted strings.Builder
	for observed != "" {
		before, rest, _ := strings.Cut(observed, "“")
		unquoted.WriteString(before)
		_, observed, _ = strings.Cut(rest, "”")
	}
	for n, clause := range strings.Split(unquoted.String(), "; ") {
		if n > 0 && strings.Contains(clause, " @ ") {
			continue
		}
		previous := ""
		for word := range strings.FieldsSeq(clause) {
			if previous != "@" && strings.ContainsFunc(word, unicode.IsLetter) {
				words = append(words, strings.Trim(word, ",.:()"))
			}
			previous = word
		}
	}
	return words
}

// Dangling holds, by place, the IDs and names that are cited there and that the change removed.
type Dangling map[artifacts.Position][]string

// Dangling finds the references to the items that the change removed.
func (d *Diff) Dangling() Dangling {
	if len(d.Removed) == 0 {
		return nil
	}
	removed, dangling := map[string]bool{}, Dangling{}
	for _, item := range d.Removed {
		name := item.Name()
		removed[trace.Canonical(name)], removed[trace.Canonical(name[strings.LastIndexByte(name, '/')+1:])] = true, true
	}
	for n := range d.Head.References {
		if reference := &d.Head.References[n]; reference.Target == nil && removed[trace.Canonical(reference.ID)] {
			dangling[reference.At()] = append(dangling[reference.At()], reference.ID)
		}
	}
	return dangling
}

// In returns the removed item that a finding is about, or "".
func (d Dangling) In(finding *rules.Finding) string {
	if len(d) == 0 {
		return ""
	}
	names := slices.Clone(d[finding.At])
	for _, related := range finding.Related {
		names = append(names, d[related.At]...)
	}
	for _, name := range names {
		if finding.Item == name || strings.Contains(finding.Observed, name) {
			return name
		}
	}
	return ""
}
