package copilot

import (
	"fmt"
	"slices"
	"strconv"

	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// band is how a metric stands against its thresholds.
type band string

const (
	goodBand      band = "good"
	lowBand       band = "low"
	criticalBand  band = "critical"
	notApplicable band = "n/a"
)

func (b band) mark() string {
	return map[band]string{goodBand: "✅", lowBand: "⚠️", criticalBand: "❌", notApplicable: "N/A"}[b]
}

// metric is Count ÷ Total, as a percentage or an average.
type metric struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Total int    `json:"total"`
	// Value is as printed: "80%", "4.5 avg" or "N/A".
	Value     string `json:"value"`
	Band      band   `json:"band"`
	Heuristic bool   `json:"heuristic"`
	basis     string
}

type metrics struct {
	Tests        metric `json:"tests"`
	Phrases      metric `json:"phrases"`
	Descriptions metric `json:"descriptions"`
	Knowledge    metric `json:"knowledge"`
	Validation   metric `json:"validation"`
	Decisions    metric `json:"decisions"`
}

func (m metrics) all() []metric {
	return []metric{m.Tests, m.Phrases, m.Descriptions, m.Knowledge, m.Validation, m.Decisions}
}

func (s *subject) measure() metrics {
	topics := len(s.intentful)
	m := metrics{
		Tests:        share("Topic test coverage", len(s.untested), topics, "intentful topic", 80, 40),
		Phrases:      density(s.intentful),
		Descriptions: share("Model description coverage", len(s.undescribed), len(s.describable), "intentful topic", 100, 50),
		Knowledge:    share("Knowledge source health", len(s.unlocated), len(s.locatable), "source", 100, 50),
		Validation:   share("YAML validation rate", len(s.invalid), len(s.Files), "file", 100, 80),
		Decisions:    s.decisionMetric(),
	}
	m.Tests.Heuristic = true
	// Having no tests yet is a starting point.
	if len(s.Tests) == 0 && topics > 0 {
		m.Tests.Band = lowBand
	}
	return m
}

func (s *subject) decisionMetric() metric {
	components := 0
	if s.Memory != nil {
		components = len(s.Memory.Components)
	}
	m := share("Decision record coverage", len(s.undecided), components, "component", 50, 25)
	m.Heuristic = true
	return m
}

// share rounds down, so that the figure printed is always in the band printed.
func share(name string, lacking, total int, noun string, good, low int) metric {
	m := metric{Name: name, Count: total - lacking, Total: total, Value: "N/A", Band: notApplicable}
	if total > 0 {
		percent := 100 * m.Count / total
		m.Value, m.Band = strconv.Itoa(percent)+"%", bandOf(percent, good, low)
		m.basis = fmt.Sprintf("%d of %s", m.Count, phrase.Count(total, noun))
	}
	return m
}

func density(topics []mcs.Topic) metric {
	m := metric{Name: "Trigger phrase density", Total: len(topics), Value: "N/A", Band: notApplicable}
	for _, topic := range topics {
		m.Count += len(topic.Phrases)
	}
	if m.Total > 0 {
		tenths := 10 * m.Count / m.Total
		m.Value, m.Band = strconv.FormatFloat(float64(tenths)/10, 'f', -1, 64)+" avg", bandOf(tenths/10, leastPhrases, 3)
		m.basis = phrase.Count(m.Count, "phrase") + " in " + phrase.Count(m.Total, "intentful topic")
	}
	return m
}

func bandOf(value, good, low int) band {
	switch {
	case value >= good:
		return goodBand
	case value >= low:
		return lowBand
	}
	return criticalBand
}

// gaps is CIRCE's list, in its order and words.
func (s *subject) gaps() []string {
	gaps := []string{}
	add := func(format string, args ...any) { gaps = append(gaps, fmt.Sprintf(format, args...)) }
	for _, topic := range s.untested {
		add(`Topic "%s" has no tests`, topic.Name)
	}
	for _, topic := range s.fewPhrases {
		add(`Topic "%s" has only %s (min: %d)`, topic.Name, phrase.Count(len(topic.Phrases), "trigger phrase"), leastPhrases)
	}
	for _, topic := range s.undescribed {
		add(`Topic "%s" has no modelDescription`, topic.Name)
	}
	for _, source := range s.unlocated {
		switch source.LocatorKey {
		case "": // It is listed below, as an invalid file.
		case "site", "siteUrl", "url":
			add(`Knowledge source "%s" has blank URL`, source.Name)
		default:
			add(`Knowledge source "%s" has blank %s`, source.Name, source.LocatorKey)
		}
	}
	for _, file := range slices.Concat(s.invalid, s.malformedTests) {
		add(`File "%s" failed validation: %s`, file.Faults[0].At, file.Faults[0].Observed)
	}
	// Without this line, "all metrics within thresholds" could stand under a metric that is not.
	if decisions := s.decisionMetric(); decisions.Band == lowBand || decisions.Band == criticalBand {
		add("Decision records cover only %s", decisions.basis)
	}
	return gaps
}
