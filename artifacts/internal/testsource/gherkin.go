package testsource

import (
	"slices"
	"strings"
)

// readGherkin reads Gherkin with English keywords.
func readGherkin(text string) File {
	var tests []Test
	var header []string
	var open groups
	var tags, comment []string
	fence, number := "", 0
	for line := range strings.Lines(text) {
		line, number = strings.TrimSpace(line), number+1
		if len(open) == 0 {
			header = append(header, line)
		}
		keyword, title, _ := strings.Cut(line, ":")
		switch title = strings.TrimSpace(title); {
		case fence != "":
			if strings.HasPrefix(line, fence) {
				fence = ""
			}
		case hasPrefix(line, `"""`, "```"):
			fence = line[:3]
		case line == "":
			comment = nil
			continue
		case line[0] == '#':
			comment = append(comment, strings.TrimSpace(strings.TrimLeft(line, "#")))
			continue
		case line[0] == '@':
			line, _, _ = strings.Cut(line, " #")
			tags = append(tags, strings.Fields(line)...)
			continue
		case len(tests) > 0 && hasPrefix(line, "Given ", "When ", "Then ", "And ", "But ", "* "):
			tests[len(tests)-1].Empty = false
		case keyword == line:
		case isOneOf(keyword, "Feature", "Ability", "Business Need"):
			open = groups{{name: title, tags: tags, skipped: tagsSkip(tags)}}
		case keyword == "Rule":
			open = append(open[:min(1, len(open))], group{name: title, tags: tags, skipped: tagsSkip(tags)})
		case isOneOf(keyword, "Scenario", "Example", "Scenario Outline", "Scenario Template"):
			tests = append(tests, open.enclose(Test{Name: title, Titled: true, Tags: tags, Comment: prose(comment), Line: number, Skipped: tagsSkip(tags), Empty: true}))
		case isOneOf(keyword, "Examples", "Scenarios") && len(tests) > 0:
			outline := &tests[len(tests)-1]
			outline.Rows = append(outline.Rows, tags...)
		}
		tags, comment = nil, nil
	}
	return File{Header: strings.Join(header, "\n"), Tests: tests}
}

func tagsSkip(tags []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool {
		return isOneOf(strings.ToLower(tag), "@skip", "@ignore", "@disabled", "@pending", "@todo", "@fixme")
	})
}
