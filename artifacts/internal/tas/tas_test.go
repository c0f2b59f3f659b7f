package tas_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

// These tests are for what the cases of artifacts/project/testdata/reading have no line for.

func readBRD(t *testing.T, text string) *artifacts.Document {
	t.Helper()
	files := fstest.MapFS{".tas/README": {}, "brd.md": {Data: []byte("# BRD\n" + text)}}
	read, err := project.Load(files, project.Options{Inputs: true})
	if err != nil {
		t.Fatal(err)
	}
	return read.DocumentsOf(artifacts.BRD)[0]
}

func TestEdition(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want artifacts.Edition
	}{
		"a table of one row states the version": {
			"| Owner | Version | Date |\n|---|---|---|\n| Board | 1.2 | 2030-05-02 |\n", artifacts.Edition{Stated: "1.2"},
		},
		"a list of other things does not": {
			"| Tool | Version | Vendor |\n|---|---|---|\n| Till | 4.0 | Acme |\n| Gate | 2.1 | Acme |\n", artifacts.Edition{},
		},
		"nor does the field of an item": {
			"### BR-1 Sell tickets\n- Version: 3\n", artifacts.Edition{},
		},
		"a bullet with no word is no entry": {
			"## Changelog\n- 1.0: first issue\n- ...\n", artifacts.Edition{Logged: "1.0", Entries: 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := readBRD(t, c.text).Edition; got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestUnknownColumnOfChangelogMayHoldSignOff(t *testing.T) {
	for cell, want := range map[string]bool{
		"HB-7":                           true,
		"Approved by the harbour master": true,
		"BR-1":                           false,
		"Fares":                          false,
	} {
		document := readBRD(t, "- BR-1: Sell tickets\n## Changelog\n| Version | Pedigree |\n|---|---|\n| 1.0 | "+cell+" |\n")
		got := slices.ContainsFunc(document.Unread, func(place artifacts.Unread) bool { return place.InVersions })
		if got != want {
			t.Errorf("%q: got %t, want %t", cell, got, want)
		}
	}
}
