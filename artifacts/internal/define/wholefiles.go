package define

import (
	"cmp"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/ids"
	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// fileID is the ID that a whole file goes by. token is None when only its path says so.
type fileID struct {
	key, spelling string
	node, token   int32
}

// ownID looks in the frontmatter, the title, a label under the title, the file's name and then its folders.
func (f *File) ownID(kind artifacts.Kind) fileID {
	firstHeading := true
	for n := int32(1); int(n) < len(f.Nodes); n++ {
		node, meaning := &f.Nodes[n], f.Meaning(n)
		if node.Form == records.Heading && !firstHeading {
			break
		}
		named := meaning.Is(words.ID) || meaning.Is(roles.Word(kind)) && !meaning.Has(words.Dependencies) && !meaning.Has(words.Link)
		if token := f.soleToken(n, kind); token != records.None && (named || node.Form == records.Heading) {
			return fileID{f.Tokens[token].Key, f.spell(token), n, token}
		}
		firstHeading = firstHeading && node.Form != records.Heading
	}
	for name := f.Path; name != "."; name = path.Dir(name) {
		base := strings.TrimSuffix(path.Base(name), path.Ext(f.Path))
		for _, token := range f.IDs.Scan(base) {
			if token.Kind == kind && !token.Is(ids.Wildcard|ids.Placeholder) {
				return fileID{token.Key, base[token.Start:token.End], 0, records.None}
			}
		}
		// In a folder of decisions or Features, 0007-queue.md is number 7.
		if digits := len(base) - len(strings.TrimLeft(base, "0123456789")); digits > 0 && digits < 5 && name == f.Path && f.Is(kind.Home()) {
			_, prefix := f.IDs.Prefix(kind.String())
			return fileID{prefix + "-" + words.Unpadded(base[:digits]), kind.String() + "-" + base[:digits], 0, records.None}
		}
	}
	return fileID{token: records.None}
}

// defineWholeFiles defines the Feature of each Feature spec and the ADR of each ADR file.
func (x *Index) defineWholeFiles() {
	for _, f := range x.Files {
		kind := artifacts.Feature
		if f.Documents[0].IsADR {
			kind = artifacts.ADR
		} else if !f.Is(artifacts.FeatureSpec) {
			continue
		}
		id := f.ownID(kind)
		if first := x.byKey[id.key]; first != nil {
			f.markDuplicate(0, first)
			f.candidates = nil
			continue
		}
		if id.key == "" && kind == artifacts.ADR {
			continue
		}
		d := x.add(f, 0, kind, f.fileTitle())
		d.ID, d.key, d.Token, d.At = id.spelling, id.key, id.token, f.Position(id.node)
		if id.key != "" {
			x.register(d)
		}
		if kind == artifacts.Feature {
			f.Feature = &d.Item
		}
	}
}

func (f *File) fileTitle() string {
	for n := range f.Children(0) {
		if f.Nodes[n].Form == records.Heading {
			return words.Excerpt(cmp.Or(f.Label(n), f.Value(n)))
		}
	}
	return path.Base(f.Path)
}
