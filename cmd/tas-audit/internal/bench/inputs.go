//go:build bench

package main

import (
	"fmt"
	"strings"
)

// files holds a project's text by path.
type files map[string]string

const approved = "---\nartifact-status: approved\n---\n\n"

// repeat joins what line makes of 1 to count.
func repeat(count int, line func(n int) string) string {
	var text strings.Builder
	for n := 1; n <= count; n++ {
		text.WriteString(line(n))
	}
	return text.String()
}

func section(title, header string, count int, row func(n int) string) string {
	rule := strings.Repeat("|---", strings.Count(header, "|")+1)
	return fmt.Sprintf("## %s\n\n| %s |\n%s|\n%s\n", title, header, rule, repeat(count, func(n int) string { return "| " + row(n) + " |\n" }))
}

func frList(first, count int) string {
	return repeat(count, func(n int) string { return fmt.Sprintf(", FR-%03d", first+n-1) })[2:]
}

const criterion = "Given a booked slot, when visit %d is checked in, then the rota shows it within 3 seconds."

// chain makes a sound chain of about that many items, 21 for each clinic, whose last BR has no FR.
func chain(items int) files {
	clinics := items / 21
	lenses := func(ref string) string {
		return section("Completeness Disposition", "Lens | Disposition | Ref", 1, func(int) string { return "L1 | Covered | " + ref })
	}
	project := files{
		"tas.yaml": "workflow:\n  ui_ux_stage: false\n", ".tas/rules/common/business-completeness.md": "- **L1** People: who acts?\n",
		"docs/brd.md": approved + "# BRD\n\n" +
			section("Business Objectives", "ID | Objective", clinics, func(n int) string { return fmt.Sprintf("BO-%03d | Open one more clinic on time", n) }) +
			section("Business Requirements", "ID | Requirement | Objective | Measure", 2*clinics+1, func(n int) string {
				return fmt.Sprintf("BR-%03d | Visits of type %d are booked on the first call | BO-%03d | 95%% within 2 minutes", n, n, min((n+1)/2, clinics))
			}) + lenses("BR-001"),
		"docs/prd.md": approved + "# PRD\n\n" +
			section("Product Goals", "ID | Goal | Serves", clinics, func(n int) string { return fmt.Sprintf("PG-%03d | No waiting list | BR-%03d, BR-%03d", n, 2*n-1, 2*n) }) +
			section("Modules", "Module | SAD Module", clinics, func(n int) string { return fmt.Sprintf("Clinic%d | Clinic%d", n, n) }) +
			"## Functional Requirements\n\n" + repeat(6*clinics, func(n int) (heading string) {
			if n%6 == 1 {
				heading = fmt.Sprintf("### Module: Clinic%d\n\n", n/6+1)
			}
			return heading + fmt.Sprintf("#### FR-%03d Check in visit %d\n\nThe desk notes the visit and who came to it.\n\n- **BR:** BR-%03d\n- **Acceptance:** "+criterion+"\n\n", n, n, (n+2)/3, n)
		}) + lenses("FR-001"),
		"docs/sad.md": approved + "# SAD\n\n" +
			section("Modules", "Module | Responsibility", clinics, func(n int) string { return fmt.Sprintf("Clinic%d | Its visits", n) }) +
			section("Components", "Component | Module | Realizes", 2*clinics, func(n int) string { return fmt.Sprintf("Desk%d | Clinic%d | %s", n, (n+1)/2, frList(3*n-2, 3)) }),
	}
	for n := 1; n <= clinics; n++ {
		project[fmt.Sprintf("docs/features/Feature-%03d.md", n)] = feature(n, n-1, clinics)
	}
	return project
}

func feature(n, dependency, clinics int) string {
	depends := ""
	if dependency > 0 {
		depends = fmt.Sprintf("Feature-%03d", min(dependency, clinics))
	}
	return fmt.Sprintf("---\nid: Feature-%03d\nartifact-status: approved\nimplements_frs: [%s]\ndepends_on_features: [%s]\n---\n\n# Visits of clinic %d\n\n", n, frList(6*n-5, 6), depends, n) +
		fmt.Sprintf("## Design Items\n\n- Desk%d\n- Desk%d\n\n## Design Reference\n\nN/A\n\n## Acceptance Criteria\n\n", 2*n-1, 2*n) +
		repeat(6, func(k int) string { return fmt.Sprintf("- **AC-%d** "+criterion+" (FR-%03d)\n", k, 6*n-6+k, 6*n-6+k) })
}

// shape is an input on which a careless algorithm would be quadratic. With no gate, it may be refused.
type shape struct {
	name, gate string
	size       int
	make       func(size int) files
}

func with(project files, more files) files {
	for name, text := range more {
		project[name] += text
	}
	return project
}

