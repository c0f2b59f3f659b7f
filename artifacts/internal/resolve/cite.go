package resolve

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func (r *resolver) citeUndefined(token *ids.Token, u use) {
	why := u.why
	switch {
	case token.Is(ids.Loose | ids.Wildcard):
		why = artifacts.NotAnID
	case u.links && u.via != artifacts.ViaProse && u.subject != nil, u.links && u.subject != nil && u.subject.Kind == artifacts.AC,
		u.links && r.Place(u.node).Near.Has(words.Matrix) && !u.foreign:
		why = artifacts.Undefined
	}
	if why == artifacts.Undefined && u.subject != nil && u.subject.Kind == artifacts.Feature && u.defining && !r.featureLinks(token.Kind, u) {
		why = artifacts.NotAClaim
	}
	reference := r.note(token, u.subject, nil, why)
	r.references[reference].InContentMap = r.inContentMap(u)
	if why == artifacts.Undefined && u.subject != nil && u.defining && u.via == artifacts.ViaField {
		r.linkFields = append(r.linkFields, linkField{u.subject, token.Kind})
	}
}

func (r *resolver) inContentMap(u use) bool {
	return r.Place(u.node).Has(words.ContentMap) || u.label != nil && (u.label.Has(words.ContentMap) || u.label.Is(words.Content))
}

// takesOne are the kinds that may have only one link. A field of unknown meaning yields there to one that is plain.
var takesOne = kinds(artifacts.BR, artifacts.Persona)

// cite makes a resolved reference a link to or from its subject, or gives the reason why it is none.
func (r *resolver) cite(reference int32, u use) {
	ref := &r.references[reference]
	ref.InContentMap = r.inContentMap(u)
	subject, target := u.subject, ref.Target
	switch {
	case !u.links:
	case subject == nil:
		ref.Why = artifacts.OutsideItems
	case subject == target && (subject.Kind != artifacts.Feature || !r.featureLinks(target.Kind, u)):
		ref.Why = artifacts.Restates
	case subject.Kind == artifacts.Feature && u.defining:
		if ref.Why = artifacts.NotAClaim; r.featureLinks(target.Kind, u) {
			r.claims = append(r.claims, claim{subject, target, reference, ref.Line, artifacts.ViaField})
		}
	case subject.Kind == artifacts.AC && u.defining:
		r.state(subject, target, reference, ref.Line, artifacts.ViaField)
	case u.via == artifacts.ViaField && !u.defining:
		r.state(subject, target, reference, ref.Line, artifacts.ViaMatrix)
	case takesOne.has(subject.Kind) && artifacts.Relation(subject.Kind, target.Kind) != "" && u.label != nil && !u.label.Has(words.Link) && !u.label.Has(roles.Word(target.Kind)):
		r.state(subject, target, reference, ref.Line, artifacts.ViaProse)
	default:
		// A Content Map adds to what a screen says that it covers, and is not the field that prose yields to.
		if r.state(subject, target, reference, ref.Line, u.via) && u.via == artifacts.ViaField && !ref.InContentMap && r.Nodes[u.node].Form != records.Heading {
			r.linkFields = append(r.linkFields, linkField{subject, target.Kind})
		}
	}
}

// state claims a link between two items in whichever direction their kinds give, if this file may state it.
func (r *resolver) state(a, b *artifacts.Item, reference, line int32, via artifacts.Via) bool {
	from, to, ok := orient(a, b)
	why := artifacts.Unrelated
	switch {
	case !ok || from.Kind == artifacts.AC && to.Kind == artifacts.Feature:
	case r.Stage() == artifacts.MasterPlan:
		why = artifacts.Planned
	case from.Kind == artifacts.Feature || from.Kind == artifacts.AC && from.Document.Path != r.Path:
		why = artifacts.NotAClaim
	case r.Stage() != artifacts.Matrix && r.Stage() > max(from.Kind.Home(), from.Document.Artifact) || r.document.IsADR && from.Kind != artifacts.ADR:
		why = artifacts.StatedLater
	default:
		r.claims = append(r.claims, claim{from, to, reference, line, via})
		// An AC's tag is also its Feature's claim.
		if from.Kind == artifacts.AC && from.Document.Artifact == artifacts.FeatureSpec && (designKinds.has(to.Kind) || to.Kind == artifacts.BRU) {
			r.claims = append(r.claims, claim{from.Parent, to, reference, line, artifacts.ViaField})
		}
		return true
	}
	r.explain(reference, why)
	return false
}
