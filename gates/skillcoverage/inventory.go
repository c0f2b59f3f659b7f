package skillcoverage

import "github.com/tas-audit/tas-audit/artifacts"

// inventory is the measurement, and its part of the JSON report.
type inventory struct {
	Skill   string   `json:"skill"`
	Draft   bool     `json:"draft"`
	Covered int      `json:"covered"`
	Total   int      `json:"total"`
	Percent *float64 `json:"percent"`
	// Withheld says why Percent is nil.
	Withheld    string             `json:"withheld,omitempty"`
	Constraints []constraintResult `json:"constraints"`
	Runs        []runSummary       `json:"runs"`
	Agreement   *agreement         `json:"agreement,omitempty"`
}

type verdict string

const (
	broken        verdict = "broken"
	kept          verdict = "kept"
	noEvidence    verdict = "no-evidence"
	notApplicable verdict = "not-applicable"
	noMatcher     verdict = "no-matcher"
	staleQuote    verdict = "stale-quote"
)

// precedence is the order in which one run's verdict stands for all of them.
var precedence = []verdict{broken, kept, noEvidence, notApplicable}

func (v verdict) covers() bool { return v == kept || v == broken }

type constraintResult struct {
	ID    string `json:"id"`
	Quote string `json:"quote"`
	// File and Line are the quote's in SKILL.md, or the constraint's own when the quote is stale.
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Covered bool    `json:"covered"`
	Verdict verdict `json:"verdict"`
	// Runs has an entry for each run that counts.
	Runs []runVerdict `json:"runs"`

	definedAt artifacts.Position
	// from and to bound the quote in the flattened SKILL.md.
	from, to int
}

func (c *constraintResult) at() artifacts.Position {
	return artifacts.Position{File: c.File, Line: c.Line}
}

// runsWith lists the runs that gave the verdict.
func (c *constraintResult) runsWith(wanted verdict) (runs []runVerdict) {
	for _, run := range c.Runs {
		if run.Verdict == wanted {
			runs = append(runs, run)
		}
	}
	return runs
}

type runVerdict struct {
	Run       string    `json:"run"`
	Verdict   verdict   `json:"verdict"`
	Condition *citation `json:"condition,omitempty"`
	Evidence  *citation `json:"evidence,omitempty"`
}

type citation struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Tool    string `json:"tool,omitempty"`
	Excerpt string `json:"excerpt,omitempty"`
}

func (c *citation) at() artifacts.Position { return artifacts.Position{File: c.File, Line: c.Line} }

type runSummary struct {
	Run    string   `json:"run"`
	Files  []string `json:"files"`
	Format string   `json:"format"`
	// Counted is set when the run is complete and loads the skill.
	Counted           bool           `json:"counted"`
	Complete          bool           `json:"complete"`
	Loaded            *citation      `json:"loaded,omitempty"`
	Records           int            `json:"records"`
	ToolCalls         map[string]int `json:"tool_calls"`
	SubagentToolCalls int            `json:"subagent_tool_calls"`
	FailedToolCalls   int            `json:"failed_tool_calls"`
	FailedSkillCalls  int            `json:"failed_skill_calls"`
	SkillsLoaded      []string       `json:"skills_loaded"`
	Echoes            int            `json:"echoes"`
	Covered           int            `json:"covered"`
}
