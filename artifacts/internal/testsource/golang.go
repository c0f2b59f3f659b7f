package testsource

import (
	"slices"
	"strings"
)

func (s *source) findGoTests() []Test {
	var tests []Test
	for i := s.next(0); i < len(s.code); i = s.next(s.endOfStatement(i)) {
		if wordAt(s.code, i) != "func" {
			continue
		}
		test, at := Test{Line: s.line(i)}, s.next(i+len("func"))
		if s.at(at) == '(' { // A method of a testify suite.
			for _, word := range s.words(at, s.after(at)) {
				test.Groups = []string{word}
			}
			at = s.next(s.after(at))
		}
		test.Name = wordAt(s.code, at)
		open := at + len(test.Name)
		parameters, body := s.code[open:s.after(open)], s.next(s.after(open))
		takesT := strings.Contains(parameters, "*") && hasSuffix(strings.TrimRight(parameters, " \t\n,)"), ".T", ".F", "*T")
		if (hasWordPrefix(test.Name, "Test") || hasWordPrefix(test.Name, "Fuzz")) && s.at(body) == '{' &&
			(takesT && test.Groups == nil || parameters == "()" && test.Groups != nil) {
			test.Comment = s.commentAbove(i, i)
			tests = s.addGoTest(tests, test, body, body, 0)
		}
	}
	return tests
}

// addGoTest adds a test, whose body opens at an offset within the top function's, and then its subtests.
func (s *source) addGoTest(tests []Test, test Test, top, body, depth int) []Test {
	self, end := len(tests), s.after(body)
	tests = append(tests, test)
	for i, nesting := body+1, 0; i < end; i++ {
		switch s.code[i] {
		case '{':
			nesting++
		case '}':
			nesting--
		case '.':
			method := wordAt(s.code, i+1)
			open := i + 1 + len(method)
			switch {
			case s.at(open) != '(':
			case method == "Attr":
				if values := s.literalsIn(open, s.after(open)); len(values) > 0 && s.onT(i) {
					tests[self].Tags = append(tests[self].Tags, strings.Join(values, " "))
				}
			case isOneOf(method, "Skip", "Skipf", "SkipNow") && nesting == 0 && s.onT(i):
				tests[self].Skipped = true
			case method == "Run" && depth < deepest:
				if arguments := s.arguments(open); len(arguments) == 2 && (s.onT(i) || wordAt(s.code, arguments[1].start) == "func") {
					tests = s.addSubtests(tests, tests[self], arguments, i, top, depth+1)
					i = s.after(open) - 1
				}
			}
		}
	}
	return tests
}

// onT reports whether the dot at an offset follows a name that a *testing.T usually has.
func (s *source) onT(dot int) bool {
	start := dot
	for isWordByte(s.at(start - 1)) {
		start--
	}
	return isOneOf(s.code[start:dot], "t", "tt", "tb", "f", "s", "suite") || strings.HasSuffix(s.code[:dot], ".T()")
}

func (s *source) addSubtests(tests []Test, parent Test, arguments []span, dot, top, depth int) []Test {
	subtest := func(title string, start int) Test {
		return Test{Name: parent.Name + "/" + title, Groups: parent.Groups, Tags: slices.Clone(parent.Tags),
			Comment: s.commentAbove(start, start), Line: s.line(start), Skipped: parent.Skipped}
	}
	title, literal := s.literal(arguments[0].start)
	if !literal {
		for _, row := range s.tableRows(top, dot, strings.TrimSpace(s.code[arguments[0].start:arguments[0].end])) {
			title, _ := s.literal(row.title)
			tests = append(tests, subtest(title, row.start))
		}
		return tests
	}
	test := subtest(title, s.next(s.lineStarts[s.line(dot)-1]))
	if last := s.previous(arguments[1].end); s.at(last) == '}' {
		for i := arguments[1].start; i < last; i = s.after(i) {
			if s.code[i] == '{' {
				return s.addGoTest(tests, test, top, i, depth)
			}
		}
	}
	return append(tests, test)
}

type tableRow struct{ start, title int }

// tableRows finds the rows that give t.Run its title, which is a field (c.name) or a map's key, in the table of the nearest loop.
func (s *source) tableRows(top, run int, title string) []tableRow {
	loop := strings.LastIndex(s.code[top:run], " range ")
	if loop < 0 {
		return nil
	}
	start := top + loop + len(" range ")
	if name := wordAt(s.code, start); name != "" && name != "map" {
		declaration := strings.LastIndex(s.code[top:start], name+" := ")
		if declaration < 0 {
			return nil
		}
		start = top + declaration + len(name+" := ")
	}
	_, field, isField := strings.Cut(title, ".")
	firstField := ""
	for i := start; i < run && s.code[i] != '\n'; i = s.after(i) {
		switch {
		case s.code[i] != '{':
		case strings.HasSuffix(s.code[:s.previous(i)+1], "struct"):
			firstField = wordAt(s.code, s.next(i+1))
		case isField:
			return s.rowsWithField(i, field, field == firstField)
		default:
			var rows []tableRow
			for _, row := range s.arguments(i) {
				if s.code[row.start] == inString && wordAt(title, 0) == title {
					rows = append(rows, tableRow{row.start, row.start})
				}
			}
			return rows
		}
	}
	return nil
}

func (s *source) rowsWithField(table int, field string, comesFirst bool) []tableRow {
	var rows []tableRow
	for _, row := range s.arguments(table) {
		for i, cell := range s.arguments(row.start) {
			title := cell.start
			if strings.HasPrefix(s.code[title:], field+":") {
				title = s.next(title + len(field) + 1)
			} else if i > 0 || !comesFirst {
				continue
			}
			if s.at(title) == inString {
				rows = append(rows, tableRow{row.start, title})
			}
		}
	}
	return rows
}
