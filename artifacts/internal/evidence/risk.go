package evidence

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
)

func riskNamed(word string) artifacts.Risk {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "critical":
		return artifacts.CriticalRisk
	case "high":
		return artifacts.HighRisk
	case "medium", "moderate":
		return artifacts.MediumRisk
	case "low", "info", "informational", "negligible":
		return artifacts.LowRisk
	}
	return artifacts.UnknownRisk
}

var (
	// besideScore is what stands near a score and holds numbers that are not it: a version, a vector, a scale, an ID.
	besideScore = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)cvss:\d\.\d/\S*|\bv[234](\.[01x])?\b|cvss ?v[234](\.[01x])?|cvss[234](\.[01x])?|(/|out of) ?10(\.0)?\b|[a-z]+-\d[\d-]*`)
	})
	namedVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)cvss:? ?[234](\.[01x])?([^\d.]\D*\d)`) })
	number       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL?\d+([.,]\d+)*`) })
)

// RiskOfScore rates a CVSS score, whatever stands around it: "9.1", "🟥 9.1", "CVSS v3.1: 7,5/10". Of several, the highest counts.
func RiskOfScore(text string) (risk artifacts.Risk) {
	score, err := strconv.ParseFloat(text, 64)
	if err == nil {
		return riskAt(score)
	}
	text = namedVersion().ReplaceAllString(besideScore().ReplaceAllString(text, " "), "$2")
	for _, written := range number().FindAllString(text, -1) {
		score, _ = strconv.ParseFloat(strings.Replace(written, ",", ".", 1), 64) // What is no number, such as P1, scores 0.
		risk = max(risk, riskAt(score))
	}
	return risk
}

func riskAt(score float64) artifacts.Risk {
	switch {
	case score > 10:
		return artifacts.UnknownRisk
	case score >= 9:
		return artifacts.CriticalRisk
	case score >= 7:
		return artifacts.HighRisk
	case score >= 4:
		return artifacts.MediumRisk
	case score > 0:
		return artifacts.LowRisk
	}
	return artifacts.UnknownRisk
}
