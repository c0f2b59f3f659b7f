package gates_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// This file writes a sound chain of all eight gates, with every field and section that a check reads.
// Each label and heading is written «so», so that a test can rename it.

// layout writes items. The first column is an item's ID or name, and a row has a value for each column.
type layout func(columns []string, rows [][]string) string

func asTable(columns []string, rows [][]string) string {
	text := "| «" + strings.Join(columns, "» | «") + "» |\n" + strings.Repeat("|---", len(columns)) + "|\n"
	for _, row := range rows {
		text += "| " + strings.Join(row, " | ") + " |\n"
	}
	return text + "\n"
}

// underHeadings gives each item a heading, with its ID and title or with its name, and writes its other fields below.
func underHeadings(opening, fieldFormat string) layout {
	return func(columns []string, rows [][]string) (text string) {
		inHeading := 1
		if columns[0] == "ID" {
			inHeading = 2
		}
		for _, row := range rows {
			text += "### " + strings.Join(row[:inHeading], " ") + "\n\n"
			if len(columns) > inHeading {
				text += opening
			}
			for n := inHeading; n < len(columns); n++ {
				text += fmt.Sprintf(fieldFormat, columns[n], row[n])
			}
			text += "\n"
		}
		return text
	}
}

var layouts = []layout{asTable, underHeadings("", "- **«%s»:** %s\n"), underHeadings("| «Field» | «Value» |\n|---|---|\n", "| «%s» | %s |\n")}

// chainWriter chooses the layouts. Three seeds in a row, from a multiple of three, give each section every layout.
type chainWriter struct {
	random *rand.Rand
	turn   int
}

func (w *chainWriter) choose() int { return (w.random.IntN(len(layouts)) + w.turn) % len(layouts) }

// items writes a section in the next layout. Its columns and rows are separated by " | ".
func (w *chainWriter) items(heading, columns string, rows ...string) string {
	return section(layouts[w.choose()], heading, columns, rows...)
}

// modules may leave out the last column, which pairs the Modules: one of the two documents is enough for that.
func (w *chainWriter) modules(paired bool, lines ...string) string {
	for n := 0; n < len(lines) && !paired; n++ {
		lines[n] = lines[n][:strings.LastIndex(lines[n], " | ")]
	}
	return w.items("Modules", lines[0], lines[1:]...)
}

func section(write layout, heading, columns string, rows ...string) string {
	values := make([][]string, len(rows))
	for n, row := range rows {
		values[n] = strings.Split(row, " | ")
	}
	return "## «" + heading + "»\n\n" + write(strings.Split(columns, " | "), values)
}

const approvedHead = "---\nartifact-status: approved\n---\n\n# Ferry tickets\n\n"

func soundChain(seed uint64) map[string]string {
	w := &chainWriter{rand.New(rand.NewPCG(seed/3, 3)), int(seed % 3)}
	results := ""
	for n := 1; n <= 5; n++ {
		results += fmt.Sprintf(`<testcase classname="ferry" name="TC-%03d"/>`, n)
	}
	return map[string]string{
		"brd.md": w.brd(), "prd.md": w.prd(), "design-spec.md": w.designSpec(), "sad.md": w.sad(), "test-cases.md": w.testCases(),
		"features/Feature-001.md": w.feature(1, "", "Checkout, E-001, E-002, IC-01, NFR-001, SEC-01",
			"Given a free seat, when a traveller pays, then a ticket is issued. | FR-001, BRU-001",
			"Given a sale, when it is paid, then the bank is told. | FR-003"),
		"features/Feature-002.md": w.feature(2, "Feature-001", "Scanner, NFR-002, SEC-02",
			"Given a ticket, when a deckhand scans it, then it is marked as used. | FR-002, BRU-002"),
		"adr/ADR-001.md": "---\nartifact-status: approved\n---\n\n# ADR-001 Rent the card terminal\n\nWe rent it.\n",
		"page.html":      "<p>Page</p>",
		".tas/rules/common/business-completeness.md": "# Lenses\n\n| Lens | Name |\n|---|---|\n| L1 | Money |\n| L2 | Migration |\n",
		"reports/junit.xml":                          "<testsuite>" + results + "</testsuite>",
		"reports/scan.sarif":                         `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "scanner"}}, "results": []}]}`,
	}
}

func lensesAndChangelog(ref string) string {
	return section(asTable, "Completeness Disposition", "Lens | Disposition | Reason", "L1 | Covered | "+ref, "L2 | N/A | Nothing is imported") +
		section(asTable, "Changelog", "Version | Date | Change | Customer Sign-off Reference", "1.0 | 2026-02-03 | First issue | PORT-2026-02")
}

func (w *chainWriter) brd() string {
	return approvedHead +
		w.items("Business Objectives", "ID | Objective", "BO-01 | Sell more crossings", "BO-02 | Leave on time") +
		w.items("Actors", "ID | Actor | Type", "AT-001 | Traveller | Human", "AT-002 | Deckhand | Human", "AT-003 | Bank | External", "AT-004 | Night job | System") +
		w.items("Stakeholders", "Stakeholder | Interest", "Harbour board | Income", "Island council | A daily crossing") +
		w.items("Entities", "ID | Entity | PII", "E-001 | Booking | Yes", "E-002 | Sailing | No") +
		w.items("Business Flows", "ID | Flow | Participants | Steps",
			"BF-01 | Buy | AT-001, AT-003 | A seat on E-002 is paid for", "BF-02 | Board | AT-002, AT-004 | E-001 is scanned and closed") +
		w.items("Business Requirements", "ID | Requirement | Measure | Objective",
			"BR-001 | Tickets are sold quickly | 60% within 2 minutes | BO-01", "BR-002 | Boarding is short | At most 10 minutes | BO-02") +
		w.items("Business Rules", "ID | Rule | Type | Scope | Source",
			"BRU-001 | A child pays half the fare | calculation | All sales | Tariff, section 2", "BRU-002 | Only crew may scan | access | The ramp | Safety manual") +
		w.items("Constraints", "ID | Constraint | Type", "CA-01 | Card numbers are encrypted | Security", "CA-02 | Lists are kept for 30 days | Compliance") +
		lensesAndChangelog("BRU-001")
}

