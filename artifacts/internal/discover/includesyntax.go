package discover

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// include is a place where a document asks its site generator or editor to show another file.
type include struct {
	target string
	line   int
}

const (
	// anyTarget is a path in quotes, or one with no space in it.
	anyTarget = `(?:\w+\s*=\s*)?(?:"([^"]+)"|'([^']+)'|([^\s"'<>{}()\[\]%]+))`
	// fileTarget has an extension, for the forms that a sentence could have too.
	fileTarget = `(?:\w+\s*=\s*)?["'(<]?([^\s"'<>{}()\[\]]+\.\w+)`
)

// includeForms have the target in their first group that matches. Few documents need them, so they are compiled late.
var includeForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		`(?:^|[^;-])-+8<-+[ \t]+` + anyTarget,                                                     // MkDocs snippets
		`\{\{\s*#include\s+` + anyTarget,                                                          // mdBook
		`\{%-?\s*include(?:[_-]\w+)?\s+` + anyTarget,                                              // Jekyll, Jinja, GitBook
		`\{\{[<%]\s*(?:include|readfile|import|embed)[\w-]*\s+` + anyTarget,                       // Hugo, Quarto
		"(?:```|~~~|:::)\\s*\\{include\\}\\s+" + anyTarget,                                        // MyST
		`!\[\[([^\]|#^]+)`,                                                                        // Obsidian
		`\{!\s*([^\s!]+\.\w+)`,                                                                    // markdown-include
		`\[!include\s*\[[^\]]*\]\(([^)\s]+)`,                                                      // DocFX
		`\]\(([^)\s]+)\s+['"]:include`,                                                            // Docsify
		`^import\s.*\sfrom\s+['"]([^'"]+\.mdx?)['"]`,                                              // MDX
		`^\s*(?:\{\{|<<\[|:\[[^\]]*\]\()([^\s{}()\[\]]+\.md)`,                                     // MultiMarkdown, Marked, Hercule
		`(?:<!--\s*[@#]?|^\s*(?:[@#<]|!+|::|\.\. ))(?:include|import)[\w-]*[\s:({]+` + fileTarget, // comments and preprocessors
		`^include::([^\s\[]+)\[`,                                                                  // AsciiDoc
	}, "|"))
})

// includeSigns are quick to search for. Every form has one of them.
var includeSigns = [...]string{"nclude", "NCLUDE", "8<", "![[", "{!", "{{", "<<[", "@import", ".md'", `.md"`, ".mdx", ":["}

// mayInclude passes over a sentence that only has the word "include" in it.
func mayInclude(text string, at int, sign string) bool {
	if sign != "nclude" && sign != "NCLUDE" {
		return true
	}
	before := strings.TrimRight(text[:max(at-1, 0)], " ")
	return strings.HasPrefix(text[at+len(sign):], "::") || strings.HasSuffix(before, "<!--") || strings.HasSuffix(before, "%-") ||
		before != "" && strings.IndexByte("{%<#@!:", before[len(before)-1]) >= 0
}

func hasIncludeSign(text string) bool {
	return slices.ContainsFunc(includeSigns[:], func(sign string) bool {
		for from := 0; ; {
			n := strings.Index(text[from:], sign)
			if n < 0 || mayInclude(text, from+n, sign) {
				return n >= 0
			}
			from += n + len(sign)
		}
	})
}

// findIncludes returns the includes of a document, but for those that it shows as code.
func findIncludes(text string) (found []include) {
	if !hasIncludeSign(text) {
		return nil
	}
	number, fence, inSnippets := 0, "", false
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		marks := line[:len(line)-len(strings.TrimLeft(line, "`~"))]
		switch {
		case fence != "":
			if line == marks && strings.HasPrefix(marks, fence) {
				fence = ""
			}
		case strings.Trim(line, "-") == "8<":
			inSnippets = !inSnippets
		case inSnippets && line != "" && line[0] != ';':
			found = append(found, include{line, number})
		case len(marks) >= 3 && !strings.Contains(line[len(marks):], "`"):
			fence, found = marks, appendIncludes(found, line, number)
		default:
			found = appendIncludes(found, withoutCode(line), number)
		}
	}
	return found
}

func withoutCode(line string) string {
	parts := strings.Split(line, "`")
	for n := 1; n < len(parts)-1; n += 2 {
		parts[n] = ""
	}
	return strings.Join(parts, "")
}

func appendIncludes(found []include, line string, number int) []include {
	if !hasIncludeSign(line) {
		return found
	}
	for _, groups := range includeForms().FindAllStringSubmatch(line, -1) {
		found = append(found, include{strings.TrimSpace(strings.Join(groups[1:], "")), number})
	}
	return found
}
