//go:build record

package gates_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestRecord runs the real runners again and stores what they write. "just record-runners" installs them first.
func TestRecord(t *testing.T) {
	for _, runner := range runnerFixtures(t) {
		t.Run(runner.name, func(t *testing.T) {
			archive := &txtar.Archive{Comment: runner.comment, Files: slices.Clone(runner.sources)}
			for _, mode := range runner.modes {
				archive.Files = append(archive.Files, record(t, runner, mode)...)
			}
			if err := os.WriteFile(runner.path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// record runs a fixture's record.sh with $MODE, and gives the files that it leaves in $OUT.
func record(t *testing.T, runner runnerFixture, mode string) (reports []txtar.File) {
	root := t.TempDir()
	out := filepath.Join(root, "out")
	err := cmp.Or(os.Mkdir(out, 0o700), txtar.Write(&txtar.Archive{Files: runner.sources}, root),
		os.Symlink(os.Getenv("NODE_MODULES"), filepath.Join(root, "node_modules")))
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("bash", "record.sh")
	command.Dir, command.Env = root, append(os.Environ(), "MODE="+mode, "OUT="+out, "NO_COLOR=1")
	log, exit := command.CombinedOutput() // Most modes are meant to fail.
	written, _ := filepath.Glob(filepath.Join(out, "*"))
	if len(written) == 0 {
		t.Fatalf("%s wrote nothing (%v):\n%s", mode, exit, log)
	}
	for _, file := range written {
		data, err := os.ReadFile(file)
		if err != nil || len(data) == 0 {
			t.Fatalf("%s: %s is empty (%v):\n%s", mode, file, err, log)
		}
		reports = append(reports, txtar.File{Name: runsFolder + mode + "/" + filepath.Base(file), Data: []byte(scrub(string(data), root))})
	}
	return reports
}

// noise is what differs between machines and runs: times, hosts, system properties, and stack frames.
var noise = regexp.MustCompile(strings.Join([]string{
	` (time|timestamp|hostname|date|duration-ms|started-at|finished-at|xmlns:xsi|xsi:\w+)="[^"]*"`,
	`"(Time|Elapsed)":[^,}]*,|,"Elapsed":[^,}]*`, `,\s*"duration": \d+|"duration": \d+,\s*`, `@[0-9a-f]{6,8}\b`,
	`(?m)^\s*<property name="(seed|env\.\w+|[a-zA-Z]+\.[^"]*|basedir|localRepository)" value="[^"]*"/?>(</property>)?\n`,
	`(?m)^\s*<(environment|culture-info) .*\n`, `(?m)^\s*<!-- duration_ms.*\n`,
	`(?m)^[ \t]*(at |❯ |\.\.\. \d+ more)(<anonymous>|<[0-9a-f]{32}>|[^<\n])*\n?`, `\\n +at (<anonymous>|[^"\\<\n])*`,
}, "|"))

func scrub(report, root string) string {
	report = strings.NewReplacer(root, "/project", os.Getenv("NODE_MODULES"), "/project/node_modules").Replace(report)
	return noise.ReplaceAllString(report, "")
}
