// Package kit reads projects that follow another method than TAS. A kit is a file of the folder data: where its
// documents lie, the lines that define and link its items, and its checks. No Go code knows one kit from another.
package kit

import (
	"bytes"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

//go:embed data
var data embed.FS

// Kit is one method's way of writing. Its patterns are matched against lines that have no bold marks or backticks.
type Kit struct {
	Name  string `yaml:"-"`
	Signs []Sign
	// Folders is set where IDs start again in each folder. It is the path that is left out of a folder's name.
	Folders string
	// Paths holds patterns by their key under audit.documents. Ignore takes some away.
	Paths  map[string][]string `yaml:"documents"`
	Ignore []string
	// Parked matches the first line of an item that is put off.
	Parked pattern
	// Kinds are tried in order, and a line defines at most one item with an ID and one without.
	Kinds []*kind
	Links []*link
	Rules []schema.Rule

	Schema *artifacts.Schema `yaml:"-"`
}

// Sign is a pattern of paths that shows the kit. One that other projects have too Needs items of some kinds.
type Sign struct {
	Path  string
	Needs []string
	// Root makes a folder with the sign a project of its own, among several.
	Root bool
}

type kind struct {
	Name string
	// In lists the artifacts whose files may define it, its home first.
	In []string
	// ID spells an ID, with # for its number. It is empty where an item is one line with no ID.
	ID string
	// Prefix and Number are the regular expressions of an ID as it is written.
	Prefix, Number string
	Defines        []*form
	// PartOf is the kind whose number stands before the dot in its own.
	PartOf string `yaml:"part_of"`
	// Unique makes a second definition with other text a fault, in the same chapter or another file. Otherwise it restates the item.
	Unique bool
	// RunsOn gives an item the lines up to the next item or heading, even those that are not indented.
	RunsOn bool `yaml:"runs_on"`
	// Fields holds, by label, what a line of the record matches when the item has that field.
	Fields map[string]pattern

	id    artifacts.Kind
	home  artifacts.Artifact
	whole *kind
	// cited finds an ID. further reads the rest of a range or a list that follows it.
	cited, further *regexp.Regexp
}

// form is a way to define an item.
type form struct {
	// Line has {id} where the ID stands, or a group n for the number.
	Line string
	// Inside demands the record of the kind's whole. ByPosition puts the whole's number before that of the line.
	Inside     bool
	ByPosition bool `yaml:"by_position"`
	section    `yaml:",inline"`

	line *regexp.Regexp
}

// section narrows a form or a link by the headings above the line.
type section struct {
	Under    pattern
	NotUnder pattern `yaml:"not_under"`
}

// link is a way in which the record of one kind cites others.
type link struct {
	From, Verb string
	To         []string
	// Text finds the citations of a line: in its groups, or else in all of its match. Except is taken out of them.
	Text, Except pattern
	// Unless matches a line that cites nothing, such as a list of what is put off.
	Unless pattern
	// Above reads the nearest heading that cites one, where the item itself cites none.
	Above bool
	// SubjectInLine is for a map, in which the line names the item too.
	SubjectInLine bool `yaml:"subject_in_line"`
	// Wholes lets the bare number of a whole stand for its parts.
	Wholes bool
	// Vague matches a citation such as "All". Doubtful is for a text that may only mention what it cites.
	Vague    pattern
	Doubtful bool
	section  `yaml:",inline"`

	from *kind
	to   []*kind
}

// pattern is a regular expression that may be absent, and then matches nothing.
type pattern struct{ *regexp.Regexp }

func (p *pattern) UnmarshalYAML(node *yaml.Node) (err error) {
	p.Regexp, err = regexp.Compile(node.Value)
	return err
}

func (p pattern) matches(text string) bool { return p.Regexp != nil && p.MatchString(text) }

// All returns the kits in the order in which they are detected. They are parsed on the first call.
var All = sync.OnceValue(func() (all []*Kit) {
	for _, name := range Names() {
		text, _ := data.ReadFile("data/" + name + ".yaml") // A missing file fails to decode.
		k, decoder := &Kit{Name: name}, yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(k); err != nil {
			panic(fmt.Sprintf("the built-in kit %s: %v", name, err))
		}
		k.compile()
		all = append(all, k)
	}
	return all
})

// Names lists the kits, and parses none.
func Names() []string {
	order, _ := data.ReadFile("data/order.txt") // It is embedded.
	return strings.Fields(string(order))
}

// compile adds the kit's kinds to those of TAS, of which it may reuse some, such as FR.
func (k *Kit) compile() {
	declared := schema.TAS()
	declared.Kit, declared.Rules = k.Name, k.Rules
	for _, own := range k.Kinds {
		if declared.Named(own.Name) == nil {
			declared.Kinds = append(declared.Kinds, schema.Kind{Name: own.Name, Home: own.In[0]})
		}
		own.compile()
	}
	declare := func(from, to, verb string) {
		declared.Named(from).Links = append(declared.Named(from).Links, schema.Link{To: to, Verb: verb})
	}
	for _, l := range k.Links {
		l.from = k.kind(l.From)
		for _, to := range l.To {
			l.to = append(l.to, k.kind(to))
			for _, other := range k.Kinds {
				if other.ID == k.kind(to).ID {
					declare(l.From, other.Name, l.Verb)
				}
			}
		}
	}
	for _, own := range k.Kinds {
		if own.PartOf != "" {
			own.whole = k.kind(own.PartOf)
			declare(own.Name, own.PartOf, "belongs to")
		}
	}
	k.Schema = artifacts.NewSchema(declared)
	for _, own := range k.Kinds {
		own.id = k.Schema.Named(own.Name)
		own.home = k.Schema.Home(own.id)
	}
}

func (k *Kit) kind(name string) *kind {
	return k.Kinds[slices.IndexFunc(k.Kinds, func(own *kind) bool { return own.Name == name })]
}

func (k *kind) compile() {
	for _, f := range k.Defines {
		f.line = regexp.MustCompile(strings.Replace(f.Line, "{id}", k.Prefix+"(?P<n>"+k.Number+")", 1))
	}
	if k.ID == "" {
		return
	}
	const ranges, lists = ` ?(?:[-–~〜～…]|\.\.\.?|--|to|through|thru) ?`, `/| & | and `
	k.cited = regexp.MustCompile(`(?:^|[^A-Za-z\d.])` + k.Prefix + "(" + k.Number + ")")
	k.further = regexp.MustCompile("^(?:(" + ranges + ")|" + lists + ")(" + k.Prefix + ")?(" + k.Number + ")")
}
