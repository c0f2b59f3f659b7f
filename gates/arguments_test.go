package gates_test

import (
	"slices"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/gates"
)

func TestOnlyNewWithNoBaseTakesEveryFindingAsNew(t *testing.T) {
	_, links := generateChain(1, "")
	files, _ := generateChain(1, links[0])
	read, err := project.Load(files, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	audit, err := gates.Run(read, gates.Options{OnlyNew: true, Approve: true})
	if err != nil || audit.Status() != gates.Fail {
		t.Errorf("the audit is %s (%v), want fail", audit.Status(), err)
	}
}

func TestAnAuditOfNothingIsAnError(t *testing.T) {
	onlyBRD := &artifacts.Project{Documents: []*artifacts.Document{{Path: "brd.md", Artifact: artifacts.BRD}}}
	noEvidence := &artifacts.Project{Documents: []*artifacts.Document{{Path: "f.md", Artifact: artifacts.FeatureSpec}}}
	for name, c := range map[string]struct {
		project *artifacts.Project
		options gates.Options
	}{
		"no project":                   {nil, gates.Options{}},
		"an empty project":             {&artifacts.Project{}, gates.Options{}},
		"an empty project and base":    {&artifacts.Project{}, gates.Options{Gates: gates.All(), Base: &artifacts.Project{}, OnlyNew: true}},
		"the nil gate":                 {onlyBRD, gates.Options{Gates: []*gates.Gate{nil}}},
		"a gate that is not ours":      {onlyBRD, gates.Options{Gates: []*gates.Gate{{}}}},
		"an unknown artifact":          {&artifacts.Project{Documents: []*artifacts.Document{{Artifact: 200}}}, gates.Options{}},
		"evidence that was not loaded": {noEvidence, gates.Options{Gates: []*gates.Gate{gates.Of(artifacts.TestDocument)}}},
	} {
		if audit, err := gates.Run(c.project, c.options); audit.Status() != gates.Error {
			t.Errorf("%s: the audit is %s (%v), want error", name, audit.Status(), err)
		}
	}
}

func TestOf(t *testing.T) {
	for artifact, want := range map[artifacts.Artifact]string{
		artifacts.BRD: "BRD", artifacts.PRD: "PRD", artifacts.DesignSpec: "UI/UX Design", artifacts.SAD: "SAD",
		artifacts.MasterPlan: "Feature Planning", artifacts.FeatureSpec: "Feature Planning",
		artifacts.TestDocument: "Testing", artifacts.ScanReport: "Testing",
		artifacts.Matrix: "", artifacts.NoArtifact: "", 200: "",
	} {
		gate := gates.Of(artifact)
		if gate.Title() != want || gate.NeedsEvidence() != (want == "Testing") || (len(gate.Checks()) == 0) != (want == "") {
			t.Errorf("artifact %d has the gate %q with %d checks, want %q", artifact, gate.Title(), len(gate.Checks()), want)
		}
	}
}

func TestAnUnreadableFileStopsTheGatesThatRelyOnIt(t *testing.T) {
	for _, c := range []struct {
		unreadable artifacts.Artifact
		uiStageOff bool
		want       []string
	}{
		{artifacts.BRD, false, []string{"brd", "prd", "ui", "sad", "plan", "coding", "testing", "release"}},
		{artifacts.PRD, false, []string{"prd", "ui", "sad", "plan", "coding", "testing", "release"}},
		{artifacts.DesignSpec, false, []string{"ui", "plan", "coding", "testing", "release"}},
		{artifacts.DesignSpec, true, nil},
		{artifacts.SAD, false, []string{"sad", "plan", "coding", "testing", "release"}},
		{artifacts.MasterPlan, false, []string{"plan", "testing"}},
		{artifacts.FeatureSpec, false, []string{"plan", "coding", "testing", "release"}},
		{artifacts.TestDocument, false, []string{"testing", "release"}},
		{artifacts.ScanReport, false, []string{"testing", "release"}},
		{artifacts.Matrix, false, []string{"prd", "ui", "sad", "plan", "coding", "testing", "release"}},
	} {
		read := &artifacts.Project{Settings: artifacts.Settings{UIStageOff: c.uiStageOff}, Evidence: &artifacts.Evidence{}}
		for artifact := artifacts.BRD; artifact <= artifacts.Matrix; artifact++ {
			document := &artifacts.Document{Path: artifact.Key() + ".md", Artifact: artifact}
			if artifact == c.unreadable {
				document.Failure = &artifacts.Problem{Observed: "it cannot be read"}
			}
			read.Documents = append(read.Documents, document)
		}
		audit, err := gates.Run(read, gates.Options{Gates: gates.All()})
		if err != nil {
			t.Fatal(err)
		}
		var stopped []string
		for _, gate := range audit.Gates {
			if gate.Status == gates.Error {
				stopped = append(stopped, gate.Gate)
			}
		}
		if !slices.Equal(stopped, c.want) {
			t.Errorf("an unreadable %s (UI stage off: %v) stops %v, want %v", c.unreadable, c.uiStageOff, stopped, c.want)
		}
	}
}
