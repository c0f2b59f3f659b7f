package discover

import (
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

var decisionWords = words.Of(words.Decisions, words.DocADR)

// namesDecisions is true of "ADR index" and "Decision log", which say nothing of any one decision.
func (c classifier) namesDecisions(text string) bool {
	name := nameWords(text)
	return slices.ContainsFunc([]string{name, strings.TrimSuffix(name, " log")}, func(label string) bool {
		meaning := c.Mean(label, decisionWords)
		return meaning.Rest == 0 && meaning.Meets(decisionWords)
	})
}

// isNumberedDecision is true of a decision whatever its subject, which may be templates, tests or the architecture.
func (c classifier) isNumberedDecision(file string, h head) bool {
	for _, text := range [...]string{h.id, words.Clean(h.title)} {
		if _, kind := c.idIn(text); kind == c.Kinds.Record {
			return true
		}
	}
	name := baseName(file)
	return name != "" && words.IsDigit(name[0]) && c.folderMeaning(path.Dir(file)).concept == words.DocADR
}

// isNamedOnlyAsTemplate is true of "0000-template.md" and "adr-template.md", but not of "007-template-engine.md".
func (c classifier) isNamedOnlyAsTemplate(file string) bool {
	if !isNamedAsTemplate(file) {
		return false
	}
	name := baseName(file)
	number := strings.TrimLeft(strings.ToLower(name), "adr-_ ")
	isNumberZero := strings.HasPrefix(number, "0") && !strings.ContainsAny(number, "123456789")
	return isNumberZero || c.saysOnlyNoArtifact(strings.NewReplacer("madr", "", "decision", "", "record", "").Replace(nameWords(name)))
}

// listsDecisions tells an index or a log of decisions, which is part of the SAD, from the record of one.
func (c classifier) listsDecisions(file string, h head, text string) bool {
	listed, headings := map[string]bool{}, map[string]bool{}
	for token, before := range c.leadingIDs(text) {
		if c.Kinds.Of(token.Kind) != c.Kinds.Record {
			continue
		}
		listed[token.Key] = true
		if strings.HasPrefix(before, "#") {
			headings[token.Key] = true
		}
	}
	name := nameWords(baseName(file))
	isIndex := words.Among(name, "readme index toc") || strings.HasSuffix(name, " index") && c.namesDecisions(name)
	idInName, _ := c.idIn(baseName(file))
	idInTitle, _ := c.idIn(words.Clean(h.title))
	idInFrontmatter, _ := c.idIn(h.id)
	switch {
	case idInName != "" && !isIndex:
		return false
	case len(headings) > 1:
		return true
	case idInTitle != "" && !isIndex || idInFrontmatter != "":
		return false
	case isIndex && idInTitle == "", c.namesDecisions(h.title), h.title == "" && c.namesDecisions(name):
		return len(listed) > 0 || strings.Contains(text, ".md)") && !c.isNumberedDecision(file, h)
	}
	return c.namesDecisions(name) && len(listed) > 1
}

// joinLogsToSAD makes each index or log of decisions a part of the SAD. Where there is no SAD, it does not make one.
func joinLogsToSAD(sources []*Source) {
	if !slices.ContainsFunc(sources, func(s *Source) bool { return s.Is(artifacts.SAD) && !s.IsADR }) {
		return
	}
	for _, source := range sources {
		source.IsADR = source.IsADR && !source.listsDecisions
	}
}
