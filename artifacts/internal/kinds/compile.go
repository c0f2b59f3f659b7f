package kinds

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// TAS is the table of the built-in schema.
var TAS = sync.OnceValue(func() *Table {
	table, _ := Compile(schema.TAS()) // A test holds that it has no fault.
	return table
})

// FreeForm is the table of the generic kit.
var FreeForm = sync.OnceValue(func() *Table {
	table, _ := Compile(schema.FreeForm(schema.TAS())) // A test holds that it has no fault.
	return table
})

// noWord is a concept that no heading or label means.
const noWord = words.DocBRD

type compiler struct {
	*Table
	faults []error
	spare  words.Concept
}

// Compile looks up the names in a schema. Its error lists those that mean nothing.
func Compile(declared schema.Schema) (*Table, error) {
	if len(declared.Kinds) > mostKinds {
		return nil, fmt.Errorf("a schema has at most %d kinds", mostKinds)
	}
	table := &Table{Schema: artifacts.NewSchema(declared), Headings: map[words.Concept][]string{}, byID: []*Kind{{Word: noWord}}}
	c := &compiler{Table: table, spare: words.FirstSpare}
	for n, kind := range declared.Kinds {
		table.byID = append(table.byID, c.declare(artifacts.Kind(n+1), kind))
	}
	table.All = table.byID[1:]
	for n, kind := range declared.Kinds {
		c.relate(table.All[n], kind)
		c.link(table.All[n], kind.Links)
	}
	for _, kind := range table.All {
		c.list(kind)
	}
	return table, errors.Join(c.faults...)
}

func (c *compiler) fault(format string, values ...any) {
	c.faults = append(c.faults, fmt.Errorf(format, values...))
}

func (c *compiler) declare(id artifacts.Kind, declared schema.Kind) *Kind {
	kind := &Kind{
		ID: id, Name: declared.Name, Home: c.artifact(declared.Home), Prefixes: declared.Prefixes,
		Naming: declared.Naming, Scope: declared.Scope, Facts: declared.Facts, Labels: declared.Labels, habits: declared.Habits,
	}
	if declared.AlsoIn != "" {
		kind.AlsoIn = c.artifact(declared.AlsoIn)
	}
	if declared.OwnWord != "" {
		kind.OwnWord = words.Of(c.word(declared.OwnWord))
	}
	switch {
	case declared.Word != "":
		kind.Word = c.word(declared.Word)
	case c.spare > words.LastSpare:
		c.fault("too many kinds have headings of their own")
	default:
		kind.Word = c.spare
		c.Headings[c.spare] = append([]string{kind.Name, kind.Name + "s"}, declared.Headings...)
		c.spare++
	}
	return kind
}

func (c *compiler) relate(kind *Kind, declared schema.Kind) {
	for _, owner := range declared.Owners {
		kind.Owners = append(kind.Owners, c.kind(owner))
	}
	if declared.GroupedBy != "" {
		kind.GroupedBy = c.kind(declared.GroupedBy)
		kind.GroupedBy.Member = kind
	}
	if declared.ListedAfter != "" {
		kind.ListedAfter = c.kind(declared.ListedAfter)
	}
	if declared.BorrowsPrefixOf != "" {
		c.kind(declared.BorrowsPrefixOf).Borrower = kind
	}
	for _, other := range c.All {
		if other != kind && other.Word == kind.Word {
			kind.Twin = other
		}
	}
}

func (c *compiler) link(kind *Kind, links []schema.Link) {
	for _, link := range links {
		to := c.kind(link.To)
		kind.Upstream.Add(to.ID)
		kind.Neighbours.Add(to.ID)
		to.Neighbours.Add(kind.ID)
		if to.Answer == nil {
			to.Answer = kind
		}
		if link.AtMostOne {
			kind.AtMostOne.Add(to.ID)
		}
		if link.Under == "" {
			continue
		}
		if kind.under == nil {
			kind.under = make([]words.Concept, c.Count())
		}
		kind.under[to.ID] = c.word(link.Under)
	}
}

func (c *compiler) list(kind *Kind) {
	if kind.HasNames() && !kind.Has(schema.NeedsID) && kind.Neighbours != 0 {
		c.ByName = append(c.ByName, kind)
	}
	if kind.HasNames() {
		c.WordsOfNamed = c.WordsOfNamed.With(words.Of(kind.Word))
	}
	switch {
	case kind.IsSpec():
		c.Spec = kind
	case kind.Naming == schema.ByFile:
		c.Record = kind
	}
}

func (c *compiler) kind(name string) *Kind {
	n := slices.IndexFunc(c.All, func(kind *Kind) bool { return kind.Name == name })
	if n < 0 {
		c.fault("there is no kind %q", name)
		return &Kind{Name: name}
	}
	return c.All[n]
}

func (c *compiler) word(name string) words.Concept {
	concept, known := words.Named(name)
	if !known {
		c.fault("the table of words has no key %q", name)
	}
	return concept
}

func (c *compiler) artifact(key string) artifacts.Artifact {
	for artifact := artifacts.BRD; artifact <= artifacts.Matrix; artifact++ {
		if artifact.Key() == key {
			return artifact
		}
	}
	c.fault("there is no artifact %q", key)
	return artifacts.NoArtifact
}
