// Package draft picks out what a skill asks of an agent by its English wording. It is a heuristic, for a person to audit.
package draft

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates/skillcoverage/internal/prose"
)

// Obligation is a sentence that asks for something.
type Obligation struct {
	Quote string
	Line  int
	// Strict is set when it says must, never, always or do not.
	Strict bool
	// Conditional is set when it opens with if, when or the like.
	Conditional bool
	// Kept and Broken are patterns made from its code spans, or "".
	Kept, Broken string
}

const imperatives = "add|apply|ask|avoid|back up|backup|build|calculate|call|check|choose|close|combine|commit|compare|compute|confirm|" +
	"convert|copy|create|decrease|delete|document|edit|end|ensure|explain|extract|fetch|filter|find|fix|follow|format|generate|group|hand|" +
	"include|increase|inspect|install|keep|leave|limit|list|load|log|make|mark|move|name|open|parse|pass|prefer|print|project|push|put|read|" +
	"recompute|record|remove|rename|replace|reply|report|rerun|respond|return|review|round|run|save|search|send|set|show|skip|sort|start|" +
	"stop|store|summari[sz]e|switch|tag|tell|test|treat|update|use|validate|verify|wait|write"

const conditions = `if|when|whenever|once|after|before|for|unless|as soon as`

// wording is compiled only by the command that needs it.
var wording = sync.OnceValue(func() (w struct{ strict, modal, command, condition, negation, forbids, placeholder *regexp.Regexp }) {
	const (
		marks = `^(?:\[[ x]\])?[^\pL\x60]*`
		label = `(?:[^:\x60]{1,40}:[^\pL\x60]+)?`
		not   = `never|not|don['’]t|avoid|instead of|rather than|without`
	)
	w.strict = regexp.MustCompile(`(?i)\b(?:must|shall|never|always|do not|don['’]t)\b`)
	w.modal = regexp.MustCompile(`(?i)\b(?:should|needs? to|ha(?:ve|s) to|(?:is|are) required)\b`)
	w.command = regexp.MustCompile(`(?i)` + marks + label + `(?:(?:` + conditions + `)\b.*?,\s+)?(?:(?:first|then|next|finally|only|also),?\s+)?(?:` + imperatives + `)\s+\S`)
	w.condition = regexp.MustCompile(`(?i)` + marks + label + `(?:` + conditions + `)\b[^,]*,`)
	w.negation = regexp.MustCompile(`(?i)\b(?:` + not + `)\b`)
	w.forbids = regexp.MustCompile(`(?i)\b(?:` + not + `)[*_]*\s+(?:(?:use|using|run|running|call|calling|pass|passing)\s+)?$`)
	w.placeholder = regexp.MustCompile(`<[^<>]+>|\{\{?[\w -]+\}?\}|\.\.\.|…|\*|\$\w+`)
	return w
})

// Obligations returns them in the order of the skill, each wording once.
func Obligations(skill *skillruns.Skill) []Obligation {
	var found []Obligation
	seen, leads := map[string]bool{}, map[string]bool{}
	for _, passage := range skill.Passages {
		leads[passage.Lead] = true
	}
	for _, passage := range skill.Passages {
		sentences := prose.Sentences(passage.Text)
		inherited, forbidden := leadAsks(passage.Lead)
		for n, sentence := range sentences {
			quote, last := prose.Flatten(sentence.Text), n == len(sentences)-1
			// What a lead asks for is in its items.
			isLead := last && leads[passage.Text] && strings.HasSuffix(quote, ":")
			isTableHeader := sentence.Lines == 0 && strings.HasPrefix(passage.Text, "|")
			if isLead || isTableHeader || seen[quote] || !asks(quote) && (!inherited || n > 0) {
				continue
			}
			seen[quote] = true
			obligation := read(quote, forbidden)
			if obligation.Kept == "" && obligation.Broken == "" && last && !wording().negation.MatchString(quote) {
				obligation.Kept = pattern(passage.Command)
			}
			obligation.Line = passage.Line + sentence.Lines
			found = append(found, obligation)
		}
	}
	return found
}

func asks(sentence string) bool {
	words, w := prose.WithoutCode(sentence), wording()
	return !strings.HasSuffix(words, "?") && (w.strict.MatchString(words) || w.modal.MatchString(words) || w.command.MatchString(words))
}

// leadAsks tells whether the line above a list makes an obligation of each item, as "The file must have:" does.
func leadAsks(lead string) (inherited, forbidden bool) {
	sentences := prose.Sentences(lead)
	if len(sentences) == 0 {
		return false, false
	}
	last := prose.Flatten(sentences[len(sentences)-1].Text)
	inherited = strings.HasSuffix(strings.TrimRight(last, "*_"), ":") && asks(last)
	return inherited, inherited && wording().negation.MatchString(prose.WithoutCode(last))
}

// read takes the first code span that the sentence asks for, and the first that it forbids in so many words.
func read(quote string, forbidden bool) Obligation {
	words, w := prose.WithoutCode(quote), wording()
	condition := len(w.condition.FindString(words))
	obligation := Obligation{Quote: quote, Strict: w.strict.MatchString(words), Conditional: condition > 0}
	for _, span := range prose.CodeSpans(quote) {
		if span[0] < condition {
			continue
		}
		before, code := words[condition:span[0]], pattern(strings.Trim(quote[span[0]:span[1]], "` "))
		clause := before[strings.LastIndexAny(before, ";(")+1:]
		switch {
		case w.forbids.MatchString(clause), forbidden && before == "":
			if obligation.Broken == "" {
				obligation.Broken = code
			}
		case w.negation.MatchString(clause), forbidden && clause == before:
			// "Do not edit `x`" forbids the edit, not every mention of x.
		case obligation.Kept == "":
			obligation.Kept = code
		}
	}
	return obligation
}

const shortestCode = 2

// pattern matches the code with anything in place of its placeholders and its empty brackets. It is "" for too little or garbled code.
func pattern(code string) string {
	var parts []string
	letters := 0
	if strings.HasSuffix(code, "()") {
		code = strings.TrimSuffix(code, ")")
	}
	for _, part := range wording().placeholder.Split(code, -1) {
		if part != "" {
			parts = append(parts, regexp.QuoteMeta(part))
			letters += len(strings.Join(words(part), ""))
		}
	}
	if letters < shortestCode || strings.ContainsFunc(code, unicode.IsControl) {
		return ""
	}
	source := strings.TrimSpace(strings.Join(parts, ".*"))
	if isWordByte(source[0]) && code[0] == source[0] {
		source = `\b` + source
	}
	if end := source[len(source)-1]; isWordByte(end) && code[len(code)-1] == end {
		source += `\b`
	}
	return source
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}
