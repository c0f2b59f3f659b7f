// Package survey takes a first look at a free-form project, where the heading tells the kind and the prefix does not.
// It finds the kind of each series of IDs, and the files that hold a stage beside the one that they are named for.
package survey

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
)

var (
	headingTells = reading.Stated("heading-tells-kind", "A record that an ID leads, under a heading such as “Functional Requirements”, is of that kind whatever its prefix.")
	titleTells   = reading.Stated("title-tells-kind", "With no such heading, the title tells the kind of the file's main series.")
	prefixYields = reading.Stated("prefix-yields", "Among requirements, a prefix of another kind, such as SEC, yields to the heading, unless a section of that kind has the series. BR yields only when the project has no other such requirements.")
	holdsStage   = reading.Stated("file-holds-stage", "A file that lists the items of a stage is that stage's document too, when the stage has no other.")
)

// Topics lists the readings of this stage.
func Topics() []reading.Topic {
	return []reading.Topic{{Question: "What kind is an ID of a free-form project?", Readings: []*reading.Reading{headingTells, titleTells, prefixYields, holdsStage, restartsInFolders}}}
}

// Findings are what the first look changes in the reading.
type Findings struct {
	Told ids.Told
	// Prefixes words Told for a report: "REQ as FR".
	Prefixes []string
	// Stages holds, by path, the further artifacts that a file is.
	Stages map[string][]artifacts.Artifact
	// ByFolder holds the kinds whose numbers start again in each folder.
	ByFolder kinds.Set
	// Unread lists the files that may hold further requirements.
	Unread []artifacts.Omission
}

// Take surveys the files, among them those that are named for no artifact.
func Take(files []*outline.File, settings Settings) Findings {
	var ofArtifacts, ofOthers []record
	for _, file := range files {
		switch {
		case file.IsADR || file.Is(artifacts.ScanReport) || file.Is(artifacts.Matrix):
		case file.Is(artifacts.NoArtifact):
			ofOthers = append(ofOthers, recordsOf(file)...)
		default:
			ofArtifacts = append(ofArtifacts, recordsOf(file)...)
		}
	}
	listed := believed(ofArtifacts, settings)
	// The numberings of the artifacts speak for the other files, and not the other way round.
	ofOthers = slices.DeleteFunc(believed(slices.Concat(listed, ofOthers), settings), func(r record) bool { return !r.file.Is(artifacts.NoArtifact) })
	adopted, unread := sortOutOthers(ofOthers, listed)
	listed = append(listed, adopted...)
	findings := Findings{Stages: stagesOf(files, listed, settings), Unread: unread}
	listed = slices.DeleteFunc(listed, func(r record) bool { return !findings.mayDefine(r) })
	findings.tell(listed)
	findings.ByFolder = scopedKinds(files, listed, findings.Told)
	return findings
}

// Settings are what the configuration decides, and so the survey does not.
type Settings struct {
	Prefixes  map[string]artifacts.Kind
	Documents map[artifacts.Artifact][]artifacts.Entry
}

func (s Settings) decides(key string) bool {
	for prefix := range s.Prefixes {
		if strings.HasPrefix(key, strings.ToUpper(prefix)+"-") {
			return true
		}
	}
	return false
}

// stagesOf makes a file the document of a kind that it lists, when there is none, or none that could define the kind lists it.
func stagesOf(files []*outline.File, listed []record, settings Settings) map[string][]artifacts.Artifact {
	exists, isDefined := map[artifacts.Artifact]bool{}, map[numbering]bool{}
	for _, file := range files {
		for _, artifact := range file.Artifacts {
			exists[artifact] = exists[artifact] || !file.IsADR
		}
	}
	for _, r := range listed {
		isDefined[r.family()] = isDefined[r.family()] || r.isInPlace()
	}
	stages := map[string][]artifacts.Artifact{}
	for _, r := range listed {
		home := r.told.Home
		_, isConfigured := settings.Documents[home]
		// Goals and rules alone make no BRD of a PRD.
		makesStage := r.told.ID != artifacts.BO && r.told.ID != artifacts.BRU && r.told.ID != artifacts.PG
		isNeeded := r.file.Is(artifacts.NoArtifact) || !exists[home] || !isDefined[r.family()]
		if makesStage && isNeeded && !isConfigured && !r.file.Is(home) && !slices.Contains(stages[r.file.Path], home) && holdsStage.On() {
			stages[r.file.Path] = append(stages[r.file.Path], home)
		}
	}
	return stages
}

func (f *Findings) mayDefine(r record) bool {
	return r.isInPlace() || slices.Contains(f.Stages[r.file.Path], r.told.Home)
}

// tell gives each ID the kind of its first record, and each series that of most of its IDs.
func (f *Findings) tell(listed []record) {
	f.Told = ids.Told{Keys: map[string]artifacts.Kind{}, Stems: map[string]artifacts.Kind{}}
	type vote struct {
		stem string
		kind artifacts.Kind
	}
	votes := map[vote]int{}
	for _, r := range listed {
		if r.prefixSays == r.told.ID || f.Told.Keys[r.key] != artifacts.NoKind {
			continue
		}
		f.Told.Keys[r.key] = r.told.ID
		if stem := r.series(); stem != r.key {
			votes[vote{stem, r.told.ID}]++
			if votes[vote{stem, r.told.ID}] > votes[vote{stem, f.Told.Stems[stem]}] || f.Told.Stems[stem] == artifacts.NoKind {
				f.Told.Stems[stem] = r.told.ID
			}
		}
		if said := r.written + " as " + r.told.Name; !slices.Contains(f.Prefixes, said) {
			f.Prefixes = append(f.Prefixes, said)
		}
	}
	f.Told.Families = familiesOf(f.Told.Stems)
}

// familiesOf finds the prefixes with several series of FRs. An ID of yet another series is then an FR that is not defined.
func familiesOf(stems map[string]artifacts.Kind) map[string]artifacts.Kind {
	families, counts := map[string]artifacts.Kind{}, map[string]int{}
	for stem, kind := range stems {
		if kind != artifacts.FR {
			continue
		}
		if counts[ids.Family(stem)]++; counts[ids.Family(stem)] > 1 {
			families[ids.Family(stem)] = kind
		}
	}
	return families
}
