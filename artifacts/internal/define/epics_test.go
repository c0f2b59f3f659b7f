package define_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts/project"
)

func TestWhatAnEpicOfAFreeFormProjectDefines(t *testing.T) {
	for _, c := range []struct{ name, path, text, want string }{
		{
			"its FRs, under a title with an ID", "srs.md",
			"# OBJ-1: Sell more\n## Epic 1: Tickets\n- FR-1: Sell a ticket at the pier\n## Others\n- FR-2: Show the weather\n",
			"Epic 1, FR-1, FR-2",
		},
		{
			"no other epic that it names", "epics.md",
			"# Backlog\n## EPIC-1: Tickets\nThis must be done first:\n- EPIC-7: Payments by card\n## EPIC-2: Weather\n",
			"FR-9, EPIC-1, EPIC-2",
		},
	} {
		fsys := fstest.MapFS{"srs.md": {Data: []byte("# SRS\n- FR-9: Sell a ticket\n")}}
		fsys[c.path] = &fstest.MapFile{Data: []byte(c.text)}
		read, err := project.Load(fsys, project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, item := range read.Items {
			names = append(names, item.Name())
		}
		if got := strings.Join(names, ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
