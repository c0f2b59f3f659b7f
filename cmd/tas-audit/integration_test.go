package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// These serve the tests of the Action, the MCP server and the release archives.

const checkoutFolder = "../.."

func mustDo(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func mustLack(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func textOf(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	mustDo(t, err)
	return string(data)
}

func putFile(t *testing.T, dir, name, text string) {
	t.Helper()
	name = filepath.Join(dir, name)
	mustDo(t, os.MkdirAll(filepath.Dir(name), 0o755))
	mustDo(t, os.WriteFile(name, []byte(text), 0o644))
}

func editPRD(t *testing.T, dir, old, replacement string) {
	t.Helper()
	const name = "docs/prd.md"
	text := textOf(t, dir, name)
	mustHold(t, text, old)
	putFile(t, dir, name, strings.Replace(text, old, replacement, 1))
}

// exampleCopy puts the example project, which passes every gate, in dir.
func exampleCopy(t *testing.T, dir string) string {
	t.Helper()
	mustDo(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkoutFolder, "examples/tool-library"))))
	return dir
}

// outputOf runs a program with some more variables, and gives both its streams and its exit code.
func outputOf(t *testing.T, dir string, env []string, program string, args ...string) (string, int) {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	command.Env = append(command.Environ(), env...)
	out, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		mustDo(t, err)
	}
	return string(out), command.ProcessState.ExitCode()
}

func mustRun(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	out, code := outputOf(t, dir, env, program, args...)
	if code != 0 {
		t.Fatalf("%s %v ends with %d:\n%s", program, args, code, out)
	}
	return strings.TrimSpace(out)
}

func needBash(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the script needs bash and Unix paths")
	}
}
