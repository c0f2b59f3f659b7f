package rules

import (
	"fmt"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

const getSignOff = "get the customer's sign-off, and record its reference in the changelog"

// SignedOff demands a Customer Sign-off Reference in the changelog of the BRD or of the PRD.
func SignedOff() Rule {
	return ruleFunc(func(s *Scope) Outcome {
		documents := slices.Concat(s.DocumentsOf(artifacts.BRD), s.DocumentsOf(artifacts.PRD))
		best := signOff{Finding: Finding{At: s.ownDocument(artifacts.PRD), Observed: "neither the BRD's changelog nor the PRD's has a Customer Sign-off Reference", Fix: getSignOff}}
		var unsigned []signOff
		for _, document := range documents {
			own := signOffOf(document)
			if own.standing == signedEarlier {
				unsigned = append(unsigned, own)
			}
			if own.standing > best.standing {
				best = own
			} else if best.standing == unmentioned && own.At.Line > 0 {
				best.At = own.At
			}
		}
		// A signature covers the other document's unsigned version only if it is no older.
		for _, own := range unsigned {
			if best.standing == signed && (own.date == "" || own.date > best.date) {
				best = own
			}
		}
		if best.standing == signed {
			return Outcome{Examined: 1, Note: best.Observed}
		}
		best.Item, best.Kind = "sign-off", "sign-off"
		outcome := Outcome{Examined: len(documents), Findings: []Finding{best.Finding}}
		if best.standing == unmentioned {
			outcome.askInstead(unreadInChangelogs(documents), "no changelog has a Customer Sign-off Reference", "sign-off")
		}
		return outcome
	})
}

// standing is what a changelog says of the sign-off. Of two documents, the greater decides.
type standing uint8

const (
	unmentioned standing = iota
	signedEarlier
	signed
	inDoubt
	awaited
)

type signOff struct {
	Finding
	standing standing
	// date is that of the newest version, or "".
	date string
}

func signOffOf(document *artifacts.Document) (best signOff) {
	if len(document.Versions) == 0 {
		return best
	}
	newest := document.Versions[len(document.Versions)-1]
	best.At = newest.At
	for _, version := range document.Versions {
		stated, isNewest := version.Stated, version.Name == newest.Name
		switch {
		case version.SignOff != "" && isNewest:
			return signOff{Finding{Observed: quote(version.SignOff) + " @ " + version.At.String()}, signed, version.Date}
		case version.SignOff != "":
			observed := fmt.Sprintf("version %s of the %s is signed, and the newest, %s, is not", version.Name, document.Artifact, newest.Name)
			best = signOff{Finding{At: newest.At, Observed: observed, Fix: "judge whether the later changes need a new sign-off", Manual: true}, signedEarlier, newest.Date}
		case !isNewest || stated.Value == "":
		case stated.State == artifacts.Blank:
			observed := fmt.Sprintf("the sign-off of the %s's newest version is %s", document.Artifact, quote(stated.Value))
			best = signOff{Finding{At: stated.At, Observed: observed, Fix: getSignOff}, awaited, newest.Date}
		case stated.State == artifacts.Filled:
			observed := fmt.Sprintf("the %s's sign-off is %s, and %s", document.Artifact, quote(stated.Value), stated.Basis.Doubt())
			best = signOff{Finding{At: stated.At, Observed: observed, Fix: "judge whether the customer has signed; if so, record the reference", Manual: true}, inDoubt, newest.Date}
		}
	}
	return best
}

// unreadInChangelogs returns the unknown columns of the changelogs, and those of tables of versions that were not
// known for changelogs.
func unreadInChangelogs(documents []*artifacts.Document) (places unreadPlaces) {
	for _, document := range documents {
		for n := range document.Unread {
			if document.Unread[n].InVersions {
				places = append(places, &document.Unread[n])
			}
		}
	}
	return places
}
