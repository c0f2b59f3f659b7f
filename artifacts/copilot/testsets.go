package copilot

import (
	"encoding/csv"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// testName drops the tests or evaluations folder and the suffixes.
func testName(inside string) string {
	_, rest, _ := strings.Cut(inside, "/")
	return path.Join(path.Dir(rest), stem(rest))
}

// test reads a file in a folder of tests. It returns nothing for a file that holds no test.
func (r *reader) test(name, inside string) []Test {
	if isStudioFile(name) {
		file, root := r.studioFile(name, testRole)
		return evaluation(file, root, inside)
	}
	if info, err := fs.Stat(r.fsys, name); err == nil && info.Size() == 0 || strings.EqualFold(stem(name), "readme") {
		return nil
	}
	// A file in a format that is not known counts by its name alone, so it is not opened.
	test := Test{File: &File{Path: name, Name: testName(inside)}}
	if strings.EqualFold(path.Ext(name), ".csv") {
		test.Text = r.text(name)
		if rows := test.readCSV(); rows == 0 && len(test.Faults) == 0 {
			return nil
		}
	}
	return []Test{test}
}

// readCSV returns the number of rows under the header. Only a CSV with a question column is a test set, and Parsed.
func (t *Test) readCSV() (rows int) {
	table := decode.CSV(t.Text)
	table.FieldsPerRecord = -1
	// Comment lines may come before the header.
	table.Comment = '#'
	header, err := table.Read()
	table.Comment = 0
	column := slices.IndexFunc(header, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "question") })
	if err == nil && column < 0 {
		// Some other table, which may be another tool's to judge.
		table.LazyQuotes = true
	}
	for err == nil {
		var row []string
		if row, err = table.Read(); err != nil {
			break
		}
		if column < 0 {
			rows++
		} else if column < len(row) && strings.TrimSpace(row[column]) != "" {
			line, _ := table.FieldPos(column)
			t.Questions, rows = append(t.Questions, Field{strings.TrimSpace(row[column]), line}), rows+1
		}
	}
	if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
		t.fault(syntax.StartLine, "is not valid CSV ("+syntax.Err.Error()+")", "quote the cell, and double each quotation mark inside it")
	}
	t.Parsed = column >= 0 && errors.Is(err, io.EOF)
	return rows
}

// evaluation returns nothing for a file that parses and has no cases, such as the EvaluationSet that holds the graders.
func evaluation(file *File, root *yaml.Node, inside string) []Test {
	named := *file
	named.Name = testName(inside)
	test := Test{File: &named}
	cases := append(elements(root, "rows"), elements(root, "transcriptDefinition", "testActivities")...)
	for _, row := range cases {
		if input := field(row, "input"); input.Value != "" {
			test.Questions = append(test.Questions, input)
		}
		for _, step := range elements(row, "expectedExecutionSteps") {
			if _, topic, isTopic := strings.Cut(field(step, "schemaName").Value, ".topic."); isTopic {
				test.Topics = append(test.Topics, topic)
			}
		}
	}
	if len(cases) == 0 && len(file.Faults) == 0 {
		return nil
	}
	return []Test{test}
}
