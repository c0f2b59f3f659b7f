package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// exampleFiles are the variables that fresh sets.
var exampleFiles = map[string]string{
	"BRD": "docs/brd.md", "PRD": "docs/prd.md", "UI": "docs/design-spec.md", "SAD": "docs/sad.md", "PLAN": "docs/master-plan.md",
	"F1": "docs/features/Feature-001-find-and-reserve.md", "F2": "docs/features/Feature-002-borrow-and-return.md",
	"F3": "docs/features/Feature-003-my-loans.md", "TESTS": "docs/test-cases.md", "JUNIT": "reports/junit.xml",
	"SARIF": "reports/scan.sarif", "LENSES": ".tas/rules/common/business-completeness.md",
}

// unescaped lets one line of a script hold several lines of a document, or a terminal escape.
var unescaped = strings.NewReplacer(`\n`, "\n", `\e`, "\x1b").Replace

func wantArguments(ts *testscript.TestScript, negated bool, args []string, least, most int) {
	if negated || len(args) < least || len(args) > most {
		ts.Fatalf("this command takes %d to %d arguments, and no !", least, most)
	}
}

// freshExample is "fresh": start a case in a new copy of examples/tool-library.
func freshExample(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 0, 0)
	ledgerOf(ts).close()
	dir := filepath.Join(ts.Getenv("WORK"), "project")
	ts.Check(os.RemoveAll(dir))
	ts.Check(os.CopyFS(dir, os.DirFS(filepath.Join(ts.Getenv("EXAMPLES"), "tool-library"))))
	ts.Check(ts.Chdir(dir))
	for name, file := range exampleFiles {
		ts.Setenv(name, file)
	}
}

// splitAtOnly demands that the text stands once, so that a changed example cannot turn an edit into nothing.
func splitAtOnly(ts *testscript.TestScript, file, text string) (before, after string) {
	parts := strings.Split(ts.ReadFile(file), unescaped(text))
	if len(parts) != 2 {
		ts.Fatalf("%q stands %d times in %s, want once", text, len(parts)-1, file)
	}
	return parts[0], parts[1]
}

func writeScriptFile(ts *testscript.TestScript, file, text string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(file)), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o666))
}

// replaceOnce is "replace FILE OLD NEW".
func replaceOnce(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 3, 3)
	before, after := splitAtOnly(ts, args[0], args[1])
	writeScriptFile(ts, args[0], before+unescaped(args[2])+after)
}

// dropLine is "drop FILE TEXT...": remove the line that holds each text.
func dropLine(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 2, 20)
	for _, text := range args[1:] {
		before, after := splitAtOnly(ts, args[0], text)
		_, after, _ = strings.Cut(after, "\n")
		writeScriptFile(ts, args[0], before[:strings.LastIndexByte(before, '\n')+1]+after)
	}
}

// appendText is "append FILE TEXT": add lines to a file, which may be new.
func appendText(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 2, 2)
	old, err := os.ReadFile(ts.MkAbs(args[0]))
	if !os.IsNotExist(err) {
		ts.Check(err)
	}
	writeScriptFile(ts, args[0], string(old)+unescaped(args[1])+"\n")
}

// repeatText is "repeat COUNT FILE TEXT": append the text that often, with {n} counting from 1.
func repeatText(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 3, 3)
	count, err := strconv.Atoi(args[0])
	ts.Check(err)
	for n := range count {
		appendText(ts, false, []string{args[1], strings.ReplaceAll(args[2], "{n}", strconv.Itoa(n+1))})
	}
}

// commitAll is "commit": make the current folder, as it stands, the HEAD of a repository.
func commitAll(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 0, 0)
	ts.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main"))
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "maintenance.auto=false", "commit", "--quiet", "--message=base"))
}
