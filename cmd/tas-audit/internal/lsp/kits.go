package lsp

import (
	"path"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// isOfKit is true for Spec Kit, Kiro and BMAD, whose references are known only by their line.
func (s *snapshot) isOfKit() bool { return !s.Schema.HasMatrix() }

// canCite is false of an item in another folder, where a kit's IDs start again in each.
func (s *snapshot) canCite(file string, item *artifacts.Item) bool {
	return !s.isOfKit() || item.ID == ownID(item) || path.Dir(item.At.File) == path.Dir(file)
}

// typedNumber is the start of an ID that has no prefix, such as Kiro's 1.2.
var typedNumber = pattern(`\d[\d.]*$`)

// kitID is a number, with the letters that touch it.
var kitID = pattern(`(?:[A-Za-z]+-?)*\d+[A-Za-z]?(?:\.\d+[a-z]?)*`)

// narrowed returns the place of an ID in a line: where it is spelled out, or else where its number stands alone, as in
// "User Story 2". Where neither is there, it is the whole line.
func (t *text) narrowed(line span, id string) span {
	id = withoutOwner(id)
	for _, wanted := range []string{id, idNumber().FindString(id)} {
		for _, match := range kitID().FindAllStringIndex(t.at(line), -1) {
			if at := (span{line.start + match[0], line.start + match[1]}); trace.Canonical(t.at(at)) == trace.Canonical(wanted) {
				return at
			}
		}
	}
	return line
}
