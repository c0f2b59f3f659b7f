package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates"
)

// findingLedger holds a script's last audit. A finding that no "finds" line claims fails the script, so each case also
// shows that no other check objects.
type findingLedger struct {
	gates     []gates.GateResult
	unclaimed []ledgerEntry
	// audits counts the script's audit lines, to say which one a surplus finding came from.
	audits  int
	surplus []string
}

// ledgerEntry is a finding as "CHECK ITEM FILE:LINE SEVERITY", and its words.
type ledgerEntry struct{ facts, words string }

type ledgerKey struct{}

func keepLedger(env *testscript.Env) {
	ledger := &findingLedger{}
	env.Values[ledgerKey{}] = ledger
	env.Defer(func() {
		if ledger.close(); len(ledger.surplus) > 0 {
			env.T().Fatal("findings that no line expects:\n" + strings.Join(ledger.surplus, "\n"))
		}
	})
}

func ledgerOf(ts *testscript.TestScript) *findingLedger {
	return ts.Value(ledgerKey{}).(*findingLedger)
}

func (l *findingLedger) close() {
	for _, entry := range l.unclaimed {
		// Any BRD with two rules gets this reminder.
		if !strings.HasPrefix(entry.facts, "brd.bru-consistent BRU ") || !strings.HasSuffix(entry.facts, " manual") {
			l.surplus = append(l.surplus, fmt.Sprintf("audit no. %d: %s (%s)", l.audits, entry.facts, entry.words))
		}
	}
	l.gates, l.unclaimed = nil, nil
}

// auditAsJSON is "audit GATE FLAGS...". It also demands what is true of every report.
func auditAsJSON(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 1, 20)
	ledger := ledgerOf(ts)
	ledger.close()
	ledger.audits++
	code, wantCode := exitClear, exitClear
	err := ts.Exec("tas-audit", append([]string{"--format", "json", "--gate"}, args...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	}
	var printed struct{ Gates []gates.GateResult }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &printed))
	ledger.gates = printed.Gates
	for _, gate := range printed.Gates {
		for _, check := range gate.Checks {
			if check.Status == gates.Pass && check.Examined == 0 || check.Status == gates.Skip && check.Reason == "" {
				ts.Fatalf("%s is %s, having examined nothing and with no reason", check.ID, check.Status)
			}
			for _, finding := range check.Findings {
				ledger.unclaimed = append(ledger.unclaimed, entryOf(ts, check.ID, finding))
				if finding.Severity == gates.Blocks {
					wantCode = exitBlocked
				}
			}
		}
	}
	if code != wantCode {
		ts.Fatalf("exit code %d, want %d", code, wantCode)
	}
}

func entryOf(ts *testscript.TestScript, check string, f gates.Finding) ledgerEntry {
	if slices.Contains([]string{f.Item, f.Observed, f.Fix, f.Owner, f.Fingerprint}, "") {
		ts.Fatalf("a finding of %s lacks its item, state, next step, owner or fingerprint: %+v", check, f)
	}
	place := "-"
	if f.File != "" {
		place = artifacts.Position{File: f.File, Line: f.Line}.String()
	}
	words := fmt.Sprintf("%s; fix: %s; owner: %s", f.Observed, f.Fix, f.Owner)
	for _, related := range f.Related {
		words += fmt.Sprintf("; related: %s:%d", related.File, related.Line)
	}
	if f.Waiver != "" {
		words += "; waiver: " + f.Waiver
	}
	if f.New != nil {
		words += "; new: " + strconv.FormatBool(*f.New)
	}
	return ledgerEntry{strings.Join([]string{check, f.Item, place, string(f.Severity)}, " "), words}
}

// expectFinding is "finds CHECK ITEM FILE:LINE SEVERITY [PATTERN]". The place is - where there is no file. The pattern
// is matched against "OBSERVED; fix: …; owner: …; related: FILE:LINE; waiver: …; new: …".
func expectFinding(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 4, 5)
	ledger, facts, pattern := ledgerOf(ts), strings.Join(args[:4], " "), optionalPattern(ts, args[4:])
	n := slices.IndexFunc(ledger.unclaimed, func(entry ledgerEntry) bool { return entry.facts == facts && pattern.MatchString(entry.words) })
	if n < 0 {
		ts.Fatalf("no such finding among %q", ledger.unclaimed)
	}
	ledger.unclaimed = slices.Delete(ledger.unclaimed, n, n+1)
}

func optionalPattern(ts *testscript.TestScript, args []string) *regexp.Regexp {
	pattern, err := regexp.Compile(strings.Join(args, ""))
	ts.Check(err)
	return pattern
}

func onlyGate(ts *testscript.TestScript) gates.GateResult {
	audited := ledgerOf(ts).gates
	if len(audited) != 1 {
		ts.Fatalf("the last audit has %d gates, want 1", len(audited))
	}
	return audited[0]
}

func checkWithStatus(ts *testscript.TestScript, id string, want gates.Status) gates.CheckResult {
	checks := onlyGate(ts).Checks
	n := slices.IndexFunc(checks, func(check gates.CheckResult) bool { return check.ID == id })
	if n < 0 {
		ts.Fatalf("%s did not run", id)
	} else if checks[n].Status != want {
		ts.Fatalf("%s is %s (%s), want %s", id, checks[n].Status, checks[n].Reason, want)
	}
	return checks[n]
}

// expectPass is "holds CHECK [EXAMINED]".
func expectPass(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 1, 2)
	if check := checkWithStatus(ts, args[0], gates.Pass); len(args) == 2 && strconv.Itoa(check.Examined) != args[1] {
		ts.Fatalf("%s examined %d, want %s", check.ID, check.Examined, args[1])
	}
}

// expectSkip is "skips CHECK [PATTERN]", with a pattern for the reason.
func expectSkip(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 1, 2)
	if check := checkWithStatus(ts, args[0], gates.Skip); !optionalPattern(ts, args[1:]).MatchString(check.Reason) {
		ts.Fatalf("%s is skipped because %q", check.ID, check.Reason)
	}
}

// expectGate is "gate STATUS [PATTERN]", with a pattern for "VERDICT; REASON; NOTES".
func expectGate(ts *testscript.TestScript, negated bool, args []string) {
	wantArguments(ts, negated, args, 1, 2)
	gate := onlyGate(ts)
	words := strings.Join(append([]string{gate.Verdict, gate.Reason}, gate.Notes...), "; ")
	if string(gate.Status) != args[0] || !optionalPattern(ts, args[1:]).MatchString(words) {
		ts.Fatalf("the gate is %s: %s", gate.Status, words)
	}
}
