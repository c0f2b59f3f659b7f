package hook

import (
	"os"
	"strings"
)

// toolInput has the fields of Write, Edit and MultiEdit.
type toolInput struct {
	FilePath string `json:"file_path"`
	Content  string `json:"content"`
	replacement
	Edits []replacement `json:"edits"`
}

type replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

// proposal is the text of a file before and after an edit.
type proposal struct {
	before, after string
	// isPartial is true when the edit does not fit the file. The two texts are then only the pieces that it names.
	isPartial bool
}

func (e event) proposal() proposal {
	saved := savedText(e.path())
	if e.Tool == "Write" {
		return proposal{before: saved, after: e.Input.Content}
	}
	edits := e.Input.Edits
	if len(edits) == 0 {
		edits = []replacement{e.Input.replacement}
	}
	text := saved
	for _, edit := range edits {
		var fits bool
		text, fits = edit.applyTo(text)
		if !fits {
			return piecesOf(edits)
		}
	}
	return proposal{before: saved, after: text}
}

func piecesOf(edits []replacement) proposal {
	pieces := proposal{isPartial: true}
	for _, edit := range edits {
		pieces.before += edit.Old + "\n"
		pieces.after += edit.New + "\n"
	}
	return pieces
}

// savedText is empty for a file that is new or cannot be read.
func savedText(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > mostBytes {
		return ""
	}
	data, _ := os.ReadFile(path)
	return string(data)
}

func (r replacement) applyTo(text string) (edited string, fits bool) {
	if r.Old == "" {
		return r.New, strings.TrimSpace(text) == ""
	}
	if !strings.Contains(text, r.Old) {
		// An agent writes LF, whatever line ends the file has.
		text = withLF(text)
	}
	found := strings.Count(text, r.Old)
	return strings.ReplaceAll(text, r.Old, r.New), found == 1 || found > 1 && r.All
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
