package gates

import (
	a "github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/rules"
)

var testing = Gate{
	id: "testing", title: "Testing", aliases: []string{"test", "tests"}, owner: qa,
	artifact: a.FeatureSpec, answersFor: a.TestDocument, needs: []a.Kind{a.FR, a.Feature}, leavesOut: a.NotStarted | a.InDevelopment,
	approves: []a.Artifact{a.TestDocument, a.ScanReport},
	reliesOn: []a.Artifact{a.BRD, a.PRD, a.DesignSpec, a.SAD, a.MasterPlan, a.FeatureSpec, a.TestDocument, a.ScanReport, a.Matrix},
	cells: []cell{{
		rule: rules.Tested(a.AC),
		Check: Check{ID: "test.ac-tested", Section: Missing, Title: "every AC has ≥1 test",
			Doc: "A test is a TC of a test document, or an automated test that cites an ID in its name, a tag, a property or the comment above it. A bare AC-1 belongs to the nearest Feature named, which may be in the file's header; one that is still ambiguous covers nothing. It is MANUAL when the only test has an empty body."},
	},
		{
			rule: rules.Tested(a.BRU),
			Check: Check{ID: "test.bru-tested", Section: Missing, Title: "every BRU of a Feature has ≥1 test",
				Doc: "Each business rule that a Feature cites, in an AC tag, a claim list or its frontmatter, needs a test that cites the rule. Citing the AC does not test the rule."},
		},
		{
			rule: rules.Tested(a.NFR),
			Check: Check{ID: "test.nfr-tested", Section: Missing, Title: "every NFR of a Feature has ≥1 test",
				Doc: "Each NFR that a Feature claims needs a test that cites it."},
		},
		{
			rule: rules.ScanPresent(),
			Check: Check{ID: "test.scan-present", Section: Missing, Title: "a Security & Compliance Scan Report is present",
				Doc: "There must be a report of a scan that finished: Markdown, SARIF, Trivy JSON, npm audit JSON or a GitLab security report. It is MANUAL when the only report is a style linter's, and for a file that looks like a scan in another format."},
		},
		{
			rule: rules.NoOrphanTests(),
			Check: Check{ID: "test.no-orphans", Section: Excess, Title: "every test traces to an AC, BRU or NFR",
				Doc: "A TC must trace to a defined AC, BRU or NFR, and an automated test may not cite only undefined IDs. Automated tests that cite nothing are counted, not flagged. A file that looks like results, in a format that is not read, is MANUAL."},
		},
		{
			rule: rules.RightTestKinds(),
			Check: Check{ID: "test.security-kind", Section: Quality, Title: "each rule has the right kind of test",
				Doc: "Of the rules that have tests, a calculation rule needs a unit test, and an access rule an API or integration test. It is MANUAL where the kind of a test is not stated. The rules that state no type are one MANUAL finding, which leaves out a rule that has both kinds of test."},
		}},
	freeFormOnly: []cell{{
		rule: rules.Tested(a.FR),
		Check: Check{ID: "test.fr-tested", Section: Missing, Title: "every FR has ≥1 test",
			Doc: "Only in the kit generic, once a test verifies an FR. A test of one of its criteria or stories counts too. With Feature specs, only the FRs of the examined Features need one."},
	}},
}
