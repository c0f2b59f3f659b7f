package survey

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

// sortOutOthers decides about the files that are named for no artifact. One is read when no artifact has any FR, or
// when it only goes on with a numbering of the artifacts. One that lists other new FRs may be a plan or a draft, so a
// person is asked.
func sortOutOthers(others, listed []record) (adopted []record, unread []artifacts.Omission) {
	isListed, isNumbering := map[string]bool{}, map[numbering]bool{}
	for _, r := range listed {
		isListed[r.key], isNumbering[numbering{r.prefix(), r.told}] = true, true
	}
	hasFRs := slices.ContainsFunc(listed, func(r record) bool { return r.told.ID == artifacts.FR })
	others = slices.DeleteFunc(others, func(r record) bool {
		return r.isVague || r.told.ID != artifacts.FR && r.told.ID != artifacts.NFR && r.told.ID != artifacts.TC
	})
	for _, own := range byFile(others) {
		departs := func(r record) bool { return isListed[r.key] || !isNumbering[numbering{r.prefix(), r.told}] }
		newFR := slices.IndexFunc(own, func(r record) bool { return r.told.ID == artifacts.FR && !isListed[r.key] })
		switch {
		case !hasFRs && newFR >= 0, !slices.ContainsFunc(own, departs):
			adopted = append(adopted, own...)
		case newFR >= 0:
			unread = append(unread, omissionAt(own[newFR]))
		}
	}
	return adopted, unread
}

// byFile takes records that are in the order of their files.
func byFile(all []record) (groups [][]record) {
	for n, r := range all {
		if n == 0 || r.file != all[n-1].file {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}

func omissionAt(r record) artifacts.Omission {
	return artifacts.Omission{
		Name: r.file.Path, At: r.at, Artifacts: []artifacts.Artifact{artifacts.PRD},
		Observed: "it lists an FR that no artifact has, and it was not read",
		Fix:      "if it is part of the requirements, name it with the others under audit.documents.prd in tas.yaml; if not, name it in audit.exclude",
	}
}
