// Package reading holds ordered tables of named readings. The first row whose condition holds decides, and its name
// goes into the basis of the result. docs/readings.md is made from the tables.
package reading

import "github.com/tas-audit/tas-audit/artifacts"

// Reading is a reading that its test can switch off, to show that its fixture fails without it.
type Reading struct {
	artifacts.Reading
	off bool
}

// Stated makes a reading of what a document says in so many words.
func Stated(name, says string) *Reading {
	return &Reading{Reading: artifacts.Reading{Name: name, Says: says}}
}

// Inferred makes a reading that is a guess.
func Inferred(name, says string) *Reading {
	return &Reading{Reading: artifacts.Reading{Name: name, Says: says, Inferred: true}}
}

// Doubtful makes a guess that is too weak to decide a check. What rests on it alone is MANUAL, with the doubt as reason.
func Doubtful(name, says, doubt string) *Reading {
	return &Reading{Reading: artifacts.Reading{Name: name, Says: says, Inferred: true, Doubt: doubt}}
}

// On reports whether the reading applies. Code that uses a reading outside a Table asks this first.
func (r *Reading) On() bool { return !r.off }

// SwitchOff is for tests, while nothing is being read.
func (r *Reading) SwitchOff() (switchOn func()) {
	r.off = true
	return func() { r.off = false }
}

// At makes a basis. A nil reading gives one with only the range.
func (r *Reading) At(where artifacts.Range) artifacts.Basis {
	if r == nil {
		return artifacts.Basis{Range: where}
	}
	return artifacts.Basis{Reading: &r.Reading, Range: where}
}

// Row is a reading with its condition and its result. A nil When always holds.
type Row[Subject, Result any] struct {
	*Reading
	When  func(Subject) bool
	Gives Result
}

// Table is rows in the order in which they are tried.
type Table[Subject, Result any] []Row[Subject, Result]

// First returns the result of the first row that holds, or the zero result and no reading.
func (t Table[Subject, Result]) First(subject Subject) (result Result, by *Reading) {
	for n := range t {
		row := &t[n]
		if !row.off && (row.When == nil || row.When(subject)) {
			return row.Gives, row.Reading
		}
	}
	return result, nil
}

// Topic is the readings that answer one question, for the manual and the tests.
type Topic struct {
	Question string
	Readings []*Reading
	// Ordered is true when the first reading that fits decides.
	Ordered bool
}

// Topic lists the table's readings under the question that it answers.
func (t Table[Subject, Result]) Topic(question string) Topic {
	topic := Topic{Question: question, Ordered: true}
	for _, row := range t {
		topic.Readings = append(topic.Readings, row.Reading)
	}
	return topic
}
