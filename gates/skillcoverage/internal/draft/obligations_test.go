package draft

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
)

func TestObligations(t *testing.T) {
	// Each obligation is written as line, kept pattern and broken pattern.
	for text, want := range map[string]string{
		"# Always a heading\n\nThis tool is old. Should you care?\n\n```\nNever run this.\n```": "",
		"It is old.\nYou must call `a.b()`, e.g. twice.":                                        `2 \ba\.b\( /`,
		"Use `yarn`, not `npm`.":                            `1 \byarn\b / \bnpm\b`,
		"**Rule**: never run `rm <dir> -r`.":                `1  / \brm .* -r\b`,
		"Do not edit `go.sum`.":                             "1  /",
		"If `a.txt` is missing, run `init`.":                `1 \binit\b /`,
		"The file must have:\n- `id`\n- a title":            `2 \bid\b /; 3  /`,
		"Do not use:\n- `eval`":                             `2  / \beval\b`,
		"Run the tests:\n```bash\nmake test\n```":           `1 \bmake test\b /`,
		"| Use case | Fix |\n|-|-|\n| Slow | Use `cache` |": `3 \bcache\b /`,
		"Use `x`.\n\nUse `x`.":                              "1  /",
	} {
		skill, err := skillruns.ReadSkill(skillruns.File{Name: ".", FS: fstest.MapFS{"SKILL.md": {Data: []byte(text)}}}, "s")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, found := range Obligations(skill) {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%d %s / %s", found.Line, found.Kept, found.Broken)))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
