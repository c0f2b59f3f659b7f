package gates_test

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// runnerFixture is a tiny project, and what a real runner wrote about it. A plain, a parameterised and a nested test cite
// AC-1, AC-2 and AC-3, and untraced tests elsewhere share their names.
//
// The archive opens with a line for each mode of running it: "mode: status AC-1 AC-2 AC-3", where the status is that of
// release.tests-green. A line for "mode/file" is about one report only.
type runnerFixture struct {
	name, path    string
	comment       []byte
	modes         []string
	want          map[string]string
	sources, runs []txtar.File
}

const runsFolder = "runs/"

func runnerFixtures(t *testing.T) (all []runnerFixture) {
	paths, err := filepath.Glob("testdata/runners/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no fixtures", err)
	}
	for _, file := range paths {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		runner := runnerFixture{name: strings.TrimSuffix(filepath.Base(file), ".txtar"), path: file, comment: archive.Comment, want: map[string]string{}}
		_, table, _ := strings.Cut(strings.ReplaceAll(string(archive.Comment), "\r", ""), "\n\n")
		for line := range strings.Lines(table) {
			mode, want, _ := strings.Cut(strings.TrimSpace(line), ": ")
			runner.want[mode] = want
			if !strings.Contains(mode, "/") {
				runner.modes = append(runner.modes, mode)
			}
		}
		for _, file := range archive.Files {
			if strings.HasPrefix(file.Name, runsFolder) {
				runner.runs = append(runner.runs, file)
			} else {
				runner.sources = append(runner.sources, file)
			}
		}
		all = append(all, runner)
	}
	return all
}

const kilnFeature = `---
id: Feature-001
status: Done
---
# Fire the kiln
## Acceptance Criteria
- AC-1: Given a cold kiln, when it starts, then it heats.
- AC-2: Given a hot kiln, when an hour passes, then it is still hot.
- AC-3: Given a hot kiln, when the door is pulled, then it stays shut.
`

func TestRealRunners(t *testing.T) {
	for _, runner := range runnerFixtures(t) {
		unrecorded := slices.Clone(runner.modes)
		for _, report := range runner.runs {
			run := strings.TrimPrefix(report.Name, runsFolder)
			unrecorded = slices.DeleteFunc(unrecorded, func(mode string) bool { return mode == path.Dir(run) })
			want, isSpecial := runner.want[run]
			if !isSpecial {
				want = runner.want[path.Dir(run)]
			}
			t.Run(runner.name+"/"+run, func(t *testing.T) {
				files := fstest.MapFS{"Feature-001.md": {Data: []byte(kilnFeature)}, "reports/" + path.Base(run): {Data: report.Data}}
				for _, source := range runner.sources {
					files[source.Name] = &fstest.MapFile{Data: source.Data}
				}
				got, check := releaseVerdict(t, files)
				if got != want {
					t.Errorf("got %s, want %s: %+v", got, want, check.Findings)
				}
			})
		}
		if len(unrecorded) > 0 {
			t.Errorf("%s has no report for %v", runner.name, unrecorded)
		}
	}
}

// releaseVerdict gives the status of release.tests-green, and then the outcome of each traced test.
func releaseVerdict(t *testing.T, files fstest.MapFS) (string, gates.CheckResult) {
	read, err := project.Load(files, project.Options{Evidence: true})
	if err != nil {
		t.Fatal(err)
	}
	release := gates.All()[len(gates.All())-1]
	audit, err := gates.Run(read, gates.Options{Gates: []*gates.Gate{release}})
	if err != nil {
		t.Fatal(err)
	}
	checks := audit.Gates[0].Checks
	n := slices.IndexFunc(checks, func(check gates.CheckResult) bool { return check.ID == "release.tests-green" })
	if n < 0 {
		t.Fatal("the check did not run:", audit.Gates[0].Reason)
	}
	verdict := []string{string(checks[n].Status)}
	for _, test := range read.Evidence.Tests {
		switch {
		case test.Doubt != "":
			verdict = append(verdict, "unsure")
		case test.Outcome == artifacts.NoResult:
			verdict = append(verdict, "none")
		default:
			verdict = append(verdict, test.Outcome.String())
		}
	}
	return strings.Join(verdict, " "), checks[n]
}
