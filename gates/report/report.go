// Package report writes an audit in each output format.
package report

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/tas-audit/tas-audit/gates"
)

// Options are the choices that are not part of the result.
type Options struct {
	// Color is for the text format on a terminal.
	Color bool
	// Verbose shows every finding and check, where the text format would cut a long list.
	Verbose bool
	// Version is the program's, for the formats that name their tool.
	Version string
	// Prefix is the root's path inside its repository, with a closing slash, for the formats that CI systems read.
	// For the lines format, it is the way to the root from where the reader stands.
	Prefix string
}

// A writer leaves write errors to the buffer, which keeps the first one.
type writer func(out *bufio.Writer, audit *gates.Audit, options Options) error

var formats = []struct {
	name  string
	write writer
}{
	{"text", writeText},
	{"json", writeJSON},
	{"markdown", writeMarkdown},
	{"html", writeHTML},
	{"sarif", writeSARIF},
	{"github", writeGitHub},
	{"gitlab", writeGitLab},
	{"junit", writeJUnit},
	{"lines", writeLines},
}

// Formats returns the names that Write takes.
func Formats() []string {
	names := make([]string, len(formats))
	for n, format := range formats {
		names[n] = format.name
	}
	return names
}

// Write writes the audit in the named format.
func Write(w io.Writer, format string, audit *gates.Audit, options Options) error {
	if w == nil || audit == nil {
		return errors.New("a report needs an audit and a writer")
	}
	for _, known := range formats {
		if known.name == format {
			out := bufio.NewWriter(w)
			if err := known.write(out, audit, options); err != nil {
				return err
			}
			return out.Flush()
		}
	}
	return fmt.Errorf("there is no format %q", format)
}
