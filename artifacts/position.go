package artifacts

import (
	"cmp"
	"strconv"
)

// Position is a line of a file. File is relative to the root, with forward slashes. Line counts from 1; 0 is the whole file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Compare orders positions by file, then line.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line))
}

// Problem is something wrong with a file, and the next step that fixes it.
type Problem struct {
	At       Position
	Observed string
	Fix      string
}

func (p *Problem) Error() string {
	message := p.Observed
	if p.At.File != "" {
		message = p.At.String() + ": " + message
	}
	if p.Fix != "" {
		message += "; " + p.Fix
	}
	return message
}