func (w *chainWriter) prd() string {
	return approvedHead +
		w.items("Product Goals", "ID | Goal | Serves", "PG-01 | Buy from home | BR-001", "PG-02 | Walk straight on | BR-002") +
		w.items("Personas", "Persona | Actor | Needs", "Daily commuter | AT-001 | A seat", "Ramp worker | AT-002 | Free hands") +
		w.modules(w.turn != 1, "Module | Purpose | SAD Module", "Sales | Selling seats | Shop", "Boarding | Letting people on | Gate") +
		w.items("Functional Requirements", "ID | Requirement | Module | BR | Rules | UI | Acceptance",
			"FR-001 | Buy a ticket | Sales | BR-001 | BRU-001 | Yes | Given a seat, when it is paid for, then a ticket is sent.",
			"FR-002 | Scan a ticket | Boarding | BR-002 | BRU-002 | Yes | Given a ticket, when it is scanned, then it is used.",
			"FR-003 | Settle a payment | Sales | BR-001 | BRU-001 | No | Given a sale, when the day ends, then it is settled.") +
		w.items("Non-Functional Requirements", "ID | Quality | Target", "NFR-001 | Fast payment | 95% within 800 ms", "NFR-002 | Uptime | 99.5% of each month") +
		lensesAndChangelog("FR-001")
}

func (w *chainWriter) designSpec() string {
	return approvedHead + w.items("Screens", "ID | Screen | Covers | Content Map | States | Validation | Generated Screen",
		"SCR-001 | Ticket shop | FR-001 | departures (E-002) | loading, sold out | The day is not past | page.html",
		"SCR-002 | Ramp view | FR-002 | the holder (E-001) | ready, refused | N/A | page.html")
}

func (w *chainWriter) sad() string {
	return approvedHead + "## «System Context»\n\nOne web service calls the bank (AT-003).\n\n" +
		w.modules(w.turn != 2, "Module | Responsibility | PRD Module", "Shop | Takes money | Sales", "Gate | Counts heads | Boarding") +
		w.items("Components", "Component | Module | Realizes | Origin",
			"Checkout | Shop | FR-001, FR-003 | new", "Scanner | Gate | FR-002 | new", "Login | Gate | infra: the present sign-in | baseline") +
		w.items("Integration Contracts", "ID | Contract | Used by", "IC-01 | Charge a card over HTTPS | FR-003") +
		w.items("Data Classification", "Entity | Classification | Handling", "E-001 | Confidential | Encrypted", "E-002 | Public | Cached") +
		w.items("Security Controls", "ID | Control | Constraint", "SEC-01 | TLS on every connection | CA-01", "SEC-02 | A job deletes old lists | CA-02") +
		w.items("NFR Strategies", "NFR | Strategy", "NFR-001 | Keep connections open", "NFR-002 | Run two servers") +
		w.decisions()
}

// decisions lists the triggers in the ADR Index, or in a section of their own.
func (w *chainWriter) decisions() string {
	if w.turn == 2 {
		return w.items("ADR Index", "ID | Decision | Trigger", "ADR-001 | Rent the card terminal | A new supplier")
	}
	return w.items("Decision Triggers", "Trigger | ADR", "A new supplier | ADR-001") +
		w.items("ADR Index", "ID | Decision | Status", "ADR-001 | Rent the card terminal | Accepted")
}

// feature writes all specs in one layout, as a project's template would.
func (w *chainWriter) feature(number int, dependency, claims string, criteria ...string) string {
	frs := map[int]string{1: "FR-001, FR-003", 2: "FR-002"}[number]
	for n := range criteria {
		criteria[n] = fmt.Sprintf("AC-%d%d | %s", number, n, criteria[n])
	}
	opening, field := "", "- **«%s»:** %s\n"
	switch w.turn {
	case 1:
		field = "## «%s»\n\n%s\n\n"
	case 2:
		opening, field = "| «Field» | «Value» |\n|---|---|\n", "| «%s» | %s |\n"
	}
	return fmt.Sprintf("---\nartifact-status: approved\n«status»: Done\n«implements_frs»: [%s]\n«depends_on_features»: [%s]\n---\n\n", frs, dependency) +
		fmt.Sprintf("# Feature-%03d A slice\n\n", number) + opening +
		fmt.Sprintf(field, "Design Items", claims) + fmt.Sprintf(field, "Design Reference", fmt.Sprintf("SCR-%03d", number)) +
		fmt.Sprintf(field, "Context Refs", "SAD «Components», SAD «Integration Contracts», SAD «Data Classification», SAD «Security Controls», SAD «NFR Strategies»") +
		"\n" + section(layouts[w.turn], "Acceptance Criteria", "ID | Criterion | Tags", criteria...)
}

func (w *chainWriter) testCases() string {
	return approvedHead + w.items("Test Cases", "ID | Test | Kind | Verifies",
		"TC-001 | A child's fare | unit | AC-10, BRU-001", "TC-002 | The bank is told | integration | AC-11", "TC-003 | Crew scan | API | AC-20, BRU-002",
		"TC-004 | Payment time | performance | NFR-001", "TC-005 | One server stops | integration | NFR-002")
}
