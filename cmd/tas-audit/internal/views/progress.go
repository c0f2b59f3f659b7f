package views

import (
	"fmt"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/trace"
)

// progress is how far the Features of a Product Goal have come.
type progress struct {
	FeaturesDone int `json:"features_done"`
	ACs          int `json:"acs"`
	ACsGreen     int `json:"acs_green"`
}

// greenItems marks what has a test, and only tests that surely passed.
func greenItems(evidence *artifacts.Evidence) map[*artifacts.Item]bool {
	green := map[*artifacts.Item]bool{}
	if evidence == nil {
		return green
	}
	for _, test := range evidence.Tests {
		passed := test.Outcome == artifacts.Passed && test.Doubt == "" && !test.Empty
		for _, item := range test.Verifies {
			soFar, seen := green[item]
			green[item] = passed && (soFar || !seen)
		}
	}
	return green
}

func (p *progress) add(graph *trace.Graph, feature *artifacts.Item, green map[*artifacts.Item]bool) {
	if feature.Is(artifacts.Done) {
		p.FeaturesDone++
	}
	for ac := range graph.Down(feature, artifacts.AC) {
		p.ACs++
		if green[ac] {
			p.ACsGreen++
		}
	}
}

func (g goal) heading() string {
	if len(g.Features) == 0 {
		return g.Key + " " + g.Title
	}
	return fmt.Sprintf("%s %s — %d of %d Features done, %d of %d ACs green", g.Key, g.Title, g.FeaturesDone, len(g.Features), g.ACsGreen, g.ACs)
}
