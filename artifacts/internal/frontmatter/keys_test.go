package frontmatter

import (
	"slices"
	"testing"
)

func FuzzFlatKeysAgreeWithYAML(f *testing.F) {
	for _, seed := range []string{"id: Feature-001\nstatus: done\n", "implements_frs: [FR-1, FR-2]\ndepends_on: []\n", "a: 1.0\na: null\n", "a: b c\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, yaml string) {
		block := Find("---\n" + yaml + "---\n")
		flat, isFlat := block.flatKeys()
		if !isFlat || !block.Found() {
			return
		}
		root, err := block.Parse("")
		if parsed := appendKeys(nil, root, 0); err != nil || !slices.Equal(flat, parsed) {
			t.Errorf("read flat as %v, and as YAML as %v (%v)", flat, parsed, err)
		}
	})
}
