package testsource

import "strings"

// annotations is what the annotations, attributes or decorators of a declaration say.
type annotations struct {
	tags, rows, labels     []string
	test, skipped, fixture bool
}

// annotationsAt reads those that start at an offset, and gives the offset of what they annotate.
func (s *source) annotationsAt(i int) (annotations, int) {
	var marks annotations
	for {
		switch {
		case s.at(i) == '@' && s.lang != csharp && s.lang != php && s.lang != rust:
			end := i + 1
			for isWordByte(s.at(end)) || s.at(end) == '.' {
				end++
			}
			if s.at(end) == '(' {
				end = s.after(end)
			}
			s.annotate(&marks, span{i + 1, end})
			i = s.next(end)
		case s.at(i) == '[' && s.lang == csharp, s.at(i) == '#' && s.at(i+1) == '[':
			if s.code[i] == '#' {
				i++
			}
			for _, attribute := range s.arguments(i) {
				s.annotate(&marks, attribute)
			}
			i = s.next(s.after(i))
		default:
			return marks, i
		}
	}
}

func (s *source) annotate(marks *annotations, at span) {
	code := strings.Join(strings.Fields(s.code[at.start:at.end]), "")
	name, arguments := code, ""
	if i := strings.IndexAny(code, "(="); i >= 0 {
		name, arguments = code[:i], code[i:]
	}
	name = strings.TrimSuffix(name[strings.LastIndexAny(name, `.:\`)+1:], "Attribute")
	marksTest := isOneOf(name, "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "TestCase", "TestCaseSource",
		"TestMethod", "DataTestMethod", "test", "rstest", "test_case") || hasSuffix(name, "Fact", "Theory")
	marks.test = marks.test || marksTest
	marks.fixture = marks.fixture || name == "fixture"
	// A skip on one row of data, or under a condition, leaves the test running.
	marks.skipped = marks.skipped || isOneOf(name, "Disabled", "Ignore", "Explicit", "ignore", "skip", "xfail", "expectedFailure") ||
		(marksTest || name == "Suite") && skipsByArgument(arguments)
	marks.labels = append(marks.labels, s.labelsIn(name, at)...)
	switch {
	case arguments != "" && givesRows(name):
		marks.rows = append(marks.rows, s.written(at.start, at.end))
	case arguments != "" || !marksTest && name != "":
		marks.tags = append(marks.tags, s.written(at.start, at.end))
	}
}

func givesRows(annotation string) bool {
	return isOneOf(annotation, "parametrize", "expand", "InlineData", "TestCase", "DataRow", "CsvSource", "ValueSource", "TestWith", "case", "test_case")
}

// labelsIn finds the display names that an annotation gives: @DisplayName("…"), or an argument such as DisplayName = "…".
func (s *source) labelsIn(annotation string, at span) (labels []string) {
	open := at.start + strings.IndexByte(s.code[at.start:at.end], '(')
	if open < at.start {
		return nil
	}
	takesLabel := isOneOf(annotation, "DisplayName", "TestDox", "TestMethod", "DataTestMethod") || s.lang == swift && isOneOf(annotation, "Test", "Suite")
	for _, argument := range s.arguments(open) {
		start, key := argument.start, wordAt(s.code, argument.start)
		isLabelKey := isOneOf(key, "DisplayName", "TestName", "testName") || key == "name" && hasSuffix(annotation, "Test")
		if isLabelKey {
			start = s.next(s.next(start+len(key)) + 1)
		}
		label, isString := s.literal(start)
		if isString && (takesLabel || isLabelKey) {
			labels = append(labels, label)
		}
	}
	return labels
}

func skipsByArgument(arguments string) bool {
	has := func(part string) bool { return strings.Contains(arguments, part) }
	return has("enabled=false") || has("Skip=") && !has("SkipUnless=") && !has("SkipWhen=") || has(".disabled(") && !has(".disabled(if:")
}
