package links

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/names"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

var (
	plannedOnto = reading.Stated("planned-module", "A Module of the PRD links to the Module of the SAD that its SAD Module field names.")
	sameName    = reading.Inferred("same-name", "With no such field, it links to the Module of the SAD that has its name.")
)

// claimPlanned links the items that say what they are planned onto. It needs their fields from every file.
func (f *File) claimPlanned() {
	for _, d := range f.Definitions {
		kind := f.Index.Kinds.Of(d.Kind)
		if kind.Twin == nil || !kind.Asks(schema.PlannedModule) {
			continue
		}
		planned := false
		for _, field := range d.Fields {
			if field.Role == artifacts.PlannedModule && field.State == artifacts.Filled {
				planned = true
				f.claimTwin(d, field.Value, plannedOnto)
			}
		}
		if !planned {
			f.claimTwin(d, d.Title, sameName)
			f.claimTwin(d, d.ID, sameName)
		}
	}
}

func (f *File) claimTwin(d *define.Definition, name string, by *reading.Reading) {
	kind := f.Index.Kinds.Of(d.Kind).Twin
	twin := f.Index.Names(kind.ID).Named(names.Of(f.Language.Vocabulary, name, kind))
	if twin != nil && by.On() {
		f.claims = append(f.claims, claim{twin, &d.Item, groundIn(d.Node, artifacts.ViaField, by)})
	}
}
