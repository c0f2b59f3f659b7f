package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/tas-audit/tas-audit/gates"
)

// mostAnnotations is how many of each type GitHub keeps from one step. It drops the rest without a word.
const mostAnnotations = 10

var (
	githubMessage  = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub writes the text report, and then the workflow commands that annotate it.
func writeGitHub(out *bufio.Writer, audit *gates.Audit, options Options) error {
	if err := writeText(out, audit, options); err != nil {
		return err
	}
	byType := map[string][]entry{}
	for _, e := range entries(audit) {
		// What was settled before this change would be noted on every pull request. The log still shows it.
		if e.weight == waived && e.New != nil && !*e.New {
			continue
		}
		byType[annotationType(e.weight)] = append(byType[annotationType(e.weight)], e)
	}
	var rest []entry
	for _, kind := range []string{"error", "warning", "notice"} {
		shown, left := within(byType[kind], mostAnnotations, "the log of this step lists them")
		for _, e := range shown {
			annotate(out, kind, e, options.Prefix)
		}
		rest = append(rest, left...)
	}
	if len(rest) > 0 {
		fmt.Fprintf(out, "::group::%d more, without an annotation\n", len(rest))
		for _, e := range rest {
			fmt.Fprintln(out, e.line(options.Prefix))
		}
		fmt.Fprintln(out, "::endgroup::")
	}
	return nil
}

func annotationType(w weight) string {
	switch w {
	case couldNotRun, blocking:
		return "error"
	case warning:
		return "warning"
	}
	return "notice"
}

func annotate(out *bufio.Writer, kind string, e entry, prefix string) {
	fmt.Fprintf(out, "::%s ", kind)
	if e.File != "" {
		fmt.Fprintf(out, "file=%s,", githubProperty.Replace(Plain(prefix+e.File)))
		if e.Line > 0 {
			fmt.Fprintf(out, "line=%d,", e.Line)
		}
	}
	fmt.Fprintf(out, "title=%s::%s\n", githubProperty.Replace(Plain(e.heading())), githubMessage.Replace(e.message()))
}
