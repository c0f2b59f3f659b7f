package outline

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/internal/records"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// IsPlainFence is true of a fence that names no language, or only says that it is text.
func (n Node) IsPlainFence() bool {
	return n.Is(records.Fence) && (!n.HasLabel() || words.Among(strings.ToLower(n.Label()), "text txt plaintext"))
}

var drawnSections = words.Of(words.Context, words.Flows)

// IsCode is true of a fence that is no diagram, and so says nothing.
func (n Node) IsCode() bool {
	if !n.Is(records.Fence) {
		return false
	}
	language, _, _ := strings.Cut(strings.ToLower(n.Label()), " ")
	isDrawnInText := n.IsPlainFence() && n.Place().Meets(drawnSections)
	return !isDrawnInText && !words.Among(language, "mermaid plantuml puml dot graphviz d2 c4 c4plantuml structurizr ascii")
}
