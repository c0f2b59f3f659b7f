// Package kit reads projects that follow another method than TAS. A kit is data: where its documents lie, the lines
// that define and link its items, and its checks. No Go code knows one kit from another.
//
// This file is the format, which docs/own-kit.md describes for users. Read in read.go lists the steps of the reading.
package kit

import (
	"regexp"
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// Kit is one method's way of writing. Its patterns are matched against lines that have no bold marks or backticks.
type Kit struct {
	Name string
	// BasedOn names a built-in kit that this one adds to.
	BasedOn string `yaml:"based_on"`
	Signs   []Sign

	// Within holds patterns of the folders that are searched, beside the top. NamedIn finds more of them.
	Within  []string
	NamedIn []pointer `yaml:"named_in"`
	// Paths holds patterns of lower-case paths, by their key under audit.documents. Ignore takes some away.
	Paths  map[string][]string `yaml:"documents"`
	Ignore []string
	// Unscoped is the start of a path that is left out of the name of a scope.
	Unscoped string
	// Topics find in a lower-case path the subject of a file, such as "billing" in prd-billing.md.
	Topics []*pattern
	// StatusIn lists the artifacts whose status is an approval, and not the progress of the work.
	StatusIn []string `yaml:"status_in"`

	// Patterns are parts of regular expressions, which any other may use as {name}.
	Patterns map[string]string
	// Dropped matches the first line of an item that is no more. PutOff matches that of one which needs no coverage yet,
	// and PutOffUnder a heading above such items.
	Dropped     *pattern
	PutOff      *pattern `yaml:"put_off"`
	PutOffUnder *pattern `yaml:"put_off_under"`

	// Absolute matches a demand that can be verified with no number, such as "no trackers".
	Absolute *pattern

	// Scope is that of the kinds that state none.
	Scope string
	// Kinds are tried in order. A line starts at most one item, and may have a mark too.
	Kinds []*kind
	Links []*link
	Rules []*rule

	// Schema is what the gates know of the kit.
	Schema *artifacts.Schema `yaml:"-"`

	declared schema.Schema
	// compiled compiles the patterns, which a project of another kit never needs.
	compiled func() error
}

// The scopes in which an ID is unique.
const (
	inProject = "project"
	inFolder  = "folder"
	inFile    = "file"
)

// Sign is a pattern of paths that shows the kit. One that other projects have too Needs items of some kinds.
type Sign struct {
	Path  string
	Needs []string
	// Heading holds words in lower case. With any, the project is read only if a heading has one of them, which saves
	// reading it twice.
	Heading []string
	// Root makes a folder with the sign a project of its own, among several.
	Root bool
}

// pointer is a file of the kit's settings, in which the group of Folder finds a folder of documents.
type pointer struct {
	File   string
	Folder *pattern
}

type kind struct {
	Name string
	// In lists the artifacts whose files may define it, its home first.
	In []string
	// ID spells an ID, with # for its number. It is empty where items have none.
	ID string
	// Prefix and Number are the regular expressions of an ID as it is written. Short is a prefix of citations only.
	Prefix, Number, Short string
	Scope                 string
	// Series names the kinds whose numbers may start again together, in a file that has a topic.
	Series  string
	Defines []*form
	// PartOf is the kind whose number stands before the dot in its own.
	PartOf string `yaml:"part_of"`
	// Unique makes a second definition with other text a fault. Otherwise it restates the item.
	Unique bool
	// Mark is for a kind that stands inside the text of other items, as an open question does.
	Mark bool
	// RunsOn gives an item the lines up to the next item or heading, even those that are not indented.
	RunsOn bool `yaml:"runs_on"`
	// HasOwnFile gives an item on the first line of a file all of it, up to the next item.
	HasOwnFile bool `yaml:"has_own_file"`
	// Keeps matches the headings that belong to an item, whatever their level.
	Keeps *pattern
	// Resembles matches a line that should have been read as such an item.
	Resembles *pattern
	// Fields holds, by label, what a line matches when its item has that field. MaybeFields leaves it to a person.
	Fields      map[string]*pattern
	MaybeFields map[string]*pattern `yaml:"maybe_fields"`

	id    artifacts.Kind
	home  artifacts.Artifact
	whole *kind
	// labels are the fields that rules ask for, and that are written as "Label: value" or as a column.
	labels   []string
	citation *citationSyntax
	// learned holds a citationSyntax for each prefix that a project has taught.
	learned sync.Map
}

// form is a way to define an item.
type form struct {
	// Line has {id} where the ID stands, or a group n for the number. A group word is a prefix to learn.
	Line, Unless *pattern
	// File narrows the form by the lower-case path, and Of by the artifact of the file.
	File    *pattern
	Of      string
	section `yaml:",inline"`
	// Having matches a line that must follow, before any other heading.
	Having *pattern
	// Inside demands the record of the kind's whole, and Outside that no record of the kind holds the line.
	Inside, Outside bool
	// ByPosition numbers an item by the number of its whole and its place there.
	ByPosition bool `yaml:"by_position"`
	// Weak yields to a definition elsewhere, and then only restates the item.
	Weak bool
	// LastResort applies only where no earlier form does: in the whole's record, or else in the file.
	LastResort bool `yaml:"last_resort"`
	// PutOff is for a form that only announces an item.
	PutOff bool `yaml:"put_off"`
}

// section narrows a form or a link by the headings and labels above the line.
type section struct {
	Under    *pattern
	NotUnder *pattern `yaml:"not_under"`
}

// link is a way in which the record of one kind cites others.
type link struct {
	From, Verb string
	To         []string
	// Text finds the citations of a line: in its groups, or else in all of its match. Except is taken out of them.
	Text, Except *pattern
	// Column finds them in the cells of a row under such a header.
	Column *pattern
	// Unless matches a line that cites nothing, such as a list of what is put off.
	Unless  *pattern
	section `yaml:",inline"`
	// Above reads the nearest heading that cites one, where the item itself cites none.
	Above bool
	// Map is for lines that name the item too: in their text, or as a bare number under the header SubjectColumn.
	Map           bool
	SubjectColumn *pattern `yaml:"subject_column"`
	// Wholes lets the bare number of a whole stand for its parts.
	Wholes bool
	// Through is a kind that may stand for what it cites, where the item itself cites none.
	Through string
	// Vague matches a citation such as "All".
	Vague *pattern
	// InPassing is for a sentence that does link. Mention is for one that may, and gives MANUAL where nothing else does.
	InPassing bool `yaml:"in_passing"`
	Mention   bool

	from, through *kind
	to            []*kind
}

// rule is a check, with the keys of audit.rules.
type rule struct {
	ID, Gate, Every       string
	CoveredBy             names  `yaml:"covered_by"`
	TracesTo              names  `yaml:"traces_to"`
	HasField              string `yaml:"has_field"`
	Measurable, Forbidden bool
	Title, Fix            string
}

// pattern is a regular expression. One that is absent is nil, and matches nothing.
type pattern struct {
	*regexp.Regexp
	source string
	line   int
}

func (p *pattern) matches(text string) bool { return p != nil && p.MatchString(text) }

func (r *rule) takes(by *kind) bool { return slices.Contains(r.CoveredBy, by.Name) }
