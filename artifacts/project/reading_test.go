package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

// upstream is the BRD of each case that has a PRD and no BRD of its own.
const upstream = `# BRD
## Business Requirements
- BR-001: One
- BR-002: Two
- BR-003: Three
- BR-004: Four
- BR-006: Six
## Business Rules
- BRU-001: A rule
`

// signOfTAS is given to each case, but for those of the files that are named for kits.
const signOfTAS = ".tas/README"

func load(t testing.TB, files map[string]string, options project.Options) *artifacts.Project {
	t.Helper()
	read, err := project.Load(mapFS(files), options)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func mapFS(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// readingCase is a case of testdata/reading: "=== title", lines of "aspect: values", and files in txtar form.
// The line "needs: a-reading" makes it the fixture of that reading.
type readingCase struct {
	name         string
	files        map[string]string
	wants, needs []string
}

func readingCases(t *testing.T) (cases []readingCase) {
	names, err := filepath.Glob("testdata/reading/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range strings.Split("\n"+string(data), "\n=== ")[1:] {
			title, rest, _ := strings.Cut(text, "\n")
			group := strings.TrimSuffix(filepath.Base(name), ".txt")
			c := parseCase(group+"/"+title, txtar.Parse([]byte(rest)))
			if !strings.HasPrefix(group, "kit") {
				c.files[signOfTAS] = ""
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func parseCase(name string, archive *txtar.Archive) readingCase {
	c := readingCase{name: name, files: map[string]string{}}
	for _, file := range archive.Files {
		c.files[file.Name] = string(file.Data)
	}
	if c.files["prd.md"] != "" && c.files["brd.md"] == "" {
		c.files["given/brd.md"] = upstream
	}
	for line := range strings.SplitSeq(strings.TrimSpace(string(archive.Comment)), "\n") {
		if readings, found := strings.CutPrefix(line, "needs: "); found {
			c.needs = strings.Split(readings, ", ")
		} else {
			c.wants = append(c.wants, line)
		}
	}
	// Unless a case says otherwise, nothing is wrong with its files.
	if !strings.Contains(string(archive.Comment), "problems:") {
		c.wants = append(c.wants, "problems:")
	}
	return c
}

func (c readingCase) faults(t *testing.T) (faults []string) {
	read := load(t, c.files, project.Options{Evidence: true})
	for _, line := range c.wants {
		aspect, want, _ := strings.Cut(line, ":")
		if got := strings.Join(describe(t, read, aspect), ", "); got != strings.TrimSpace(want) {
			faults = append(faults, fmt.Sprintf("%s:\n got: %s\nwant: %s", aspect, got, strings.TrimSpace(want)))
		}
	}
	return faults
}

func TestReading(t *testing.T) {
	for _, c := range readingCases(t) {
		t.Run(c.name, func(t *testing.T) {
			for _, fault := range c.faults(t) {
				t.Error(fault)
			}
		})
	}
}

var traits = map[string]artifacts.Trait{
	"quantified": artifacts.Quantified, "criterion": artifacts.HasCriterion, "ui": artifacts.HasUI, "no ui": artifacts.NoUI, "pii": artifacts.HoldsPII,
	"human": artifacts.Human, "external": artifacts.External, "security": artifacts.Security, "infra": artifacts.Infrastructure,
	"baseline": artifacts.Baseline, "in flow": artifacts.InFlow, "access": artifacts.AccessRule, "indexed": artifacts.Indexed,
	"doubtful": artifacts.Doubtful,
}

func describe(t *testing.T, read *artifacts.Project, aspect string) (got []string) {
	for _, item := range read.Items {
		switch {
		case strings.HasPrefix(item.At.File, "given/"):
		case aspect == "items", aspect == item.Kind.String():
			got = append(got, fmt.Sprintf("%s@%d", item.Name(), item.At.Line))
		case aspect == "titles":
			got = append(got, item.Title)
		case aspect == "kinds":
			got = append(got, item.Name()+"="+item.KindName())
		case aspect == "parked" && item.Parked, item.Is(traits[aspect]):
			got = append(got, item.Name())
		}
	}
	if other, known := otherAspects[aspect]; known {
		return other(read)
	}
	if traits[aspect] == 0 && artifacts.KindNamed(aspect) == artifacts.NoKind && !slices.Contains([]string{"items", "titles", "kinds", "parked"}, aspect) {
		t.Fatalf("unknown aspect %q", aspect)
	}
	return got
}

func linksOf(read *artifacts.Project) (got []string) {
	for _, link := range read.Links {
		if link.From.Kind != artifacts.AC || link.To.Kind != artifacts.Feature {
			got = append(got, link.From.Name()+">"+link.To.Name())
		}
	}
	slices.Sort(got)
	return got
}

func eachDocument(describe func(*artifacts.Document) []string) func(*artifacts.Project) []string {
	return func(read *artifacts.Project) (got []string) {
		for _, document := range read.Documents {
			if !strings.HasPrefix(document.Path, "given/") {
				got = append(got, describe(document)...)
			}
		}
		return got
	}
}

var otherAspects = map[string]func(*artifacts.Project) []string{
	"links": linksOf,
	"inferred": func(read *artifacts.Project) (got []string) {
		for _, link := range read.Links {
			if link.Basis.Inferred() {
				got = append(got, link.From.Name()+">"+link.To.Name())
			}
		}
		for _, item := range read.Items {
			for _, fact := range item.Facts {
				if fact.Basis.Inferred() {
					got = append(got, item.Name()+" "+fact.Basis.Name())
				}
			}
		}
		return got
	},
	"files":  eachDocument(func(d *artifacts.Document) []string { return []string{d.Path + "=" + d.Artifact.Key()} }),
	"status": eachDocument(func(d *artifacts.Document) []string { return []string{d.Status.String()} }),
	"hints":  eachDocument(func(d *artifacts.Document) []string { return d.Hints }),
	"problems": eachDocument(func(d *artifacts.Document) (got []string) {
		if d.Failure != nil {
			got = append(got, fmt.Sprint("failure@", d.Failure.At.Line))
		}
		for _, problem := range d.Hidden {
			got = append(got, fmt.Sprint("hidden@", problem.At.Line))
		}
		for _, duplicate := range d.Duplicates {
			got = append(got, fmt.Sprint("duplicate@", duplicate.At.Line))
		}
		return got
	}),
	"context": eachDocument(func(d *artifacts.Document) (got []string) {
		for _, ref := range d.ContextRefs {
			if ref.Missing {
				got = append(got, "missing")
			} else if ref.Unread {
				got = append(got, "unread")
			} else if ref.LastLine > 0 {
				got = append(got, fmt.Sprintf("%d-%d", ref.Section.Line, ref.LastLine))
			}
		}
		return got
	}),
	"lenses": eachDocument(func(d *artifacts.Document) (got []string) {
		for _, answer := range d.Dispositions {
			got = append(got, fmt.Sprintf("%s=%s/%d/%t", answer.Lens.ID, [...]string{"covered", "blank", "n/a"}[answer.State], len(answer.Refs), answer.Detail != ""))
		}
		return got
	}),
	"signed": eachDocument(func(d *artifacts.Document) (got []string) {
		for _, version := range d.Versions {
			got = append(got, version.Name+"="+version.SignOff)
		}
		return got
	}),
	"undefined": func(read *artifacts.Project) (got []string) {
		for _, reference := range read.References {
			if reference.Why == artifacts.Undefined {
				got = append(got, reference.ID)
			}
		}
		return got
	},
	"scan": func(read *artifacts.Project) (got []string) {
		for _, scan := range read.Evidence.Scans {
			if scan.Failure != nil {
				got = append(got, "failed")
			}
			for _, finding := range scan.Findings {
				got = append(got, finding.Rule+"="+finding.Risk.String())
			}
		}
		return got
	},
	"tests": func(read *artifacts.Project) (got []string) {
		for _, test := range read.Evidence.Tests {
			text := test.Name
			for _, item := range test.Verifies {
				text += ">" + item.Name()
			}
			got = append(got, text+"="+test.Outcome.String())
		}
		return got
	},
}
