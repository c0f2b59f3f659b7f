package project_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

// These aspects of TestReading are for the kits. They leave the folder "a" out of IDs.
func init() {
	maps.Copy(otherAspects, map[string]func(*artifacts.Project) []string{
		"kit": func(read *artifacts.Project) []string { return []string{read.Schema.Kit()} },
		"ids": idsOf, "cites": citationsOf, "findings": findingsOf,
	})
}

func shortName(name string) string { return strings.TrimPrefix(name, "a/") }

// idsOf lists each ID with its line.
func idsOf(read *artifacts.Project) (got []string) {
	for _, item := range read.Items {
		if item.ID != "" {
			got = append(got, fmt.Sprintf("%s@%d", shortName(item.ID), item.At.Line))
		}
	}
	return got
}

// citationsOf lists what each item cites, but for its whole. A link in doubt ends in "?".
func citationsOf(read *artifacts.Project) (got []string) {
	for _, item := range read.Items {
		var cited []string
		for _, link := range read.Links {
			if link.From == item && link.Basis.Name() != "kit-part" {
				cited = append(cited, shortName(link.To.ID)+strings.Repeat("?", min(len(link.Basis.Doubt()), 1)))
			}
		}
		slices.Sort(cited)
		name := shortName(item.ID)
		if name == "" {
			name = fmt.Sprint("line ", item.At.Line)
		}
		if len(cited) > 0 {
			got = append(got, name+">"+strings.Join(cited, "+"))
		}
	}
	return got
}

// findingsOf lists all that the default gates find, each once.
func findingsOf(read *artifacts.Project) (got []string) {
	audit, err := gates.Run(read, gates.Options{})
	if err != nil {
		return []string{err.Error()}
	}
	for _, gate := range audit.Gates {
		if gate.Status == gates.Error {
			got = append(got, gate.Reason)
		}
		for _, check := range gate.Checks {
			for _, finding := range check.Findings {
				if text := fmt.Sprintf("%s %s %s", finding.Severity, check.ID, shortName(finding.Item)); !slices.Contains(got, text) {
					got = append(got, text)
				}
			}
		}
	}
	return got
}

func TestKitsReadFilesAsWindowsSavesThem(t *testing.T) {
	for _, c := range readingCases(t) {
		if !strings.HasPrefix(c.name, "kit") {
			continue
		}
		for name, text := range c.files {
			c.files[name] = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		for _, fault := range c.faults(t) {
			t.Errorf("%s: %s", c.name, fault)
		}
	}
}

// Lines of any kit's case, cut and shuffled into the files of another, make odd documents of familiar parts.
func TestKitsSurviveShuffledLines(t *testing.T) {
	cases := slices.DeleteFunc(readingCases(t), func(c readingCase) bool { return !strings.HasPrefix(c.name, "kit") })
	var lines []string
	for _, c := range cases {
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			lines = append(lines, strings.Split(c.files[name], "\n")...)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			for n := 0; n < 40 && strings.HasSuffix(name, ".md"); n++ {
				line := []rune(lines[random.IntN(len(lines))])
				c.files[name] += string(line[:min(len(line), random.IntN(80))]) + "\n"
			}
		}
		read := load(t, c.files, project.Options{})
		keys := map[string]bool{}
		for _, item := range read.Items {
			if keys[item.Key] {
				t.Errorf("%s: two items have the key %q", c.name, item.Key)
			}
			keys[item.Key] = true
		}
		if found := strings.Join(findingsOf(read), ", "); strings.Contains(found, "internal error") {
			t.Errorf("%s: %s", c.name, found)
		}
	}
}
