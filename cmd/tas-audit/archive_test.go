package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// distRecipe gives the script of the justfile's dist recipe, so that the test does not need just.
func distRecipe(t *testing.T) string {
	t.Helper()
	_, recipe, _ := strings.Cut(textOf(t, checkoutFolder, "justfile"), "\ndist ")
	_, body, _ := strings.Cut(recipe, "\n")
	body, _, _ = strings.Cut(body, "\n\n")
	return strings.ReplaceAll(body, "{{{{", "{{")
}

func TestUnpackedArchiveAuditsAProject(t *testing.T) {
	if testing.Short() {
		t.Skip("a release build compiles every package afresh")
	}
	needBash(t)
	t.Parallel()
	out := t.TempDir()
	mustRun(t, checkoutFolder, []string{"VERSION=v1.2.3", "TARGETS=" + runtime.GOOS + "/" + runtime.GOARCH, "OUT=" + out}, "bash", "-c", distRecipe(t))

	name := "tas-audit_1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(textOf(t, out, name+".tar.gz"))), name)
	if got := textOf(t, out, "tas-audit_1.2.3_checksums.txt"); got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	mustRun(t, out, nil, "tar", "-xzf", name+".tar.gz")
	mustHold(t, textOf(t, out, name+"/THIRD-PARTY-LICENSES.txt"), "== github.com/yuin/goldmark\n")
	program := filepath.Join(out, name, "tas-audit")
	build, err := buildinfo.ReadFile(program)
	mustDo(t, err)
	mustHold(t, build.String(), "CGO_ENABLED=0", "-trimpath=true")

	project, bare := exampleCopy(t, t.TempDir()), []string{"PATH=", "HOME="}
	mustHold(t, mustRun(t, project, bare, program, "--version"), "tas-audit v1.2.3")
	mustHold(t, mustRun(t, project, bare, program, "--gate=all"), "Release — PASS")
	mustHold(t, mustRun(t, project, bare, program, "--format=html"), "<style", "<script")
	editPRD(t, project, "**BR:** BR-005", "**BR:** BR-050")
	if text, code := outputOf(t, project, bare, program); code != exitBlocked {
		t.Errorf("a broken link ends with %d:\n%s", code, text)
	}
}

func TestDistRefusesWhatIsNoVersion(t *testing.T) {
	needBash(t)
	for _, version := range []string{"", "latest", "1.2", "1.2.3 -X", "1.2.3/.."} {
		text, code := outputOf(t, t.TempDir(), []string{"VERSION=" + version}, "bash", "-c", distRecipe(t))
		if mustHold(t, text, "is no version"); code != 2 {
			t.Errorf("%q ends with %d", version, code)
		}
	}
}

// pre-commit builds the hook with go install ./..., which would install any other command too.
func TestTheHookInstallsOneCommand(t *testing.T) {
	t.Parallel()
	listed := mustRun(t, checkoutFolder, nil, "go", "list", "-find", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	if !strings.HasSuffix(listed, "/cmd/tas-audit") || strings.Contains(listed, "\n") {
		t.Errorf("the module's commands are:\n%s", listed)
	}
	mustHold(t, textOf(t, checkoutFolder, ".pre-commit-hooks.yaml"), "entry: tas-audit", "language: golang")
}
