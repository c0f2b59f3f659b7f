package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tas-audit": main})
}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"exits": exits, "cat": concatenate, "copytree": copyTree, "conforms": conformsToSchema, "quotedin": quotedIn,
	"fresh": freshExample, "replace": replaceOnce, "drop": dropLine, "append": appendText, "repeat": repeatText, "commit": commitAll,
	"audit": auditAsJSON, "finds": expectFinding, "holds": expectPass, "skips": expectSkip, "gate": expectGate,
}

// TestScripts runs testdata/script/*/*.txtar. $EXAMPLES is the examples folder, $DOCS that of the manual, and
// $README the README.
func TestScripts(t *testing.T) {
	folders, err := filepath.Glob("testdata/script/*")
	if err != nil {
		t.Fatal(err)
	}
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir:  folder,
				Cmds: scriptCommands,
				// The cases of a gate's script are independent, so one run can show every one that fails.
				ContinueOnError: filepath.Base(folder) == "gates",
				Setup: func(env *testscript.Env) error {
					env.Setenv("EXAMPLES", examples)
					env.Setenv("DOCS", filepath.Join(examples, "..", "docs"))
					env.Setenv("README", filepath.Join(examples, "..", "README.md"))
					keepLedger(env)
					return nil
				},
			})
		})
	}
}

// exits is "exits CODE ARGS...": run tas-audit and demand that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("tas-audit", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// copyTree is "copytree FROM TO".
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// quotedIn is "quotedin FILE": a text block of that Markdown file must be the last output, whole.
func quotedIn(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 1, 1)
	output := ts.ReadFile("stdout")
	if !strings.Contains(ts.ReadFile(args[0]), "```text\n"+output+"```\n") {
		ts.Fatalf("no text block of %s is this output:\n%s", args[0], output)
	}
}

// concatenate is "cat FILE...".
func concatenate(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		_, err := ts.Stdout().Write([]byte(ts.ReadFile(file)))
		ts.Check(err)
	}
}
