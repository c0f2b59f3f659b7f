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
			Doc: "A test that traces to an AC, BRU or NFR must have passed; any failure wins over a pass, and a skip or no result is a violation. So are a build failure and anything that the Testing gate finds untested. A Result field counts only for a manual test or when there is no result file, and is shown as self-reported. An untraced failure is MANUAL."},
	},
		{
			rule: rules.NoHighFindings(),
			Check: Check{ID: "release.no-high-findings", Section: Missing, Title: "the scan has no open High or Critical finding",
				Doc: "An open High or Critical finding, a scan that failed, or no scan is a violation. An accepted risk is open until it is waived. A finding that the scanner suppressed or did not rate is MANUAL."},
		},
		{
			rule: rules.SignedOff(),
			Check: Check{ID: "release.sign-off", Section: Quality, Title: "the customer has signed off",
				Doc: "The changelog of the BRD or of the PRD must hold a Customer Sign-off Reference. TBD and pending are none. It is MANUAL when only older versions are signed."},
		}},
}
