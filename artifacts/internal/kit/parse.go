package kit

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

//go:embed data
var data embed.FS

// Names lists the built-in kits in the order in which they are detected, and parses none.
func Names() []string {
	order, _ := data.ReadFile("data/order.txt") // It is embedded.
	return strings.Fields(string(order))
}

// All returns the built-in kits. They are parsed on the first call.
var All = sync.OnceValue(func() (all []*Kit) {
	for _, name := range Names() {
		all = append(all, BuiltIn(name))
	}
	return all
})

// BuiltIn returns a new copy of a kit of Names.
func BuiltIn(name string) *Kit {
	k := decodeBuiltIn(name)
	if err := k.declare(); err != nil {
		panic(fmt.Sprintf("the built-in kit %s: %v", name, err))
	}
	return k
}

// decodeBuiltIn starts from what all kits share. With no name, that is all.
func decodeBuiltIn(name string) *Kit {
	k := &Kit{Name: name}
	for _, file := range slices.Compact([]string{"common", cmp.Or(name, "common")}) {
		text, _ := data.ReadFile("data/" + file + ".yaml") // A missing file gives a kit with no kinds, which is refused.
		var node yaml.Node
		if err := cmp.Or(yaml.Unmarshal(text, &node), k.decode(node.Content[0])); err != nil {
			panic(fmt.Sprintf("the built-in kit %s: %v", file, err))
		}
	}
	return k
}

// Fault is a mistake in a kit. Line is 0 where it has no one place.
type Fault struct {
	Line          int
	Observed, Fix string
	// Valid is set where Observed is a key that is not known.
	Valid []string
}

func (f *Fault) Error() string { return f.Observed + "; " + f.Fix }

// Parse reads a team's own kit. Its error is a *Fault.
func Parse(node *yaml.Node) (*Kit, error) {
	own := &Kit{}
	if err := own.decode(node); err != nil {
		return nil, err
	}
	if own.BasedOn != "" && !slices.Contains(Names(), own.BasedOn) {
		return nil, &Fault{Observed: fmt.Sprintf("there is no kit %q to be based on", own.BasedOn), Fix: "use one of " + strings.Join(Names(), ", ")}
	}
	k := decodeBuiltIn(own.BasedOn)
	k.merge(own)
	if err := k.declare(); err != nil {
		return nil, err
	}
	return k, k.compiled()
}

func (k *Kit) decode(node *yaml.Node) error {
	if err := checkKeys(node, reflect.TypeFor[Kit]()); err != nil {
		return err
	}
	if err := node.Decode(k); err != nil {
		return &Fault{Observed: "the kit has a value of the wrong sort (" + strings.Join(strings.Fields(err.Error()), " ") + ")", Fix: "see docs/own-kit.md for its form"}
	}
	return nil
}

// checkKeys refuses a key that the type does not have, which yaml.Node.Decode would pass over.
func checkKeys(node *yaml.Node, of reflect.Type) error {
	node = yamltree.Resolve(node)
	switch {
	case of.Kind() == reflect.Pointer:
		return checkKeys(node, of.Elem())
	case of.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, element := range node.Content {
			if yamltree.IsNull(element) {
				return &Fault{Line: element.Line, Observed: "a list has an empty entry", Fix: "fill it in, or remove it"}
			}
			if err := checkKeys(element, of.Elem()); err != nil {
				return err
			}
		}
	case of.Kind() == reflect.Struct && of != reflect.TypeFor[pattern]():
		known := keysOf(of)
		for key, value := range yamltree.Pairs(node) {
			if known[key.Value] == nil {
				return &Fault{Line: key.Line, Observed: key.Value, Valid: slices.Sorted(maps.Keys(known))}
			}
			if err := checkKeys(value, known[key.Value]); err != nil {
				return err
			}
		}
	}
	return nil
}

func keysOf(structure reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(structure) {
		if tag := field.Tag.Get("yaml"); field.IsExported() && tag != "-" {
			keys[cmp.Or(tag, strings.ToLower(field.Name))] = field.Type
		}
	}
	return keys
}

func (p *pattern) UnmarshalYAML(node *yaml.Node) error {
	p.line = node.Line
	return node.Decode(&p.source)
}

// names is one name or a list.
type names []string

func (n *names) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = names{node.Value}
		return nil
	}
	return node.Decode((*[]string)(n))
}

// merge adds a team's kit to the one that it is based on. Lists grow, and single values are replaced.
func (k *Kit) merge(own *Kit) {
	k.Name = cmp.Or(own.Name, own.BasedOn, "its own kit")
	k.Unscoped, k.Scope = cmp.Or(own.Unscoped, k.Unscoped), cmp.Or(own.Scope, k.Scope)
	k.Dropped, k.PutOff, k.PutOffUnder = cmp.Or(own.Dropped, k.Dropped), cmp.Or(own.PutOff, k.PutOff), cmp.Or(own.PutOffUnder, k.PutOffUnder)
	k.Absolute = cmp.Or(own.Absolute, k.Absolute)
	k.Within, k.NamedIn, k.Ignore = append(k.Within, own.Within...), append(k.NamedIn, own.NamedIn...), append(k.Ignore, own.Ignore...)
	k.Topics, k.StatusIn = append(k.Topics, own.Topics...), append(k.StatusIn, own.StatusIn...)
	k.Links, k.Rules = append(k.Links, own.Links...), append(k.Rules, own.Rules...)
	maps.Copy(k.Patterns, own.Patterns)
	for artifact, patterns := range own.Paths {
		k.Paths[artifact] = append(k.Paths[artifact], patterns...)
	}
	for _, added := range own.Kinds {
		if known := k.kind(added.Name); known != nil {
			known.Defines = append(added.Defines, known.Defines...)
			known.Prefix, known.Number = cmp.Or(added.Prefix, known.Prefix), cmp.Or(added.Number, known.Number)
			known.Scope = cmp.Or(added.Scope, known.Scope)
		} else {
			k.Kinds = append(k.Kinds, added)
		}
	}
}

// kind returns nil for a name that the kit does not have.
func (k *Kit) kind(name string) *kind {
	n := slices.IndexFunc(k.Kinds, func(own *kind) bool { return own.Name == name })
	if n < 0 {
		return nil
	}
	return k.Kinds[n]
}
