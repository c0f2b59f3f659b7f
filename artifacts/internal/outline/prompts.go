package outline

import (
	"iter"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// A prompt is no longer than this, which keeps a text of unclosed brackets linear.
const longestPrompt = 200

// bracketAt returns the bracketed run that starts at an offset, unless it is a link, a checkbox or an HTML tag.
func bracketAt(text string, at int) string {
	rest := text[at:min(len(text), at+longestPrompt)]
	end := strings.IndexByte(rest, "]}>"[strings.IndexByte("[{<", rest[0])])
	if end < 0 {
		return ""
	}
	if strings.HasPrefix(rest, "{{") && strings.HasPrefix(rest[end:], "}}") {
		end++
	}
	bracket, after := rest[:end+1], text[at+end+1:]
	switch rest[0] {
	case '[':
		isLink := strings.HasPrefix(after, "(") || strings.HasPrefix(after, "[") || strings.HasSuffix(text[:at], "]") || strings.ContainsAny(bracket[1:2], "[^!")
		isCheckbox := len(bracket) == 3 && (bracket[1] == ' ' || bracket[1] == 'x') || bracket == "[X]" && !words.HasWord(text[strings.LastIndexByte(text[:at], '\n')+1:at])
		if isLink || isCheckbox {
			return ""
		}
	case '<':
		if words.TagName(bracket) != "" || strings.ContainsAny(bracket, "@=") || strings.Contains(bracket, "://") || !words.IsLetter(bracket[1]) {
			return ""
		}
	}
	return bracket
}

// brackets yields the bracketed runs of a text that stand outside code spans, each with its offset.
func brackets(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if !words.HasAnyByte(text, "[{<") {
			return
		}
		inCode := false
		for at := 0; at < len(text); at++ {
			switch text[at] {
			case '`':
				inCode = !inCode
			case '[', '{', '<':
				bracket := bracketAt(text, at)
				if bracket != "" && !inCode && !yield(at, bracket) {
					return
				}
				at += max(len(bracket)-1, 0)
			}
		}
	}
}

// IsPrompt is true of a value that is wholly in the brackets of a template: [law or contract], {name} or <name>.
func (l *Language) IsPrompt(value string) bool {
	if !words.HasAnyByte(value, "[{<") {
		return false
	}
	value = strings.Trim(value, " *_`\"'.-\n")
	if value == "" || strings.IndexByte("[{<", value[0]) < 0 {
		return false
	}
	if value[0] == '{' {
		return strings.HasSuffix(value, "}")
	}
	return bracketAt(value, 0) == value && (l.templates.hasPrompt(value) || l.isPlaceholder(value) || !looksLikeValue(value))
}

// looksLikeValue is true of a bracket that holds a figure, an ID, a file's name or a quoted list.
func looksLikeValue(bracket string) bool {
	extension := path.Ext(strings.TrimRight(bracket, "]>"))
	isFile := len(extension) > 2 && !strings.Contains(extension, " ")
	return isFile || strings.ContainsAny(bracket, "0123456789\"")
}

var promptOpeners = words.Of(words.Unfilled, words.Instruction, words.Guidance)

// isPlaceholder is true of the brackets that can be nothing else: [N], [TBD], [...], [e.g. 5], {{name}}.
func (l *Language) isPlaceholder(bracket string) bool {
	inside := strings.Trim(bracket[1:len(bracket)-1], " ")
	switch {
	case strings.HasPrefix(bracket, "{"):
		return strings.HasPrefix(inside, "{")
	case !words.HasWord(inside):
		return strings.ContainsAny(inside, ".…?") && bracket[0] == '['
	case strings.Trim(inside, "NnXx%") == "", words.Among(inside, "number value amount date threshold target Y y"):
		return true
	}
	// A capital starts the name of a button or a state: [Pending].
	isName := words.IsUpper(inside[0]) && inside != strings.ToUpper(inside) && !strings.Contains(inside, " ")
	return !isName && !l.Opens(inside, promptOpeners).Empty()
}

// PromptIn returns a template's prompt that is left anywhere in a text, or "". "Presses [Open door]" has none.
func (l *Language) PromptIn(text string) string {
	if !words.HasAnyByte(text, "[{<") {
		return ""
	}
	if l.IsPrompt(text) {
		return strings.Trim(text, " *_`")
	}
	for at, bracket := range brackets(text) {
		if l.templates.hasPrompt(bracket) || l.isPlaceholder(bracket) && !l.isSlotOfMessage(text, at, bracket) {
			return bracket
		}
	}
	return ""
}

// isSlotOfMessage is true of the bracket in "Hello {{name}}" or “Only [N] seats left”, which the product fills in.
func (l *Language) isSlotOfMessage(text string, at int, bracket string) bool {
	if bracket[0] != '{' && (!words.HasWord(bracket) || !l.Opens(bracket[1:], promptOpeners).Empty()) {
		return false
	}
	before, after := text[max(0, at-longestPrompt):at], text[at+len(bracket):]
	opening, closing := strings.LastIndexAny(before, `"“”`), strings.IndexAny(after[:min(len(after), longestPrompt)], `"“”`)
	if opening < 0 || closing < 0 {
		return false
	}
	isInQuotes := strings.HasPrefix(before[opening:], "“") || before[opening] == '"' && strings.Count(before, `"`)%2 == 1
	return isInQuotes && words.HasWord(before[opening:]+after[:closing])
}