func linkedTable(frs int, br func(n int) int) files {
	return files{
		"brd.md": section("Business Requirements", "ID | Requirement", frs/10, func(n int) string { return fmt.Sprintf("BR-%06d | Book a visit", n) }),
		"prd.md": section("Functional Requirements", "ID | Requirement | BR", frs, func(n int) string { return fmt.Sprintf("FR-%d | Note the visit | BR-%06d", n, br(n)) }),
	}
}

// word spells a number in letters, since names seldom differ only in digits.
func word(n int) string {
	return strings.Map(func(digit rune) rune { return 'a' + digit - '0' }, fmt.Sprintf("%05d", n))
}

// megabyte is a PRD of size bytes that repeats a piece.
func megabyte(name, start, piece string) shape {
	return shape{"1 MB of " + name, "", 1 << 20, func(size int) files {
		return with(chain(21), files{"docs/prd.md": "\n## More\n\n" + start + strings.Repeat(piece, size/len(piece))})
	}}
}

// testFiles makes 20 Python tests to a file, of which the first is traced, and their results. name gives a test's name.
func testFiles(results int, name func(file, test int) string) files {
	const perFile = 20
	project := chain(2100)
	project["reports/junit.xml"] = "<testsuite>\n" + repeat(results/perFile, func(file int) string {
		project[fmt.Sprintf("tests/test_m%d.py", file)] = fmt.Sprintf("# Feature-%03d AC-%d\n", file%100+1, file/100%6+1) +
			repeat(perFile, func(test int) string { return "def " + name(file, test) + "():\n    check()\n" })
		return repeat(perFile, func(test int) string {
			return fmt.Sprintf("<testcase classname=\"tests.test_m%d\" name=\"%s\"/>\n", file, name(file, test))
		})
	}) + "</testsuite>\n"
	return project
}

// placelessTests is testFiles as Jest reports it, with a describe block's title and no file.
func placelessTests(results int, title func(file, test int) string) files {
	const perFile = 20
	project := chain(2100)
	project["reports/junit.xml"] = "<testsuites>\n" + repeat(results/perFile, func(file int) string {
		project[fmt.Sprintf("tests/m%d.test.js", file)] = fmt.Sprintf("describe('desk %s', () => {\n// Feature-%03d AC-%d\n", word(file), file%100+1, file/100%6+1) +
			repeat(perFile, func(test int) string { return "it('" + title(file, test) + "', () => check());\n" }) + "});\n"
		return "<testsuite>\n" + repeat(perFile, func(test int) string {
			return fmt.Sprintf("<testcase classname=\"desk %[1]s %[2]s\" name=\"desk %[1]s %[2]s\"/>\n", word(file), title(file, test))
		}) + "</testsuite>\n"
	}) + "</testsuites>\n"
	return project
}

func uniqueName(file, test int) string { return "test_" + word(file) + "_" + word(test) }

func sharedName(_, test int) string { return uniqueName(0, test) }

