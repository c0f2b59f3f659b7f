package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type actionStep struct {
	Name, Run string
	Env       map[string]string
}

type actionInputs map[string]string

// actionRunner runs the scripts of action.yml as GitHub's runner does.
type actionRunner struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
	// temp holds the program that the Action built.
	temp string
}

type actionEvent struct{ name, baseRef, mergeGroupBase string }

var pullRequestEvent = actionEvent{name: "pull_request", baseRef: "main"}

type actionOutcome struct {
	log, summary string
	code         int
}

func (r *actionRunner) step(t *testing.T, name, workspace string, event actionEvent, with actionInputs) actionOutcome {
	t.Helper()
	values := map[string]string{"${{ github.event.merge_group.base_sha }}": event.mergeGroupBase}
	for input, declared := range r.Inputs {
		value, given := with[input]
		if !given {
			value = declared.Default
		}
		values["${{ inputs."+input+" }}"] = value
	}
	checkout, err := filepath.Abs(checkoutFolder)
	mustDo(t, err)
	files := t.TempDir()
	putFile(t, files, "summary", "")
	env := []string{"GITHUB_ACTION_PATH=" + checkout, "RUNNER_TEMP=" + r.temp, "GITHUB_STEP_SUMMARY=" + filepath.Join(files, "summary"),
		"GITHUB_EVENT_NAME=" + event.name, "GITHUB_BASE_REF=" + event.baseRef}
	for _, step := range r.Runs.Steps {
		if step.Name != name {
			continue
		}
		mustLack(t, step.Run, "${{")
		for variable, value := range step.Env {
			if evaluated, known := values[value]; known {
				value = evaluated
			} else {
				mustLack(t, value, "${{")
			}
			env = append(env, variable+"="+value)
		}
		putFile(t, files, "script", step.Run)
	}
	log, code := outputOf(t, workspace, env, "bash", "--noprofile", "--norc", "-eo", "pipefail", filepath.Join(files, "script"))
	return actionOutcome{log, textOf(t, files, "summary"), code}
}

func (r *actionRunner) audit(t *testing.T, workspace string, event actionEvent, with actionInputs, code int, parts ...string) actionOutcome {
	t.Helper()
	outcome := r.step(t, "Audit", workspace, event, with)
	if outcome.code != code {
		t.Errorf("with %q the step ends with %d, want %d:\n%s", with, outcome.code, code, outcome.log)
	}
	mustHold(t, outcome.log, parts...)
	return outcome
}

func gitIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return mustRun(t, dir, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}, "git",
		append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
}

// proposal clones a repository whose project lies in app/, and checks out the merge of a branch that made one edit to the PRD.
// After the branch began, main got a finding of its own, about FR-007.
func proposal(t *testing.T, old, replacement string, cloneFlags ...string) (workspace, mainCommit string) {
	t.Helper()
	origin, workspace := t.TempDir(), t.TempDir()
	app := exampleCopy(t, filepath.Join(origin, "app"))
	gitIn(t, origin, "init", "-b", "main")
	gitIn(t, origin, "add", ".")
	gitIn(t, origin, "commit", "-m", "start")
	gitIn(t, origin, "checkout", "-b", "topic")
	editPRD(t, app, old, replacement)
	gitIn(t, origin, "commit", "-am", "propose")
	gitIn(t, origin, "checkout", "main")
	editPRD(t, app, "**BR:** BR-004\n- **UI:** No", "**BR:** BR-040\n- **UI:** No")
	gitIn(t, origin, "commit", "-am", "break")
	gitIn(t, origin, "checkout", "-b", "merge")
	gitIn(t, origin, "merge", "--no-edit", "topic")
	gitIn(t, workspace, append(append([]string{"clone", "--no-local"}, cloneFlags...), origin, ".")...)
	gitIn(t, workspace, "checkout", "--detach")
	return workspace, gitIn(t, origin, "rev-parse", "main")
}

func harmlessProposal(t *testing.T, cloneFlags ...string) (workspace, mainCommit string) {
	t.Helper()
	return proposal(t, "Nothing is imported", "No data is imported", cloneFlags...)
}

func breakingProposal(t *testing.T) (workspace, mainCommit string) {
	t.Helper()
	return proposal(t, "**BR:** BR-001", "**BR:** BR-010")
}

func onlyNewWith(more actionInputs) actionInputs {
	with := actionInputs{"path": "app", "only-new": "true"}
	maps.Copy(with, more)
	return with
}

