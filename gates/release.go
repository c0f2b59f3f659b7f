package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var release = Gate{
	id: "release", title: "Release", owner: qa,
	artifact: a.FeatureSpec, answersFor: a.TestDocument, needs: []a.Kind{a.FR, a.Feature}, leavesOut: a.NotStarted | a.InDevelopment, alwaysBlocks: true,
	reliesOn:               []a.Artifact{a.BRD, a.PRD, a.DesignSpec, a.SAD, a.FeatureSpec, a.TestDocument, a.ScanReport, a.Matrix},
	runsWithNoFeatureReady: true,
	cells: []cell{{
		rule: rules.TestsGreen(),
		Check: Check{ID: "release.tests-green", Section: Missing, Title: "every required test is green",
			Doc: "A test that traces to an AC, BRU or NFR must have passed; any failure wins over a pass, and a skip or no result is a violation. A pass in another shard or variant wins over a skip. A build failure, an interrupted run and a failed set-up or teardown are violations, and so is anything that the Testing gate finds untested. A Result field counts only for a manual test or when there is no result file, and is shown as self-reported. An untraced failure is MANUAL. So are a pass that may be that of another test, one that a later skip or the test document contradicts, a Feature that only the Master Plan calls Done, and a file of results in a format that is not read."},
	},
		{
			rule: rules.NoHighFindings(),
			Check: Check{ID: "release.no-high-findings", Section: Missing, Title: "the scan has no open High or Critical finding",
				Doc: "An open High or Critical finding, a scan that failed, or no scan is a violation. An accepted risk is open until it is waived. A finding that the scanner suppressed or did not rate is MANUAL. So are a status that says more than “fixed”, High or Critical in the prose of a Markdown report, a sentence there that makes an exception or says that the scan did not finish, and a scan in a format that is not read."},
		},
		{
			rule: rules.SignedOff(),
			Check: Check{ID: "release.sign-off", Section: Quality, Title: "the customer has signed off",
				Doc: "The changelog of the BRD or of the PRD must hold a Customer Sign-off Reference. That is a code, a link, or a name with a date. TBD or pending in the newest version of either is a violation. It is MANUAL for a sentence there, and when only older versions of a document are signed, unless the other was signed since."},
		}},
}