var shapes = []shape{
	{"One table of 100,000 rows", "PRD", 100_000, func(size int) files { return linkedTable(size, func(n int) int { return (n + 9) / 10 }) }},
	{"100,000 links, all broken", "PRD", 100_000, func(size int) files { return linkedTable(size, func(n int) int { return 900_000 + n }) }},
	{"500 feature folders of Kiro", "PRD,plan", 500, func(size int) files {
		project := files{}
		for n := range size {
			project[".kiro/specs/"+word(n)+"/requirements.md"] = repeat(10, func(n int) string {
				return fmt.Sprintf("### Requirement %d: Visits\n\n%s\n", n, strings.Repeat("1. WHEN a visit is booked, THE Clinic SHALL confirm it\n", 5))
			})
			project[".kiro/specs/"+word(n)+"/tasks.md"] = repeat(10, func(n int) string {
				return fmt.Sprintf("- [ ] %d. Confirm visits\n  - _Requirements: %[1]d.1-%[1]d.4_\n", n)
			})
		}
		return project
	}},
	{"500 feature folders of Spec Kit", "PRD,plan", 500, func(size int) files {
		project := files{}
		for n := range size {
			project["specs/"+word(n)+"/spec.md"] = repeat(5, func(n int) string {
				return fmt.Sprintf("### User Story %d - Visits (Priority: P1)\n\n1. "+criterion+"\n\n", n, n)
			}) + "## Requirements\n\n" + repeat(20, func(n int) string { return fmt.Sprintf("- **FR-%03d**: System MUST confirm a visit\n", n) })
			project["specs/"+word(n)+"/tasks.md"] = repeat(40, func(n int) string {
				return fmt.Sprintf("- [ ] T%03d [US%d] Confirm visits in src/visit.go (FR-%03d)\n", n, n%4+1, n%20+1)
			})
		}
		return project
	}},
	{"500 epics of BMAD", "PRD,plan", 500, func(size int) files {
		project := files{"_bmad-output/prd.md": "## Functional Requirements\n\n" + repeat(10*size, func(n int) string {
			return fmt.Sprintf("- FR%d: A nurse can confirm a visit of kind %s\n", n, word(n))
		})}
		for epic := 1; epic <= size; epic++ {
			project[fmt.Sprintf("_bmad-output/epic-%d.md", epic)] = fmt.Sprintf("# Epic %d: Visits\n\n**FRs covered:** FR%d–FR%d\n\n", epic, 10*epic-9, 10*epic-1) +
				repeat(5, func(n int) string { return fmt.Sprintf("## Story %d.%d: Check in\n\n"+criterion+"\n\n", epic, n, n) })
		}
		return project
	}},
	{"10,000 business rules", "BRD", 10_000, func(size int) files {
		return with(chain(21), files{"docs/brd.md": section("Business Rules", "ID | Rule | Scope | Source", size, func(n int) string {
			return fmt.Sprintf("BRU-%d | A visit of kind %s lasts 20 minutes | Visits | Handbook", n, word(n))
		})})
	}},
	{"10,000 Components and actors by name", "BRD,SAD,plan", 10_000, func(size int) files {
		project := chain(21)
		delete(project, "docs/features/Feature-001.md")
		return with(project, files{
			"docs/brd.md": section("Actors", "ID | Actor | Type", size, func(n int) string { return fmt.Sprintf("AT-%d | Lab %s | External", n, word(n)) }) +
				"## Business Flows\n\n" + repeat(size, func(n int) string { return "1. The lab " + word(n) + " sends a result.\n" }),
			"docs/sad.md": "## System Context\n\n```mermaid\n" + repeat(size, func(n int) string { return "a --> b[Lab " + word(n) + "]\n" }) + "```\n\n" +
				section("More Components", "Component | Module | Realizes", size, func(n int) string { return "Reader " + word(n) + " | Clinic1 | FR-001" }),
			"docs/features/Feature-001.md": feature(1, 0, 1) + "\n## Design Items\n\n" + repeat(size, func(n int) string { return "- Reader " + word(n) + "\n" }),
		})
	}},
	{"5,000 Features in one line", "plan", 5000, func(size int) files { return chain(21 * size) }},
	{"5,000 Features in one cycle", "plan", 5000, func(size int) files {
		project := chain(21 * size)
		project["docs/features/Feature-001.md"] = feature(1, size, size)
		return project
	}},
	{"100,000 test results", "Release", 100_000, func(size int) files {
		return with(chain(2100), files{"reports/junit.xml": "<testsuite>\n" + repeat(size, func(n int) string {
			return fmt.Sprintf("<testcase classname=\"visits\" name=\"test_F%03d_AC%d_case_%d\"/>\n", n%100+1, n/100%6+1, n)
		}) + "</testsuite>\n"})
	}},
	{"100,000 results of 5,000 files, shared names", "Release", 100_000, func(size int) files { return testFiles(size, sharedName) }},
	{"100,000 results of 5,000 files, shared names and no places", "Release", 100_000, func(size int) files { return placelessTests(size, sharedName) }},
	{"A small chain among 100,000 other files", "PRD", 100_000, func(size int) files {
		project := chain(210)
		for n := range size {
			project[fmt.Sprintf("src/p%d/q%d/f%d%s", n/1000, n/50%20, n, [...]string{".go", ".ts", ".json", ".png", ".md"}[min(n%50/12, 4)])] = "x\n"
		}
		return project
	}},
	megabyte("unclosed links", "", "[a]("), megabyte("unclosed emphasis", "", "*a_ "),
	megabyte("escaped pipes in code", "| a | b |\n|---|---|\n", "| `a\\|b` | c |\n"), megabyte("cells in one row", "| a | b |\n|---|---|\n", "| FR-1 "),
	megabyte("IDs on one line", "#### FR-7 All\n\n", "(BR-1) not "), megabyte("labels on one line", "#### FR-7 All\n\n", "**a:** b · "),
	megabyte("unclosed fences", "", "```a\n"), megabyte("unclosed comments", "", "<!-- a\n"), megabyte("headings", "", "# a\n"),
	megabyte("lists 99 deep", "", strings.Repeat("- ", 99)+"a\n"), megabyte("blank lines in a deep list", strings.Repeat("- ", 99)+"a\n", "\n"),
	megabyte("list items", "", "- a\n"), megabyte("one ID defined again", "## Functional Requirements\n", "- FR-1: a\n"),
}
