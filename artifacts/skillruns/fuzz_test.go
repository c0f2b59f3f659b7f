package skillruns

import (
	"os"
	"strings"
	"testing"
)

func FuzzReadRuns(f *testing.F) {
	for _, text := range []string{streamRun, sessionRun, codexRun, atifRun} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		runs, err := ReadRuns([]File{fileOf("a", text), fileOf("b", text)})
		if err != nil {
			wantProblem(t, err, "")
			return
		}
		files := 0
		for _, run := range runs {
			files += len(run.Files)
			for _, event := range run.Events {
				if event.At.Line < 1 || event.At.Line > strings.Count(text, "\n")+1 {
					t.Errorf("an event is at %s", event.At)
				}
			}
		}
		if files != 2 {
			t.Errorf("two files became %d", files)
		}
	})
}

func FuzzReadConstraints(f *testing.F) {
	frozen, err := os.ReadFile("testdata/constraints-v1.yaml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(frozen))
	f.Fuzz(func(t *testing.T, text string) {
		if constraints, err := ReadConstraints(fileOf("c", text)); err != nil {
			wantProblem(t, err, "")
		} else if len(constraints.List) == 0 {
			t.Error("no constraints and no error")
		}
	})
}

func FuzzReadLabels(f *testing.F) {
	f.Add("constraint,run,label\na,\"r\",kept\n")
	f.Fuzz(func(t *testing.T, text string) {
		if labels, err := ReadLabels(fileOf("l", text)); err != nil {
			wantProblem(t, err, "")
		} else if len(labels) == 0 {
			t.Error("no labels and no error")
		}
	})
}

func FuzzReadSkill(f *testing.F) {
	f.Add("---\nname: a\n---\nDo:\n- this\n\n> and\n> that\n```sh\nmake\n```\n")
	f.Fuzz(func(t *testing.T, text string) {
		skill, err := ReadSkill(skillFolder(text), "s")
		if err != nil {
			wantProblem(t, err, "")
			return
		}
		lines := strings.Split(skill.Text, "\n")
		for _, passage := range skill.Passages {
			if !strings.Contains(strings.Join(lines[passage.Line-1:], "\n"), strings.TrimSpace(passage.Text)) {
				t.Errorf("%q is not at line %d", passage.Text, passage.Line)
			}
		}
	})
}
