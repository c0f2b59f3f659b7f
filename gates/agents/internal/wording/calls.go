package wording

import (
	"slices"
	"strings"
)

var (
	negation = pattern(`(?:\b(?:never|not|cannot|avoid|without|instead of|rather than|no need)\b|n['’]t\b)[^,;:]*$`)
	callVerb = pattern("(?:\\b(?:call|invoke|run|use)(?: the)?(?: tool)? |`)$")
)

// Mention is how a sentence names a tool.
type Mention int

// The kinds of mention, weakest first.
const (
	Unnamed Mention = iota
	// Unclear is a name under a negation, or a plain word that may not mean the tool.
	Unclear
	Called
)

// Mentions says how the sentence names the tool.
func Mentions(sentence, tool string) Mention {
	sentence, tool = strings.ToLower(sentence), strings.ToLower(tool)
	at := Index(sentence, tool)
	if at < 0 {
		return Unnamed
	}
	before, after := sentence[:at], sentence[at+len(tool):]
	identifier := strings.ContainsAny(tool, "_-") || callVerb().MatchString(before) || strings.HasPrefix(after, " tool")
	if !identifier || negation().MatchString(before) {
		return Unclear
	}
	return Called
}

// Call is a name that a sentence tells the model to use.
type Call struct {
	Name string
	// SaysTool is set when the sentence calls it a tool.
	SaysTool bool
}

var toolCall = pattern("(?i)\\b(?:call(?:ing)?|invok(?:e|ing)|run|us(?:e|ing)|execute)(?: the)?( tool)? [`*\"']*(\\w+(?:[:-]\\w+)*)[`*\"'()]*( tool\\b)?")

// Calls finds the names that follow a verb such as call or use, unless it is negated.
func Calls(sentence string) []Call {
	var calls []Call
	for _, at := range toolCall().FindAllStringSubmatchIndex(sentence, -1) {
		if !negation().MatchString(strings.ToLower(sentence[:at[0]])) {
			calls = append(calls, Call{Name: sentence[at[4]:at[5]], SaysTool: at[2] >= 0 || at[6] >= 0})
		}
	}
	return calls
}

// Load is a call of load_skill in a skill's body.
type Load struct {
	Target string
	Line   int
	// Unreached is the first step after the call, or "" when the call closes the skill's work.
	Unreached string
}

var (
	loadArgument = pattern("^`?(?:\\(\\s*(?:\\w+\\s*[=:]\\s*)?[\"'`]?|:?\\s+(?:(?:with|for|on)\\s+)?(?:the\\s+)?[\"'`])([\\w-]+)[\"'`)]")
	forbidden    = pattern(`(?i)(?:\b(?:never|(?:do|must|should|may) not|avoid|without|instead of|rather than|no need to)|\bdon['’]t)(?: [^\s,;:]+){0,3} \W?$`)
	narrated     = pattern(`(?i)\b(?:calls|called|loaded|reached|invoked|activated|arrived?)(?: here)?(?: (?:via|with|by|through|using))? \W?$`)
	skillName    = pattern(`[\pL\pN_-]+`)
	ending       = pattern(`(?i)\b(?:stop|instead|do not continue|nothing (?:else|more|further)|(?:last|final) (?:step|action))\b`)
	aside        = pattern(`(?i)^\W*(?:notes?|examples?|references?|rules|constraints|guardrails|tone|style|background|see also)\b`)
)

// Loads finds the calls of load_skill. isOther tells the name of another skill from an ordinary word.
func Loads(sentences []Sentence, isOther func(name string) bool) []Load {
	const call = "load_skill"
	var loads []Load
	nextStep := ""
	for n, sentence := range slices.Backward(sentences) {
		pieces := strings.Split(sentence.Text, call)
		if len(pieces) == 1 {
			if !sentence.Fenced && !aside().MatchString(sentence.Heading) {
				nextStep = sentence.Text
			}
			continue
		}
		unreached := nextStep
		if ending().MatchString(sentence.Text) || n+1 < len(sentences) && isBareStop(sentences[n+1].Text) {
			unreached = ""
		}
		for i := len(pieces) - 1; i > 0; i-- {
			if target := loadTarget(pieces[i-1], pieces[i], isOther); target != "" {
				loads = append(loads, Load{target, sentence.Line, unreached})
			}
		}
	}
	slices.Reverse(loads)
	return loads
}

func isBareStop(sentence string) bool {
	return len(Words(sentence)) <= 4 && ending().MatchString(sentence)
}

// loadTarget is the call's argument, else the first skill named after it, else the last one named before it.
// A sentence that forbids the call, or tells how this skill was reached, has none.
func loadTarget(before, after string, isOther func(string) bool) string {
	if forbidden().MatchString(before) || narrated().MatchString(before) {
		return ""
	}
	if match := loadArgument().FindStringSubmatch(after); match != nil {
		return match[1]
	}
	earlier := skillName().FindAllString(before, -1)
	slices.Reverse(earlier)
	for _, word := range append(skillName().FindAllString(after, -1), earlier...) {
		if isOther(word) {
			return word
		}
	}
	return ""
}
