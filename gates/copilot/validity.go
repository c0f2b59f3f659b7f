package copilot

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/tas-audit/tas-audit/artifacts"
	mcs "github.com/tas-audit/tas-audit/artifacts/copilot"
	"github.com/tas-audit/tas-audit/gates"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
	"github.com/tas-audit/tas-audit/rules"
)

// What Copilot Studio imports from one CSV file.
const (
	mostQuestions   = 100
	longestQuestion = 1000
)

const validFilesCheckID = "copilot.valid-files"

func validityChecks() []check {
	return []check{
		{rule: validFiles, Check: gates.Check{
			ID: validFilesCheckID, Section: gates.Quality, Title: "every file is valid",
			Doc: "A file is invalid when it is empty or not one YAML mapping, repeats a key or a node id, has no root kind, or holds _REPLACE; " +
				"a dialog, when it lacks beginDialog, has a root key inside it or has a node of unknown kind; a topic, when beginDialog lacks kind or id; " +
				"a child agent, when it has action nodes; a knowledge source, when it has no source. " +
				"The files beside agent.mcs.yml, that file and upload stubs need no kind. This is not validation against the whole schema. " +
				"One invalid file makes the agent NOT_READY.",
			Fails: "Two nodes of one topic with id: ask_date", Holds: "A topic with kind, beginDialog and an id of its own on each node",
		}},
		{rule: conventions, Check: gates.Check{
			ID: "copilot.conventions", Section: gates.Quality, Title: "conditions, variables, inputs and child agents follow the conventions",
			Doc: "Finds slips that leave a file valid: a condition without =, a variable outside Topic., Global., System. and User., " +
				"inputs that disagree with inputType, a kind that does not belong in its folder, an unknown type of knowledge source, and a child agent without a description, " +
				"instructions or the OnToolSelected trigger. Power Fx is not parsed.",
			Fails: "condition: Topic.Days > 3", Holds: "condition: =Topic.Days > 3",
		}},
		{rule: testSets, Check: gates.Check{
			ID: "copilot.test-sets", Section: gates.Quality, Title: "every test set parses and is within the import limits",
			Doc: "A CSV test set parses and has at most 100 questions of at most 1,000 characters, and an evaluation file is valid. " +
				"A malformed file counts as no topic's test, and makes the agent NOT_READY.",
			Fails: "tests/Renew.csv with 101 questions", Holds: "tests/Renew.csv with the header question,expectedResponse and 12 rows",
		}},
	}
}

func fromProblem(file *mcs.File, problem artifacts.Problem) rules.Finding {
	return about(file, "file", problem.At.Line, problem.Observed, problem.Fix)
}

func validFiles(s *subject) outcome {
	result := examined(len(s.Files))
	for _, file := range s.invalid {
		for _, fault := range file.Faults {
			result.fail(fromProblem(file, fault))
		}
	}
	return result
}

func conventions(s *subject) outcome {
	parsed := where(s.Files, func(file *mcs.File) bool { return file.Parsed })
	result := examinedOr(len(parsed), "no file could be parsed")
	for _, file := range parsed {
		for _, doubt := range file.Doubts {
			result.warn(fromProblem(file, doubt))
		}
	}
	return result
}

func testSets(s *subject) outcome {
	sets := where(s.tests, func(test mcs.Test) bool { return test.Parsed })
	result := examinedOr(len(sets)+len(s.malformedTests), "no CSV test set or valid evaluation file")
	for _, file := range s.malformedTests {
		result.fail(fromProblem(file, file.Faults[0]))
	}
	for _, set := range sets {
		if !strings.EqualFold(path.Ext(set.Path), ".csv") {
			continue
		}
		if len(set.Questions) > mostQuestions {
			result.warn(about(set.File, "file", set.Questions[mostQuestions].Line, "has "+phrase.Count(len(set.Questions), "question"),
				fmt.Sprintf("split it into files of at most %d", mostQuestions)))
		}
		for _, question := range set.Questions {
			if length := utf8.RuneCountInString(question.Value); length > longestQuestion {
				result.warn(about(set.File, "file", question.Line, "a question has "+phrase.Count(length, "character"),
					fmt.Sprintf("shorten it to %d", longestQuestion)))
			}
		}
	}
	return result
}
