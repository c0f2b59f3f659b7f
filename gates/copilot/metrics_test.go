package copilot

import (
	"fmt"
	"slices"
	"testing"
)

// ofTopics makes 20 intentful topics, of which the first n are sound and the rest have no test, description or phrase.
func ofTopics(n int) edits {
	files := edits{"topics/": gone}
	for i := range 20 {
		files[fmt.Sprintf("topics/T%d.mcs.yml", i)] = intentful(0, "")
		if i < n {
			files[fmt.Sprintf("topics/T%d.mcs.yml", i)], files[fmt.Sprintf("tests/T%d.csv", i)] = intentful(5, words(20)), testSet
		}
	}
	return files
}

func TestMetricsAtTheirThresholds(t *testing.T) {
	const tests, phrases, descriptions, knowledge, validation, decisions = 0, 1, 2, 3, 4, 5
	const blank = "kind: PublicSiteSearchSource"
	for _, c := range []struct {
		metric  int
		changes edits
		want    string
	}{
		{tests, ofTopics(16), "80% good"},
		{tests, ofTopics(15), "75% low"},
		{tests, ofTopics(8), "40% low"},
		{tests, ofTopics(7), "35% critical"},
		{tests, ofTopics(0), "0% critical"},
		{tests, edits{"tests/": gone}, "0% low"},
		{tests, edits{"tests/": gone, renewPath: gone}, "N/A n/a"},
		{phrases, ofTopics(20), "5 avg good"},
		{phrases, ofTopics(19), "4.7 avg low"},
		{phrases, ofTopics(12), "3 avg low"},
		{phrases, ofTopics(11), "2.7 avg critical"},
		{phrases, edits{renewPath: gone}, "N/A n/a"},
		{descriptions, ofTopics(20), "100% good"},
		{descriptions, ofTopics(19), "95% low"},
		{descriptions, ofTopics(10), "50% low"},
		{descriptions, ofTopics(9), "45% critical"},
		{descriptions, edits{renewPath: gone, "topics/Greeting.mcs.yml": intentful(5, "")}, "N/A n/a"},
		{knowledge, edits{"knowledge/files/Guide.mcs.yml": ""}, "100% good"},
		{knowledge, edits{"knowledge/A.mcs.yml": blank}, "50% low"},
		{knowledge, edits{"knowledge/A.mcs.yml": blank, "knowledge/B.mcs.yml": blank}, "33% critical"},
		{knowledge, edits{"knowledge/": gone}, "N/A n/a"},
		{validation, nil, "100% good"},
		{validation, edits{"a.mcs.yml": "", "b.mcs.yml": "", "c.mcs.yml": ""}, "80% low"},
		{validation, edits{"a.mcs.yml": "", "b.mcs.yml": "", renewPath: ""}, "78% critical"},
		{decisions, nil, "50% good"},
		{decisions, edits{"circe-memory.md": memory("Renew", "A", "B", "C")}, "25% low"},
		{decisions, edits{"circe-memory.md": memory("Renew", "A", "B", "C", "D")}, "20% critical"},
		{decisions, edits{"circe-memory.md": gone}, "N/A n/a"},
	} {
		m := entryOf(audit(t, c.changes, Options{})).Metrics.all()[c.metric]
		if got := m.Value + " " + string(m.Band); got != c.want {
			t.Errorf("%s: got %s, want %s", m.Name, got, c.want)
		}
	}
}

func TestOneFaultInManyIsNotRoundedAway(t *testing.T) {
	if m := share("", 1, 1000, "file", 100, 80); m.Value != "99%" || m.Band != lowBand {
		t.Errorf("got %+v", m)
	}
}

func TestGaps(t *testing.T) {
	got := entryOf(audit(t, edits{
		"topics/Greeting.mcs.yml": intentful(2, ""),
		"knowledge/Index.mcs.yml": "kind: AzureAISearchSource",
		"knowledge/Site.mcs.yml":  "kind: PublicSiteSearchSource",
		"actions/Pay.mcs.yml":     "",
		"tests/bad.csv":           "question\na\"b",
		"decisions/":              gone,
	}, Options{})).Gaps
	want := []string{
		`Topic "Greeting" has no tests`,
		`Topic "Greeting" has only 2 trigger phrases (min: 5)`,
		`Topic "Greeting" has no modelDescription`,
		`Knowledge source "Index" has blank indexName`,
		`Knowledge source "Site" has blank URL`,
		`File "actions/Pay.mcs.yml" failed validation: is empty`,
		`File "tests/bad.csv:2" failed validation: is not valid CSV (bare " in non-quoted-field)`,
		`Decision records cover only 0 of 2 components`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestSpells(t *testing.T) {
	for _, c := range []struct {
		text, name string
		want       bool
	}{
		{"getHRCase_2", "HR case", true}, {"loans/renew-cases", "Renew", true}, {"paymentremindertests", "PaymentReminder", true},
		{"shipping", "Hi", false}, {"T12", "T1", false}, {"anything", "{}", false},
	} {
		if got := spells(nameWords(c.text), squash(c.name)); got != c.want {
			t.Errorf("%q in %q: got %t", c.name, c.text, got)
		}
	}
}
