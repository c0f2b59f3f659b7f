package evidence

import (
	"iter"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

type goTestName struct{ suite, name string }

func goParents(test Test) iter.Seq[goTestName] {
	return func(yield func(goTestName) bool) {
		if !strings.HasPrefix(test.Name, "Test") && !strings.HasPrefix(test.Name, "Fuzz") {
			return
		}
		for i := range len(test.Name) {
			if test.Name[i] == '/' && !yield(goTestName{test.Suite, test.Name[:i]}) {
				return
			}
		}
	}
}

// skipHollowParents marks as skipped each Go test that passed only because all of its subtests were skipped.
func skipHollowParents(tests []Test) {
	aboveSkip, aboveRun := map[goTestName]bool{}, map[goTestName]bool{}
	for _, test := range tests {
		if test.Outcome == artifacts.Skipped {
			for parent := range goParents(test) {
				aboveSkip[parent] = true
			}
		}
	}
	if len(aboveSkip) == 0 {
		return
	}
	for _, test := range tests {
		if test.Outcome != artifacts.Skipped && !aboveSkip[goTestName{test.Suite, test.Name}] {
			for parent := range goParents(test) {
				aboveRun[parent] = true
			}
		}
	}
	for i, test := range tests {
		if name := (goTestName{test.Suite, test.Name}); test.Outcome == artifacts.Passed && aboveSkip[name] && !aboveRun[name] {
			tests[i].Outcome, tests[i].Message = artifacts.Skipped, "every subtest was skipped"
		}
	}
}