func TestAction(t *testing.T) {
	needBash(t)
	t.Parallel()
	runner := &actionRunner{temp: t.TempDir()}
	mustDo(t, yaml.Unmarshal([]byte(textOf(t, checkoutFolder, "action.yml")), runner))
	if built := runner.step(t, "Build tas-audit", t.TempDir(), pullRequestEvent, nil); built.code != 0 {
		t.Fatal(built.log)
	}
	t.Run("a new finding blocks", runner.testNewFinding)
	t.Run("an old finding only warns", runner.testOldFinding)
	t.Run("each project beneath a folder is audited", runner.testRecursive)
	t.Run("a withdrawn approval can block", runner.testWithdrawnApproval)
	t.Run("a shallow clone gets its command", runner.testShallowClone)
	t.Run("evidence and settings are passed on", runner.testOtherInputs)
	t.Run("inputs stay data", runner.testHostileInputs)
}

func (r *actionRunner) testNewFinding(t *testing.T) {
	workspace, mainCommit := breakingProposal(t)
	for _, event := range []actionEvent{pullRequestEvent, {name: "merge_group", mergeGroupBase: mainCommit}} {
		outcome := r.audit(t, workspace, event, onlyNewWith(actionInputs{"sarif-file": "out dir/audit.sarif"}), exitBlocked,
			"::error file=app/docs/prd.md,line=", "::warning file=app/docs/prd.md,line=")
		mustHold(t, outcome.summary, "# Coverage audit", "FAIL", "BR-010")
		mustHold(t, textOf(t, workspace, "out dir/audit.sarif"), `"2.1.0"`, "app/docs/prd.md", "BR-010")
	}
}

func (r *actionRunner) testOldFinding(t *testing.T) {
	workspace, mainCommit := harmlessProposal(t)
	push := actionEvent{name: "push"}
	mustLack(t, r.audit(t, workspace, pullRequestEvent, onlyNewWith(nil), exitClear, "::warning file=", "BR-040").log, "::error")
	r.audit(t, workspace, actionEvent{name: "merge_group", mergeGroupBase: mainCommit}, onlyNewWith(nil), exitClear)
	r.audit(t, workspace, push, onlyNewWith(actionInputs{"base": "HEAD^"}), exitClear)
	r.audit(t, workspace, push, onlyNewWith(actionInputs{"fail-on": "change.*"}), exitBlocked, "no base to compare with")
	r.audit(t, workspace, pullRequestEvent, actionInputs{"path": "app"}, exitBlocked, "BR-040")
}

func (r *actionRunner) testRecursive(t *testing.T) {
	workspace, _ := breakingProposal(t)
	outcome := r.audit(t, workspace, pullRequestEvent, actionInputs{"recursive": "true", "only-new": "true"}, exitBlocked,
		"::error file=app/docs/prd.md,line=", "::warning file=app/docs/prd.md,line=")
	mustHold(t, outcome.summary, "app/ PRD", "BR-010")
}

func (r *actionRunner) testWithdrawnApproval(t *testing.T) {
	workspace, _ := proposal(t, "artifact-status: approved", "artifact-status: draft")
	r.audit(t, workspace, pullRequestEvent, onlyNewWith(nil), exitClear, "::notice file=app/docs/prd.md,line=2,")
	r.audit(t, workspace, pullRequestEvent, onlyNewWith(actionInputs{"fail-on": "change.approval-withdrawn"}), exitBlocked, "::error file=app/docs/prd.md,line=2,")
	r.audit(t, workspace, pullRequestEvent, onlyNewWith(actionInputs{"approve": "true"}), exitBlocked, "BR-040")
}

func (r *actionRunner) testShallowClone(t *testing.T) {
	workspace, _ := harmlessProposal(t, "--depth=1")
	putFile(t, workspace, "audit.sarif", "from an earlier run")
	outcome := r.audit(t, workspace, pullRequestEvent, onlyNewWith(actionInputs{"sarif-file": "audit.sarif"}), exitCannotAudit, "::error title=", "fetch-depth: 0")
	mustHold(t, outcome.summary, "could not audit", "git fetch --unshallow")
	mustLack(t, gitIn(t, workspace, "status", "--short"), "audit.sarif")
	_, advice, _ := strings.Cut(outcome.log, "`git ")
	advice, _, _ = strings.Cut(advice, "`")
	gitIn(t, workspace, strings.Fields(advice)...)
	r.audit(t, workspace, pullRequestEvent, onlyNewWith(nil), exitClear)
}

