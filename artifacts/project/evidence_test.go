package project_test

import (
	"fmt"
	"io/fs"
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

const threeCriteria = "## Acceptance Criteria\n- AC-1: One\n- AC-2: Two\n- AC-3: Three\n"

// TestEvidence runs testdata/evidence. A case is "=== name", what describeEvidence should give, and files in txtar form.
// Each has Feature-1 with three ACs. A file named *.cases stands for JUnit XML, and "name -> target" for a link.
func TestEvidence(t *testing.T) {
	names, err := filepath.Glob("testdata/evidence/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatal("no cases", err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r", ""), "\n=== ")[1:] {
			title, rest, _ := strings.Cut(text, "\n")
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txt")+"/"+title, func(t *testing.T) {
				archive := txtar.Parse([]byte(rest))
				read, err := project.Load(evidenceFiles(archive), project.Options{Evidence: true})
				if err != nil {
					t.Fatal(err)
				}
				got, want := strings.Join(describeEvidence(read.Evidence), "\n"), strings.TrimSpace(string(archive.Comment))
				if got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func evidenceFiles(archive *txtar.Archive) fstest.MapFS {
	files := fstest.MapFS{"Feature-1.md": {Data: []byte(threeCriteria)}}
	for _, file := range archive.Files {
		link, target, isLink := strings.Cut(file.Name, " -> ")
		stem, isShorthand := strings.CutSuffix(file.Name, ".cases")
		switch {
		case isLink:
			files[link] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		case isShorthand:
			files[stem+".xml"] = &fstest.MapFile{Data: junitOf(string(file.Data))}
		default:
			files[file.Name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return files
}

// junitOf writes lines of "class | name", with " | failure" or " | skipped" after those that did not pass. A blank line
// starts another suite.
func junitOf(cases string) []byte {
	xml := "<testsuites><testsuite>"
	for line := range strings.SplitSeq(strings.TrimRight(cases, "\n"), "\n") {
		if line == "" {
			xml += "</testsuite><testsuite>\n"
			continue
		}
		fields := append(strings.Split(strings.ReplaceAll(line, `"`, "&quot;"), " | "), "system-out")
		xml += fmt.Sprintf("<testcase classname=\"%s\" name=\"%s\"><%s/></testcase>\n", fields[0], fields[1], fields[2])
	}
	return []byte(xml + "</testsuite></testsuites>")
}

func describeEvidence(found *artifacts.Evidence) (lines []string) {
	for _, test := range found.Tests {
		cited := slices.Concat(test.Undefined, test.Ambiguous)
		for n := range cited {
			cited[n] = "!" + cited[n]
		}
		for _, item := range test.Verifies {
			cited = append(cited, strings.TrimPrefix(item.Name(), "Feature-1/"))
		}
		line := fmt.Sprintf("%s: %s %s", test.Name, strings.Join(cited, " "), test.Outcome)
		if test.Doubt != "" {
			line += "?"
		}
		lines = append(lines, line)
	}
	for _, test := range found.UntracedFailures {
		lines = append(lines, "untraced failure "+test.Name)
	}
	add := func(label string, problems ...artifacts.Problem) {
		for _, problem := range problems {
			lines = append(lines, label+" "+problem.At.String())
		}
	}
	add("fault", found.Faults...)
	add("unread results", found.UnreadResults...)
	add("unread scan", found.UnreadScans...)
	if found.Failure != nil {
		add("refused", *found.Failure)
	}
	for _, file := range found.OtherFiles {
		lines = append(lines, "other "+file)
	}
	for _, scan := range found.Scans {
		for _, finding := range scan.Findings {
			line := finding.Rule + " " + finding.Risk.String()
			if finding.Doubt != "" {
				line += "?"
			}
			lines = append(lines, line)
		}
		add("doubt", scan.Doubts...)
		if scan.Failure != nil {
			add("failed scan", *scan.Failure)
		}
	}
	return lines
}
