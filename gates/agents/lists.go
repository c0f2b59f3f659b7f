package agents

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/internal/phrase"
)

// mapped is never nil, so that an empty list is [] in JSON.
func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for n, item := range list {
		converted[n] = convert(item)
	}
	return converted
}

func names(references []agents.Reference) []string {
	return mapped(references, func(reference agents.Reference) string { return reference.Name })
}

// series lists the first few and counts the rest.
func series(items []string) string {
	const most = 5
	if len(items) <= most+1 {
		return strings.Join(items, ", ")
	}
	return phrase.List(items, most)
}