func (r *actionRunner) testOtherInputs(t *testing.T) {
	workspace, push := exampleCopy(t, t.TempDir()), actionEvent{name: "push"}
	mustDo(t, os.Rename(filepath.Join(workspace, "reports"), filepath.Join(workspace, "build output")))
	r.audit(t, workspace, push, actionInputs{"gate": "Release"}, exitBlocked)
	r.audit(t, workspace, push, actionInputs{"gate": "Testing\n\n Release \n", "results": "build output/*.{xml,trx}\n", "scan": "build output/*.sarif"},
		exitClear, "Testing — PASS", "Release — PASS")
	r.audit(t, workspace, push, actionInputs{"gate": "coding", "feature": "Feature-009"}, exitCannotAudit, `no Feature "Feature-009"`)
	putFile(t, workspace, "strict.yaml", "audit:\n  exclude: [docs/sad.md]\n")
	outcome := r.audit(t, workspace, push, actionInputs{"gate": "SAD", "config": "strict.yaml"}, exitCannotAudit, "SAD — ERROR", "::error ")
	mustHold(t, outcome.summary, "ERROR")
}

func (r *actionRunner) testHostileInputs(t *testing.T) {
	workspace, _ := breakingProposal(t)
	hostile := []string{"$(touch ran)", "`touch ran`", `"; touch ran; "`, "'; touch ran; '", "a[$(touch ran)]", "x\n::notice::forged", "##[notice]forged", "--help", "--version"}
	for input := range r.Inputs {
		for _, text := range hostile {
			outcome := r.step(t, "Audit", workspace, pullRequestEvent, onlyNewWith(actionInputs{input: text}))
			if _, err := os.Stat(filepath.Join(workspace, "ran")); err == nil || outcome.code == exitClear {
				t.Fatalf("%s: %q was obeyed:\n%s", input, text, outcome.log)
			}
			mustLack(t, "\n"+outcome.log, "\n::notice::forged", "##[")
		}
	}
	r.audit(t, workspace, actionEvent{name: "pull_request", baseRef: "$(touch${IFS}ran)%0A"}, onlyNewWith(nil), exitCannotAudit, "origin/$(touch${IFS}ran)%250A")
	// A folder is never taken for a command.
	r.audit(t, workspace, pullRequestEvent, actionInputs{"path": "explain"}, exitCannotAudit)
}

func TestGitLabJob(t *testing.T) {
	needBash(t)
	t.Parallel()
	var jobs map[string]struct{ Script []string }
	mustDo(t, yaml.Unmarshal([]byte(textOf(t, checkoutFolder, "examples/ci/gitlab.yml")), &jobs))
	source := "merge_request_event"
	check := func(workspace, target, diffBase string, want int, part string) {
		t.Helper()
		app := filepath.Join(workspace, "app")
		log, code := outputOf(t, app, []string{"CI_PIPELINE_SOURCE=" + source, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=" + target, "CI_MERGE_REQUEST_DIFF_BASE_SHA=" + diffBase},
			"bash", "-eo", "pipefail", "-c", strings.Join(jobs["coverage-audit"].Script, "\n"))
		if code != want {
			t.Errorf("the job ends with %d, want %d:\n%s", code, want, log)
		}
		mustHold(t, log, part)
		mustHold(t, textOf(t, app, "gl-code-quality.json"), part, "check_name")
	}
	workspace, mainCommit := harmlessProposal(t)
	check(workspace, mainCommit, mainCommit+"^", exitClear, "BR-040")
	workspace, mainCommit = breakingProposal(t)
	check(workspace, "", mainCommit, exitBlocked, "BR-010")
	// On the target branch there is no base, and the widget needs every finding.
	source = "push"
	check(workspace, "", "", exitBlocked, "BR-040")
}

func TestGitLabExampleKeepsOnePipelineThatTheAuditCanFail(t *testing.T) {
	var file map[string]struct {
		Rules []struct {
			If, When     string
			AllowFailure bool `yaml:"allow_failure"`
		}
	}
	mustDo(t, yaml.Unmarshal([]byte(textOf(t, checkoutFolder, "examples/ci/gitlab.yml")), &file))
	workflow, job := file["workflow"].Rules, file["coverage-audit"].Rules
	mustHold(t, workflow[0].If, "merge_request_event")
	mustHold(t, job[1].If, "$CI_DEFAULT_BRANCH")
	if job[0] != workflow[0] || job[0].AllowFailure || !job[1].AllowFailure || workflow[len(workflow)-1].When != "always" {
		t.Errorf("the workflow has the rules %+v, and the job %+v", workflow, job)
	}
}

func TestActionCanFetchANewerGo(t *testing.T) {
	var runner actionRunner
	mustDo(t, yaml.Unmarshal([]byte(textOf(t, checkoutFolder, "action.yml")), &runner))
	for _, step := range runner.Runs.Steps {
		if strings.Contains(step.Run, "go build") && step.Env["GOTOOLCHAIN"] != "auto" {
			t.Errorf("the step %q keeps the job's GOTOOLCHAIN", step.Name)
		}
	}
}
