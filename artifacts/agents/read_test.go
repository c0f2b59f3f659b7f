package agents

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
)

const (
	desk   = "spec_version: v1\nname: desk\ndescription: Lends.\nllm: any\n"
	helper = "---\nname: helper\ndescription: Helps.\n---\nHelp."
)

func files(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for n := 0; n < len(namesAndTexts); n += 2 {
		fsys[namesAndTexts[n]] = &fstest.MapFile{Data: []byte(namesAndTexts[n+1])}
	}
	return fsys
}

func read(t *testing.T, fsys fs.FS) *Set {
	t.Helper()
	set, err := Read(fsys, "project")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func expect(t *testing.T, value any, want string) {
	t.Helper()
	if got := fmt.Sprint(value); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func found(set *Set) (names []string) {
	for _, definition := range set.Definitions {
		names = append(names, string(definition.Kind)+" "+definition.File)
	}
	return names
}

func TestDiscovery(t *testing.T) {
	set := read(t, files(
		"a.yml", desk, "b.json", `{"spec_version": "v1", "kind": "external", "name": "\ud83d\udc4b"}`,
		"model.yaml", "spec_version: v1\nkind: model\nname: m", "crew.yaml", "writer:\n  llm: any",
		".claude/agents/deep/h.md", helper, ".claude/agents/README.md", "Hello", "docs/agents/h.md", helper,
		"plug/.claude-plugin/plugin.json", "{}", "plug/agents/h.md", helper, "x/SKILL.md", helper,
		"node_modules/x/SKILL.md", helper, ".claude/worktrees/w/a.yml", desk,
	))
	expect(t, found(set), "[subagent .claude/agents/deep/h.md agent a.yml agent b.json subagent plug/agents/h.md skill x/SKILL.md]")
	expect(t, set.Flaws, "[]")
}

func TestLinkedSkillIsReadOnce(t *testing.T) {
	fsys := files("shared/x/SKILL.md", helper)
	fsys[".claude/skills/x"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../../shared/x")}
	fsys[".claude/skills/y"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../../gone")}
	set := read(t, fsys)
	expect(t, found(set), "[skill .claude/skills/x/SKILL.md]")
	expect(t, set.Flaws[0].At, ".claude/skills/y")
}

type locked struct {
	fstest.MapFS
	folder string
}

func (l locked) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == l.folder {
		return nil, fs.ErrPermission
	}
	return l.MapFS.ReadDir(name)
}

func TestAnUnreadableFolderOfDefinitionsStops(t *testing.T) {
	for folder, stops := range map[string]bool{"agents": true, ".claude": true, "skills/fees": true, "data": false} {
		set, err := Read(locked{files("a.yaml", desk, folder+"/b.txt", ""), folder}, "project")
		if (err != nil) != stops || !stops && len(set.Flaws) != 1 {
			t.Errorf("%s: error %v", folder, err)
		}
	}
}

func TestInstructionsKeepTheirLines(t *testing.T) {
	text := "\ufeff" + strings.ReplaceAll(desk+"instructions: >\n\n  One\n  two.\n\n  Three.\n    - four\ntools:\n- a\n- b", "\n", "\r\n")
	agent := read(t, files("a.yaml", text)).Definitions[0]
	expect(t, agent.Lines, "[{ 5 false} {One two. 7 false} {Three. 10 false} {  - four 11 false} { 5 false}]")
	expect(t, agent.Tools, "[{a 13} {b 14}]")
}

func TestInvalidFrontmatterIsReadLineByLine(t *testing.T) {
	set := read(t, files(".claude/agents/h.md", "---\nname: h\ndescription: Use when: asked\ntools: Read, Bash(git add:*)\nskills:\n  - a\n---\nHelp."))
	subagent := set.Definitions[0]
	expect(t, []any{subagent.Description, subagent.Tools, subagent.Skills}, "[Use when: asked [{Read 4} {Bash(git add:*) 4}] [{a 6}]]")
	expect(t, set.Flaws[0].At, ".claude/agents/h.md:3")
}

func TestFlawsAndProblems(t *testing.T) {
	for _, c := range []struct {
		file, text, want string
		stops            bool
	}{
		{"a.yaml", desk + "name: again", "a.yaml:5: repeats the key name", false},
		{"a.yaml", desk + "tools: {a: b}", "a.yaml:5: tools is not a list", false},
		{"a.yaml", desk + "tools: [[a]]", "a.yaml:5: an entry of tools", false},
		{"a.yaml", desk + "kind: nativ\ninstructions: Go.", "a.yaml:5: has the unknown kind", false},
		{"a.yaml", desk + "guidelines: [Be kind]", "a.yaml:5: a guideline has no condition", false},
		{"a.yaml", "---\n" + desk + "---\n" + desk, "a.yaml:6: holds a second YAML document", false},
		{"agents/a.yaml", "", "agents/a.yaml: is in an agents folder but holds no keys", false},
		{"agents/a.yaml", "name: a\ninstructions: Go.", "agents/a.yaml: has instructions but no spec_version", false},
		{"skills/x/skill.md", helper, "skills/x/skill.md: is not named SKILL.md", false},
		{"SKILL.md", "---\n---", "SKILL.md: has no instructions", false},
		{"SKILL.md", "---\n- a\n---\nGo.", "SKILL.md:2: the frontmatter is not valid", false},
		{".claude/skills/x/SKILL.md", "Go.", ".claude/skills/x/SKILL.md:1: has no description", false},
		{"a.yaml", desk + "x: y: z", "a.yaml:5: is not valid YAML", true},
		{"a.json", `{"spec_version": "v1", "kind": "native",`, "a.json:1: is not valid YAML", true},
		{"a.yaml", desk + "instructions: [a]", "a.yaml:5: instructions is not text", true},
		{"a.yaml", desk + "guidelines: none", "a.yaml:5: guidelines is not a list", true},
		{"SKILL.md", "---\nname: x", "SKILL.md:1: the frontmatter is never closed", true},
		{"SKILL.md", "PK\x03\x04\x00\x00", "SKILL.md: is not a text file", true},
	} {
		set, err := Read(files(c.file, c.text), "project")
		if (err != nil) != c.stops {
			t.Errorf("%s: error %v", c.want, err)
			continue
		}
		if err == nil && len(set.Flaws) > 0 {
			err = &set.Flaws[0]
		}
		if !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestPointers(t *testing.T) {
	body := "Run ./scripts/a.py, not /opt/scripts/b.py or scripts/<name>.py.\n[c](my%20c.md) `[d](d.md)` [e](../../e.md) [f](f.md)\n" +
		"````\n```\n[g](g.md)\npython ${CLAUDE_SKILL_DIR}/scripts/h.py\n````\n[i](i.md)"
	skill := read(t, files("x/SKILL.md", body, "x/my c.md", "", "x/references/f.md", "", "scripts/a.py", "")).Definitions[0]
	expect(t, skill.Pointers, "[{scripts/a.py 1} {my c.md 2} {f.md 2} {scripts/h.py 6} {i.md 8}]")
	expect(t, skill.Dangling, "[{scripts/h.py 6} {i.md 8}]")
}

const python = `import x

@tool(name="renew", description="Renews (once, only).")  # why
@other
async def f(loan: int,  # a, b)
      kind: Literal["a", "b"] = "a", *rest) -> Dict[str, int]:
    """Unused."""

@tools_registry
def plain(): pass

@mcp.tool()
def tag(names: Optional[list[str]], who: Member):
    """Tags.
    Twice."""

def guide():
    """Write a tool so:

    @tool
    def sample(): pass
    """
`

func TestTools(t *testing.T) {
	set := read(t, files("a.yaml", desk, "b.py", python,
		"c.json", `{"spec": {"kind": "flow", "name": "n", "description": "d", "input_schema": {"$ref": "#/schemas/in"}}, "schemas": {"in": {"properties": {"limit": {}}}}}`,
		"d.json", `{"name": "lang", "description": "d", "data": {"nodes": []}}`,
		"e.yaml", "paths:\n  /a:\n    get: {operationId: list, summary: s, parameters: [$ref: '#/p']}\np: {name: limit}",
	))
	var got []string
	for _, tool := range set.Tools {
		got = append(got, fmt.Sprint(tool.At, " ", tool.Format, " ", tool.Parameters, " ", tool.Spec))
	}
	expect(t, strings.Join(got, "\n"), `b.py:3 python [loan kind] renewRenews (once, only).loan{"type":"integer"}kind{"type":"string","enum":["a","b"]}
b.py:12 python [names who] tagTags.
Twice.names{"type":"array","items":{"type":"string"}}who{"type":"object"}
c.json:1 flow [limit] nd{"properties":{"limit":{}}}
d.json:1 langflow [] langd
e.yaml:3 openapi [limit] lists[{"$ref":"#/p"}]`)
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{desk + "instructions: >\n  a\n  b\ntools: &t [a]\nskills: *t", helper, python, "---\na: b: c\nparams:\n  x: 1\n---\n[a](b.md)\n```"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"agents/a.yaml", "a.json", "x/SKILL.md", ".claude/agents/a.md", "a.py"} {
			set, err := Read(files(name, text, "desk.yaml", desk), "project")
			if err != nil {
				if problem, ok := errors.AsType[*artifacts.Problem](err); !ok || problem.At.File != name || problem.Fix == "" {
					t.Fatalf("%s: %v lacks its file or next step", name, err)
				}
				continue
			}
			for _, definition := range set.Definitions {
				for _, line := range definition.Lines {
					if line.Number < 0 || line.Number > len(text)+1 {
						t.Fatalf("%s has no line %d", name, line.Number)
					}
				}
			}
		}
	})
}
