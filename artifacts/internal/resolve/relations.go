package resolve

import "github.com/tas-audit/tas-audit/artifacts"

const kindCount = artifacts.TC + 1

func related(a, b artifacts.Kind) bool {
	return artifacts.Relation(a, b) != "" || artifacts.Relation(b, a) != ""
}

// orient puts the downstream item first.
func orient(a, b *artifacts.Item) (from, to *artifacts.Item, ok bool) {
	if artifacts.Relation(a.Kind, b.Kind) != "" {
		return a, b, true
	}
	return b, a, artifacts.Relation(b.Kind, a.Kind) != ""
}

// kindSet is a set of kinds.
type kindSet uint32

func (s kindSet) has(kind artifacts.Kind) bool { return s&(1<<kind) != 0 }

func kinds(list ...artifacts.Kind) (s kindSet) {
	for _, kind := range list {
		s |= 1 << kind
	}
	return s
}

var designKinds = kinds(artifacts.Component, artifacts.Entity, artifacts.IC, artifacts.NFR, artifacts.SEC)
