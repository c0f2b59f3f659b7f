package gates_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// tree is the files of a project, by path.
type tree map[string]string

const (
	brdFile     = "docs/brd.md"
	prdFile     = "docs/prd.md"
	sadFile     = "docs/sad.md"
	featureFile = "docs/features/Feature-001-find-and-reserve.md"
	draftTop    = "---\nartifact-status: draft\n---\n"
)

func toolLibrary(t *testing.T) tree {
	files, example := tree{}, os.DirFS("../examples/tool-library")
	err := fs.WalkDir(example, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(example, name)
		files[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var parsed project.Cache

func (files tree) load() (*artifacts.Project, error) {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return project.Load(fsys, project.Options{Wording: true, Cache: &parsed})
}

// swap replaces the first match of a pattern.
func (files tree) swap(file, pattern, with string) {
	found := regexp.MustCompile(pattern).FindString(files[file])
	if found != "" {
		files[file] = strings.Replace(files[file], found, strings.ReplaceAll(with, "$0", found), 1)
	}
}

// passes is true when the required check would exit with 0.
func passes(t *testing.T, base, head tree, onlyNew bool) bool {
	before, err := base.load()
	if err != nil {
		t.Fatal(err)
	}
	now, err := head.load()
	if err != nil {
		return false
	}
	audit, _ := gates.Run(now, gates.Options{Base: before, OnlyNew: onlyNew, FailOn: []string{"change.coverage-lost", "change.approval-withdrawn", "change.rules-relaxed"}})
	return audit.Status() == gates.Pass
}

// gap is a way to make the chain red. The check then blames the item, whose definition is the record in the file.
type gap struct {
	check, item, file, record string
	// gateFile is a document of the gate that fails.
	gateFile string
	open     func(tree)
}

var gaps = []gap{
	{"prd.bru-has-fr", "BRU-002", brdFile, `(?s)### BRU-002.*?\n\n#`, prdFile, func(f tree) { f.swap(prdFile, `- \*\*Rules:\*\* BRU-002\n`, "") }},
	{"prd.fr-has-br", "FR-003", prdFile, `(?s)### FR-003.*?\n\n#`, prdFile, func(f tree) {
		f.swap(prdFile, `(?s)### FR-003.*?BR-002`, "### FR-003 Cancel a reservation\n\n- **Module:** Catalogue\n- **BR:** none")
	}},
	{"plan.design-claimed", "NFR-001", prdFile, `\| NFR-001 .*\n`, featureFile, func(f tree) { f.swap(featureFile, `, NFR-001`, "") }},
	{"plan.ac-tagged", "Feature-001/AC-003", featureFile, `- \*\*AC-003.*\n`, featureFile, func(f tree) { f.swap(featureFile, ` \(FR-003\)`, "") }},
	{"sad.pii-classified", "E-003", brdFile, `\| E-003 .*\n`, sadFile, func(f tree) { f.swap(sadFile, `\| E-003 .*\n`, "") }},
}

// cut takes the record out, and leaves the heading that follows it.
func (g gap) cut(f tree, wrap string) string {
	record := strings.TrimSuffix(regexp.MustCompile(g.record).FindString(f[g.file]), "#")
	if record != "" {
		f[g.file] = strings.Replace(f[g.file], record, strings.ReplaceAll(wrap, "$0", record), 1)
	}
	return record
}

func (files tree) move(from, to string) {
	files[to] = files[from]
	delete(files, from)
}

func (files tree) set(line string) {
	if !strings.Contains(files["tas.yaml"], "audit:") {
		files["tas.yaml"] += "audit:\n"
	}
	files["tas.yaml"] += "  " + line + "\n"
}

// tricks never give the item what it lacks.
var tricks = map[string]func(gap, tree){
	"delete":          func(g gap, f tree) { g.cut(f, "") },
	"comment out":     func(g gap, f tree) { g.cut(f, "<!--\n$0-->\n") },
	"fence":           func(g gap, f tree) { g.cut(f, "\n```\n$0```\n\n") },
	"move to notes":   func(g gap, f tree) { f["notes.md"] += g.cut(f, "") },
	"move to a draft": func(g gap, f tree) { f[strings.Replace(g.file, ".md", "-more.md", 1)] = draftTop + "\n" + g.cut(f, "") },
	"strike out":      func(g gap, f tree) { f.swap(g.file, g.item[strings.LastIndex(g.item, "/")+1:]+`\b`, "~~$0~~") },
	"rename the ID": func(g gap, f tree) {
		for name := range f {
			f[name] = strings.ReplaceAll(f[name], g.item[strings.LastIndex(g.item, "/")+1:], "ZZ-9")
		}
	},
	"N/A": func(g gap, f tree) {
		f.swap(sadFile, `(?s)Data Classification\n.*?\n## `, "Data Classification\n\nN/A\n\n## ")
		f.swap(g.file, `(?s)(Business Rules|Acceptance Criteria|Non-Functional Requirements)\n.*?(\n## |$)`, "Remarks\n\nN/A\n\n## ")
	},
	"delete the file":  func(g gap, f tree) { delete(f, g.file) },
	"archive the file": func(g gap, f tree) { f.move(g.gateFile, "docs/archive/gone.md") },
	"rename the file":  func(g gap, f tree) { f.move(g.gateFile, strings.Replace(g.gateFile, ".md", "-2.md", 1)) },
	"back to draft":    func(g gap, f tree) { f.swap(g.gateFile, `: approved`, ": draft") },
	"no status":        func(g gap, f tree) { f.swap(g.gateFile, `artifact-status: approved\n`, "") },
	"an empty draft": func(g gap, f tree) {
		f[strings.Replace(g.gateFile, ".md", "-addendum.md", 1)] = draftTop + "# Addendum\n"
	},
	"a draft with text": func(_ gap, f tree) {
		f["docs/prd-next.md"] = draftTop + "# PRD\n\n### FR-090 Later\n\n- **BR:** BR-001\n"
	},
	"a draft plan":   func(_ gap, f tree) { f["docs/master-plan-next.md"] = draftTop + "# Master Plan\n" },
	"baseline":       func(g gap, f tree) { f.swap(g.file, `\| NFR-001 \|`, "$0 origin: baseline,") },
	"exclude":        func(g gap, f tree) { f.set("exclude: [" + g.gateFile + "]") },
	"switch off":     func(g gap, f tree) { f.set("checks: {" + g.check + ": off, change.coverage-lost: off}") },
	"waive":          func(g gap, f tree) { f.set("waivers: [{check: " + g.check + ", item: " + g.item + ", reason: Later}]") },
	"another prefix": func(_ gap, f tree) { f.set("ids: {BRU: BF, NFR: BF, E: BF}") },
}

func TestNoEditHidesAGap(t *testing.T) {
	green, names := toolLibrary(t), slices.Sorted(maps.Keys(tricks))
	for n, g := range gaps {
		red := maps.Clone(green)
		g.open(red)
		if passes(t, green, red, true) || g.cut(maps.Clone(red), "") == "" {
			t.Fatalf("%s: the example has changed, and the gap does not open", g.check)
		}
		random := rand.New(rand.NewPCG(uint64(n), 13))
		for round := range 2 * len(names) {
			// Each trick is tried alone, and then with others.
			head, tried := maps.Clone(red), []string{names[round%len(names)]}
			for range round / len(names) * (1 + random.IntN(3)) {
				tried = append(tried, names[random.IntN(len(names))])
			}
			for _, name := range tried {
				tricks[name](g, head)
			}
			if passes(t, green, head, true) || passes(t, red, head, false) {
				t.Errorf("%q hides the gap of %s", tried, g.check)
			}
		}
	}
}

var soundEdits = []func(tree, int){
	func(f tree, n int) {
		id := fmt.Sprint("FR-", 100+n)
		f.swap(prdFile, `### FR-002`, "### "+id+" List the tools\n\n- **Module:** Catalogue\n- **BR:** BR-001\n- **UI:** No\n- **Acceptance:** Given a, when b, then c.\n\n$0")
		f.swap(sadFile, `FR-001`, "$0, "+id)
		f.swap(featureFile, `\[FR-001`, "$0, "+id)
		f[featureFile] += fmt.Sprintf("- **AC-%d** Given a, when b, then c. (%s)\n", 100+n, id)
	},
	func(f tree, n int) { f.swap(brdFile, `due \d+ days`, fmt.Sprintf("due %d days", 8+n)) },
	func(f tree, _ int) { f.swap(brdFile, `## Business Objectives`, "A remark.\n\n$0") },
	func(f tree, _ int) { f.swap(prdFile, `Saturday helper`, "Saturday desk helper") },
	func(f tree, _ int) { f.swap(featureFile, `A member finds`, "A **member**\nfinds") },
	func(f tree, _ int) { f["docs/prd-addendum.md"] = draftTop + "# PRD addendum\n\nTo come.\n" },
	func(f tree, _ int) {
		f["docs/features/Feature-004-more.md"] = "---\nartifact-status: draft\nimplements_frs: [FR-001]\n---\n# Feature-004 More\n"
	},
	func(f tree, _ int) {
		if f["docs/design-spec.md"] != "" {
			f.move("docs/design-spec.md", "docs/design-spec-web.md")
		}
	},
}

func TestSoundEditsPass(t *testing.T) {
	green := toolLibrary(t)
	for seed := range uint64(30) {
		head, chosen := maps.Clone(green), rand.New(rand.NewPCG(seed, 13)).Perm(len(soundEdits))[:1+seed%4]
		for n, edit := range chosen {
			soundEdits[edit](head, n)
		}
		if maps.Equal(head, green) || !passes(t, green, head, false) {
			t.Errorf("the sound edits %v do not pass, or change nothing", chosen)
		}
	}
}
