package wholevalue

import (
	"testing"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

func check(t *testing.T, good words.Concept, bad words.Set, cases map[Claim][]string) {
	t.Helper()
	names := [...]string{"unsaid", "holds", "unclear", "denied"}
	for want, values := range cases {
		for _, value := range values {
			if got := Read(words.Builtin(), value, good, bad); got != want {
				t.Errorf("%q is %s, want %s", value, names[got], names[want])
			}
		}
	}
}

func TestFixed(t *testing.T) {
	check(t, words.Fixed, words.Of(words.Open), map[Claim][]string{
		Holds: {"Fixed", "✅ **Resolved**", "Fixed in v1.4.2", "Fixed on 4 May 2026", "Closed (false positive)", "Fixed, see [PR 12](https://example.com/x)",
			"Patched in commit 9fa31bc (SEC-42)", "~~Open~~ Fixed", "Fixed and verified 2026-05-04", "Đã sửa ngày 04/05/2026", "Not affected"},
		Unclear: {"Fixed, input is now escaped", "Fixed the open redirect", "Fixed; no longer possible", "Fixed?", "Fixed, only admins may call it", "Fixed by Q3", "Closed as a duplicate",
			"False positive due to a test key", "Fixed, the input is not echoed now"},
		Denied: {"Never resolved", "To be fixed", "Fixed next sprint", "Fixed in the upcoming release", "Fixed except on Android", "Partially fixed",
			"Fixed on web, open on iOS", "Closed: accepted risk", "Fixed but not deployed", "Fixed on staging only", "Resolved once the vendor ships",
			"Possible false positive", "Fixed: no", "Fixed, pending retest", "Sẽ được vá, đã xử lý một phần", "Fixed (reopened)",
			"Fixed for new customers only", "Closed (deferred)", "Fixed next Tuesday", "Fixed in the API, not the app"},
		Unsaid: {"", "Not fixed", "Open", "Mitigated", "~~Fixed~~", "✅ Triaged"},
	})
}

func TestPassed(t *testing.T) {
	check(t, words.Passed, words.Of(words.Failed, words.Skipped), map[Claim][]string{
		Holds:   {"Pass", "✅", "✔ 2026-05-04", "Passed (build 412)", "12 passed, 0 failed", "Passed, no issues", "Pass 5/5", "Đạt"},
		Unclear: {"Passed after a restart", "Pass (3/5)", "80% passed", "Passed, error message shown", "⚠️ OK"},
		Denied:  {"Did not pass", "Passed on iOS, failed on Android", "Should pass", "Pass except step 4", "Passed, step 3 skipped", "Expected to pass next week"},
		Unsaid:  {"Failed", "Not run", "Ready", "❌"},
	})
}
