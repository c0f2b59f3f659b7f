package discover

import (
	"bytes"
	"io"
	"io/fs"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/frontmatter"
)

const headSize = 4096

// head is what the top of a file says of it.
type head struct {
	kind, title, id string
	listsFRs        bool
	isPrompt        bool
}

// readHead does not parse the Markdown, since most files that get here are no artifacts.
func readHead(saved []byte) (h head) {
	text := decode.Text(saved[:min(len(saved), headSize)])
	front := frontmatter.Find(text)
	keys, _ := front.Keys("") // A fault is reported when the file is read. Until then, the keys that can be seen count.
	for _, key := range keys {
		if key.Depth == 0 {
			h.take(strings.ToLower(strings.ReplaceAll(key.Name, "_", "-")), strings.Trim(key.Value, " \n\"'"))
		}
	}
	for line := range strings.Lines(text[front.Body:]) {
		if strings.HasPrefix(line, "#") {
			h.title = strings.TrimLeft(line, "# ")
			break
		}
	}
	return h
}

func (h *head) take(key, value string) {
	switch key {
	case "artifact", "artifact-type", "artifact-kind", "type", "doc-type", "document-type", "kind":
		h.kind = value
	case "title":
		h.title = value
	case "id", "feature-id":
		h.id = value
	case "implements-frs":
		h.listsFRs = true
	case "tools", "allowed-tools", "argument-hint", "applyto":
		h.isPrompt = true
	}
}

// isLFSPointer is true of what git leaves in place of a file that git-LFS has not fetched.
func isLFSPointer(saved []byte) bool {
	return bytes.HasPrefix(saved, []byte("version https://git-lfs.github.com/spec/"))
}

func lfsProblem(file string) *artifacts.Problem {
	return &artifacts.Problem{At: artifacts.Position{File: file}, Observed: "is a git-LFS pointer, not the document", Fix: "fetch it with git lfs pull"}
}

// peek returns the top of a file, or nothing when it cannot be read: its name or folder must then say what it is.
func peek(fsys fs.FS, name string) []byte {
	file, err := fsys.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data := make([]byte, headSize)
	n, _ := io.ReadFull(file, data)
	return data[:n]
}
