package evidence

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
)

// toolKind is what a tool's name says about how to read its SARIF.
type toolKind uint8

const (
	otherTool toolKind = iota
	grype
	secretScanner
	styleLinter
)

func (run *sarifRun) kind() toolKind {
	name := strings.ToLower(run.Tool.Driver.Name)
	switch {
	case strings.Contains(name, "grype"):
		return grype
	case containsAny(name, "leaks", "secret", "trufflehog", "ggshield"):
		return secretScanner
	case containsAny(name, "lint", "style", "ruff", "flake8", "pmd", "detekt", "rubocop", "shellcheck", "clippy", "biome", "prettier",
		"staticcheck", "revive", "phpstan", "codesniffer", "mypy", "pyright", "spell", "c# compiler"):
		return styleLinter
	}
	rules := run.Tool.Driver.Rules
	if len(rules) > 0 && !slices.ContainsFunc(rules, func(rule sarifRule) bool { return !rule.isAboutStyle() }) {
		return styleLinter
	}
	return otherTool
}

func (r *sarifRule) isAboutStyle() bool {
	return containsAny(strings.ToLower(strings.Join(r.Properties.Tags, " ")+" "+string(r.Properties.Category)), "style", "formatting", "readability", "naming")
}

// securityRuleID matches the IDs that linters give to their security rules, such as Ruff's S608.
var securityRuleID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(S\d{3}|G\d{3}|CA[35]\d{3}|SCS\d+)$|(?i:secur|gosec|secret|inject|xss|unsanitized|cwe|owasp)`)
})

func (r *sarifRule) isAboutSecurity(id string) bool {
	return r.Properties.Score != "" || securityRuleID().MatchString(id) || securityRuleID().MatchString(string(r.Properties.Category)) ||
		slices.ContainsFunc(r.Properties.Tags, securityRuleID().MatchString)
}

func (run *sarifRun) listsSecurityRule() bool {
	return slices.ContainsFunc(append([]sarifComponent{run.Tool.Driver}, run.Tool.Extensions...), func(component sarifComponent) bool {
		return slices.ContainsFunc(component.Rules, func(rule sarifRule) bool { return rule.isAboutSecurity(rule.ID) })
	})
}

// rate gives a result's risk. level is the one that the report states, or empty: the format's default says nothing of risk.
func (kind toolKind) rate(rule *sarifRule, result *sarifResult, level string) artifacts.Risk {
	stated := max(rule.Properties.risk(), result.Properties.risk())
	switch {
	case kind == grype && level == "error":
		return max(stated, artifacts.HighRisk) // Its level follows its own rating, which can be above the score.
	case stated != artifacts.UnknownRisk:
		return stated
	case kind == secretScanner && level != "error", slices.Contains(rule.Properties.Tags, "UNKNOWN"): // The latter is Trivy's.
		return artifacts.UnknownRisk
	}
	return levelRisk(cmp.Or(level, string(rule.Properties.Problem)))
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
