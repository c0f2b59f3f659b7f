package hook

import (
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
)

func guardJudgements(edit proposal) answer {
	if withLF(edit.before) == withLF(edit.after) {
		return answer{}
	}
	return ask("this edit changes " + artifacts.JudgementFile + ". A judgement is a person's decision.")
}

func guardSettings(edit proposal) answer {
	if !changesAuditKey(edit) {
		return answer{}
	}
	return ask("this edit changes the audit key of tas.yaml, which holds the waivers and says what is checked. That is a person's decision.")
}

// changesAuditKey compares values, so that a comment does not count and an alias does. Broken YAML is compared as text.
func changesAuditKey(edit proposal) bool {
	var before, after struct{ Audit any }
	if yaml.Unmarshal([]byte(edit.before), &before) != nil || yaml.Unmarshal([]byte(edit.after), &after) != nil {
		return auditLines(edit.before) != auditLines(edit.after)
	}
	return !reflect.DeepEqual(before, after)
}

func auditLines(text string) string {
	var lines strings.Builder
	isInside := false
	for line := range strings.Lines(withLF(text)) {
		startsKey := !strings.ContainsAny(line[:1], " \t\n#")
		if startsKey {
			key, _, _ := strings.Cut(line, ":")
			isInside = strings.Trim(key, "\uFEFF\"' ") == "audit"
		}
		if isInside {
			lines.WriteString(line)
		}
	}
	return lines.String()
}
