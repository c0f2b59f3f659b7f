package artifacts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// Schema says what a project's kinds are called, where they are defined and how they link. The constants of Kind are
// the first entries of every schema. A nil Schema is that of TAS.
type Schema struct {
	// kinds is indexed by Kind.
	kinds   []kindEntry
	demands []Demand
	kit     string
}

type kindEntry struct {
	name, word string
	home       Artifact
	hasItems   bool
	// verbs is indexed by the upstream kind.
	verbs []string
}

var tas = NewSchema(schema.TAS())

// NewSchema is for the reader, which has checked the names in the declaration.
func NewSchema(declared schema.Schema) *Schema {
	s := &Schema{kit: declared.Kit, kinds: make([]kindEntry, 1, len(declared.Kinds)+1)}
	for _, kind := range declared.Kinds {
		s.kinds = append(s.kinds, kindEntry{kind.Name, kind.Word, artifactWithKey(kind.Home), kind.Naming != schema.OnlySection, make([]string, len(declared.Kinds)+1)})
	}
	for n, kind := range declared.Kinds {
		for _, link := range kind.Links {
			s.kinds[n+1].verbs[s.named(link.To)] = link.Verb
		}
	}
	for _, rule := range declared.Rules {
		s.demands = append(s.demands, demandOf(rule, declared.Kit != "" && declared.Kit != schema.Generic))
	}
	return s
}

func (s *Schema) orTAS() *Schema {
	if s == nil || s.kinds == nil {
		return tas
	}
	return s
}

func (s *Schema) entry(kind Kind) *kindEntry {
	kinds := s.orTAS().kinds
	if int(kind) >= len(kinds) {
		return &kindEntry{name: "kind " + strconv.Itoa(int(kind))}
	}
	return &kinds[kind]
}

// Kit names the method that the project follows. It is "" for TAS.
func (s *Schema) Kit() string { return s.orTAS().kit }

// IsFreeForm is true of the kit "generic", in which a project is held only to what it uses of the TAS matrix.
func (s *Schema) IsFreeForm() bool { return s.Kit() == schema.Generic }

// HasMatrix is true where the kinds and checks are those of TAS. Any other kit brings all of its own.
func (s *Schema) HasMatrix() bool { return s.Kit() == "" || s.IsFreeForm() }

// Kinds returns the kinds that have items, in order.
func (s *Schema) Kinds() (all []Kind) {
	for n, kind := range s.orTAS().kinds {
		if kind.hasItems {
			all = append(all, Kind(n))
		}
	}
	return all
}

// Name is what reports call a kind.
func (s *Schema) Name(kind Kind) string { return s.entry(kind).name }

// Word is the key under audit.words for the headings and labels of a kind, or "".
func (s *Schema) Word(kind Kind) string { return s.entry(kind).word }

// Home is the artifact that defines items of a kind.
func (s *Schema) Home(kind Kind) Artifact { return s.entry(kind).home }

// Named returns the kind of item with this name in any letter case, or NoKind.
func (s *Schema) Named(name string) Kind { return s.orTAS().named(name) }

func (s *Schema) named(name string) Kind {
	n := slices.IndexFunc(s.kinds, func(kind kindEntry) bool { return kind.hasItems && strings.EqualFold(name, kind.name) })
	return Kind(max(n, 0))
}

// Relation is the verb that links a downstream kind to an upstream one, or "" when nothing does.
func (s *Schema) Relation(from, to Kind) string {
	verbs := s.entry(from).verbs
	if int(to) >= len(verbs) {
		return ""
	}
	return verbs[to]
}

// Relation is the verb that links two kinds of TAS. For any other kind, ask the project's Schema.
func Relation(from, to Kind) string { return tas.Relation(from, to) }
