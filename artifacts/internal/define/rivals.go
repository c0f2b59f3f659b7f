package define

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// findRivals fails a discovered file that is another version of one of the same name: they define the same IDs.
func (x *Index) findRivals() {
	firsts := map[string]*File{}
	for _, f := range x.Files {
		document := f.Documents[0]
		if document.FoundBy == "configuration" || document.IsADR || document.Artifact > artifacts.SAD {
			continue
		}
		family := document.Artifact.Key() + "/" + versionless(f.Path)
		first := firsts[family]
		if first == nil {
			firsts[family] = f
			continue
		}
		if shared := sharedID(first, f); shared != "" && document.Failure == nil {
			document.RivalOf = first.Path
			document.Failure = &artifacts.Problem{
				Observed: fmt.Sprintf("%s and %s are rival copies of the %s: both define %s", first.Path, f.Path, document.Artifact, shared),
				Fix:      fmt.Sprintf("pick one in tas.yaml with audit.documents, as in documents: {%s: [%s]}", document.Artifact.Key(), f.Path),
			}
		}
	}
}

const versionWords = "v final old new copy draft backup bak latest updated rev revised orig original"

func versionless(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	var kept []string
	for start, end := range words.Parts(name) {
		part := strings.ToLower(name[start:end])
		if !words.IsDigit(part[0]) && !words.Among(part, versionWords) {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}

// sharedID returns one of the IDs, when both files could define at least half of those of the smaller.
func sharedID(a, b *File) string {
	inA := map[string]bool{}
	for _, id := range a.sureIDs() {
		inA[id.Key] = true
	}
	inB := b.sureIDs()
	smaller := min(len(inA), len(inB))
	shared := slices.DeleteFunc(inB, func(id *ids.Token) bool { return !inA[id.Key] })
	if len(shared) == 0 || 2*len(shared) < smaller {
		return ""
	}
	return spell(b.File, shared[0])
}

// sureIDs returns the IDs that the file would define if it were alone.
func (f *File) sureIDs() (sure []*ids.Token) {
	for n := range f.gathered.candidates {
		if c := &f.gathered.candidates[n]; c.rank >= outsideSection && c.kind.Home == f.Stage() {
			sure = append(sure, c.id)
		}
	}
	return sure
}
