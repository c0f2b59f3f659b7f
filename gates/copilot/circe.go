package copilot

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/gates/report"
)

const circeRule = "═══════════════════════════════════════════"

// WriteCirce writes CIRCE's coverage report for each agent of a result of Audit.
func WriteCirce(w io.Writer, audit *gates.Audit, date time.Time) error {
	return writeAgents(w, audit, func(out *bufio.Writer, agent agentEntry, _ gates.GateResult) {
		fmt.Fprintf(out, "%s\n  CIRCE COVERAGE REPORT\n  Agent: %s\n  Date: %s\n%[1]s\n\n", circeRule, report.Plain(agent.Name), date.Format(time.DateOnly))
		fmt.Fprintln(out, "📊 Summary")
		fmt.Fprintf(out, "  Topics:           %d (%d with OnRecognizedIntent)\n", len(agent.Topics), agent.Metrics.Tests.Total)
		fmt.Fprintf(out, "  Actions:          %d\n", len(agent.Actions))
		fmt.Fprintf(out, "  Knowledge Sources: %d\n", len(agent.Knowledge))
		fmt.Fprintf(out, "  Variables:        %d\n", len(agent.Variables))
		fmt.Fprintf(out, "  Child Agents:     %d\n", len(agent.Children))
		fmt.Fprintln(out, "\n📋 Metrics")
		for _, m := range agent.Metrics.all() {
			if m.Band != notApplicable {
				m.Value += " " + m.Band.mark()
			}
			fmt.Fprintf(out, "  %-28s %s\n", m.Name+":", m.Value)
		}
		if len(agent.Gaps) == 0 {
			fmt.Fprintln(out, "\n✅ No gaps found — all metrics within thresholds")
		} else {
			fmt.Fprintln(out, "\n⚠️  Gaps Found")
		}
		for _, gap := range agent.Gaps {
			fmt.Fprintf(out, "  • %s\n", report.Plain(gap))
		}
		fmt.Fprintf(out, "\n%s\n", circeRule)
	})
}

// WriteCirceSummary writes the short form that CIRCE's review before a push shows.
func WriteCirceSummary(w io.Writer, audit *gates.Audit) error {
	return writeAgents(w, audit, func(out *bufio.Writer, agent agentEntry, gate gates.GateResult) {
		if len(audit.Gates) > 1 {
			fmt.Fprintln(out, report.Plain(gate.Title))
		}
		m := agent.Metrics
		fmt.Fprintf(out, "📊 Coverage: tests %s, triggers %s, descriptions %s, validation %s\n",
			m.Tests.Value, m.Phrases.Value, m.Descriptions.Value, m.Validation.Value)
		if len(agent.Gaps) == 0 {
			fmt.Fprintln(out, "   ✅ No gaps")
		} else {
			fmt.Fprintf(out, "   ⚠️ %s found — see coverage-report for details\n", phrase.Count(len(agent.Gaps), "gap"))
		}
		warnings := each(where(m.all(), func(m metric) bool { return m.Band == criticalBand }), func(m metric) string {
			return fmt.Sprintf("⚠️  COVERAGE WARNING: %s is below critical threshold (%s)\n", m.Name, m.Value)
		})
		if len(warnings) > 0 {
			fmt.Fprint(out, "\n", strings.Join(warnings, ""))
		}
		if gate.Status == gates.Fail {
			fmt.Fprintf(out, "    Blocked by --strict: %s (--format text lists them).\n", phrase.Count(gate.Blocking, "finding"))
		} else if len(warnings) > 0 && audit.Status() != gates.Fail {
			fmt.Fprintln(out, "    This is advisory — push is NOT blocked.")
		}
	})
}

func writeAgents(w io.Writer, audit *gates.Audit, write func(*bufio.Writer, agentEntry, gates.GateResult)) error {
	found, ok := audit.Inventory.(inventory)
	if !ok || len(found.Agents) != len(audit.Gates) {
		return errors.New("the circe formats need an audit of Copilot Studio agents")
	}
	out := bufio.NewWriter(w)
	for n, agent := range found.Agents {
		if n > 0 {
			fmt.Fprintln(out)
		}
		write(out, agent, audit.Gates[n])
	}
	return out.Flush()
}
