package kit

import (
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/frontmatter"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
)

// Input is a parsed file of the kit.
type Input struct {
	*outline.File
	FoundBy string
	// lostStatus is true when the file may state an approval that could not be read.
	lostStatus bool
}

// Outline parses a file. A kit's frontmatter is an agent's notes, which are often not valid YAML and define nothing,
// so a fault in it does not stop the audit.
func (k *Kit) Outline(reader *outline.Reader, identity outline.Identity, saved []byte) Input {
	input := Input{File: reader.Read(identity, saved)}
	if input.Failure == nil {
		return input
	}
	statesApproval := slices.Contains(k.StatusIn, identity.Stage().Key())
	if wasParsed := input.Text != ""; wasParsed && !statesApproval {
		input.Failure = nil // Its status is mistyped.
	} else if text := decode.Text(saved); !wasParsed && frontmatter.Find(text).Found() {
		input = Input{File: reader.Read(identity, []byte(withoutFrontmatter(text))), lostStatus: statesApproval}
	}
	return input
}

// withoutFrontmatter keeps every other byte in its place.
func withoutFrontmatter(text string) string {
	front := frontmatter.Find(text)
	end := front.Body
	if front.Unclosed {
		end = strings.Index(text, "---") + len("---")
	}
	blanked := []byte(text)
	for n, c := range blanked[:end] {
		if c != '\n' {
			blanked[n] = ' '
		}
	}
	return string(blanked)
}
