package skillruns

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"
)

func TestReadSkill(t *testing.T) {
	const text = "---\r\nname: ship\r\ndescription: Use when: shipping\r\n---\r\n# Title\r\nDo these:\r\n- One\r\n  more.\r\n\r\nThen:\r\n```sh\r\n# first\r\ncd x\r\n$ make\r\n```\r\n"
	skill, err := ReadSkill(File{Name: "s", Path: "s", FS: fstest.MapFS{
		"s/SKILL.md": {Data: []byte(text)}, "s/references/a/b.md": {}, "s/scripts/x.py": {}, "s/scripts/x.pyc": {Data: []byte{1, 2, 0}}, "s/runs/r.jsonl": {},
	}}, "s")
	if err != nil {
		t.Fatal(err)
	}
	if skill.Name != "ship" || skill.Description != "Use when: shipping" {
		t.Errorf("frontmatter that is not valid YAML gave %q and %q", skill.Name, skill.Description)
	}
	want := []Passage{{Text: "Do these:", Line: 6}, {Text: "One\n  more.", Line: 7, Lead: "Do these:"}, {Text: "Then:", Line: 10, Command: "make"}}
	if !slices.Equal(skill.Passages, want) {
		t.Errorf("got %+v, want %+v", skill.Passages, want)
	}
	if names := slices.Sorted(maps.Keys(skill.Resources)); !slices.Equal(names, []string{"references/a/b.md", "scripts/x.py"}) {
		t.Errorf("resources are %v", names)
	}
}

func skillFolder(text string) File {
	return File{FS: fileOf("SKILL.md", text).FS, Name: ".", Path: "s"}
}

func TestSkillWithNoBody(t *testing.T) {
	_, err := ReadSkill(skillFolder("---\nname: a\n---"), "s")
	wantProblem(t, err, "s/SKILL.md: has no instructions")
}
