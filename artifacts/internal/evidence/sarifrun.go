package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

type sarifRun struct {
	Tool struct {
		Driver     sarifComponent
		Extensions []sarifComponent
	}
	Invocations []struct {
		ExecutionSuccessful                                        *bool
		ToolExecutionNotifications, ToolConfigurationNotifications []sarifNotification
		RuleConfigurationOverrides                                 []struct {
			Descriptor    sarifReference
			Configuration struct{ Level string }
		}
	}
	Artifacts                      []struct{ Location struct{ URI string } }
	ExternalPropertyFileReferences struct{ Results []struct{} }
	Results                        []sarifResult
}

type sarifComponent struct {
	Name, GUID string
	Rules      []sarifRule
	byID       map[string]*sarifRule
}

type sarifRule struct {
	ID                   string
	ShortDescription     struct{ Text string }
	DefaultConfiguration struct{ Level string }
	Properties           sarifProperties
}

type sarifProperties struct {
	Score looseText `json:"security-severity"`
	Tags  []string
	// Severity and IssueSeverity are the tool's own rating. Problem is CodeQL's level for a rule that has no score.
	Severity      looseText
	IssueSeverity looseText `json:"issue_severity"`
	Problem       looseText `json:"problem.severity"`
	Category      looseText
}

type sarifNotification struct {
	Level   string
	Message struct{ Text string }
}

type sarifReference struct {
	ID            string
	Index         *int
	ToolComponent *struct {
		Name, GUID string
		Index      *int
	}
}

type sarifResult struct {
	RuleID        string         `json:"ruleId"`
	Kind          string         `json:"kind"`
	Level         string         `json:"level"`
	BaselineState string         `json:"baselineState"`
	RuleIndex     *int           `json:"ruleIndex"`
	Rule          sarifReference `json:"rule"`
	Message       struct {
		Text string `json:"text"`
	} `json:"message"`
	Properties   sarifProperties    `json:"properties"`
	Suppressions []sarifSuppression `json:"suppressions"`
	Locations    []struct {
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI   string `json:"uri"`
				Index *int   `json:"index"`
			} `json:"artifactLocation"`
		} `json:"physicalLocation"`
	} `json:"locations"`
}

type sarifSuppression struct{ Status string }

func (run *sarifRun) subject(result *sarifResult) string {
	if len(result.Locations) == 0 {
		return ""
	}
	location := result.Locations[0].PhysicalLocation.ArtifactLocation
	if location.URI == "" && within(location.Index, len(run.Artifacts)) {
		return run.Artifacts[*location.Index].Location.URI
	}
	return location.URI
}

func within(index *int, length int) bool { return index != nil && *index >= 0 && *index < length }

// rule finds a rule by its ID, and by index only if that agrees or there is no ID: gosec's indexes are wrong.
func (run *sarifRun) rule(reference sarifReference) *sarifRule {
	component := &run.Tool.Driver
	if wanted := reference.ToolComponent; wanted != nil {
		if within(wanted.Index, len(run.Tool.Extensions)) {
			component = &run.Tool.Extensions[*wanted.Index]
		} else if i := slices.IndexFunc(run.Tool.Extensions, func(c sarifComponent) bool {
			return wanted.GUID != "" && c.GUID == wanted.GUID || wanted.Name != "" && c.Name == wanted.Name
		}); i >= 0 {
			component = &run.Tool.Extensions[i]
		}
	}
	if within(reference.Index, len(component.Rules)) {
		if rule := &component.Rules[*reference.Index]; reference.ID == "" || reference.ID == rule.ID {
			return rule
		}
	}
	rule := cmp.Or(component.find(reference.ID), run.Tool.Driver.find(reference.ID))
	for i := 0; rule == nil && i < len(run.Tool.Extensions); i++ {
		rule = run.Tool.Extensions[i].find(reference.ID)
	}
	if rule == nil {
		return &sarifRule{}
	}
	return rule
}

func (c *sarifComponent) find(id string) *sarifRule {
	if c.byID == nil {
		c.byID = make(map[string]*sarifRule, len(c.Rules))
		for i := range slices.Backward(c.Rules) {
			c.byID[c.Rules[i].ID] = &c.Rules[i]
		}
	}
	// A result's ID may add one part to its rule's, as in CA5350/md5.
	if slash := strings.LastIndexByte(id, '/'); c.byID[id] == nil && slash > 0 {
		return c.byID[id[:slash]]
	}
	return c.byID[id]
}

// risk is the highest of the score, the tool's own rating, and a tag that is exactly a severity.
func (p *sarifProperties) risk() artifacts.Risk {
	risk := max(riskNamed(string(p.Severity)), riskNamed(string(p.IssueSeverity)))
	if p.Score != "" {
		risk = max(risk, RiskOfScore(string(p.Score)), riskNamed(string(p.Score)))
	}
	for _, name := range p.Tags {
		risk = max(risk, riskNamed(name))
	}
	return risk
}

func levelRisk(level string) artifacts.Risk {
	switch strings.ToLower(level) {
	case "error":
		return artifacts.HighRisk
	case "warning":
		return artifacts.MediumRisk
	case "note", "none", "recommendation":
		return artifacts.LowRisk
	}
	return riskNamed(level)
}
