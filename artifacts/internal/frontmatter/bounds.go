// Package frontmatter is the one reader of the YAML at the top of a Markdown file.
package frontmatter

import "strings"

// Block is the frontmatter of a text. Its offsets are all 0 when there is none.
type Block struct {
	text string
	// Start and End bound the YAML, and Body is where the Markdown starts.
	Start, End, Body int
	// Unclosed is true when no line ends it. End is then the end of the text.
	Unclosed bool
}

// Found reports whether the text has frontmatter, which may be empty.
func (b Block) Found() bool { return b.Start > 0 }

// Find finds frontmatter as people write it. It does so by itself, because goldmark's extension takes "..." or a rule
// under a title as reason to swallow the whole body.
func Find(text string) Block {
	// Generators put a comment above it, which must not cost the document its status.
	top := strings.TrimLeft(text, "\n")
	for strings.HasPrefix(top, "<!--") && strings.Contains(top, "-->") {
		_, top, _ = strings.Cut(top, "-->")
		top = strings.TrimLeft(top, "\n")
	}
	below, opens := strings.CutPrefix(top, "---\n")
	if !opens || !looksLikeYAML(below) {
		return Block{}
	}
	return closeAt(text, len(text)-len(below), func(line string) bool {
		return line == "..." || len(line) >= 3 && strings.Trim(line, "-") == ""
	})
}

// FindAtTop finds frontmatter as the platforms of agents do: between two lines of three dashes, from the first line.
func FindAtTop(text string) Block {
	isRule := func(line string) bool { return strings.TrimRight(line, " \t") == "---" }
	first, _, _ := strings.Cut(text, "\n")
	if !isRule(first) {
		return Block{}
	}
	return closeAt(text, min(len(first)+1, len(text)), isRule)
}

// looksLikeYAML tells frontmatter from the text under a rule. A YAML comment looks like a heading, but is not set apart.
func looksLikeYAML(below string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(below, "\n"), "\n")
	name, _, hasColon := strings.Cut(first, ":")
	isKey := hasColon && !strings.ContainsAny(name, "*#|>")
	isComment := strings.HasPrefix(below, "#") && !strings.HasPrefix(below[len(first):], "\n\n")
	return isKey || isComment || strings.Contains(below[:min(len(below), 400)], "artifact-status")
}

func closeAt(text string, start int, closes func(line string) bool) Block {
	at := start
	for line := range strings.Lines(text[start:]) {
		if closes(strings.TrimSuffix(line, "\n")) {
			return Block{text: text, Start: start, End: at, Body: at + len(line)}
		}
		at += len(line)
	}
	return Block{text: text, Start: start, End: at, Body: at, Unclosed: true}
}

// linesAbove counts the lines before the YAML.
func (b Block) linesAbove() int { return strings.Count(b.text[:b.Start], "\n") }

func (b Block) yaml() string { return b.text[b.Start:b.End] }
