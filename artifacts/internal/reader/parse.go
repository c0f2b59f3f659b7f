// Package reader runs the stages of reading. Parse needs one file and nothing else; Link does all that needs several.
package reader

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/facts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kit"
	"github.com/tas-audit/tas-audit/artifacts/internal/links"
	"github.com/tas-audit/tas-audit/artifacts/internal/outline"
	"github.com/tas-audit/tas-audit/artifacts/internal/reading"
	"github.com/tas-audit/tas-audit/artifacts/internal/survey"
	"github.com/tas-audit/tas-audit/artifacts/internal/tas"
)

// Parser parses files on one goroutine.
type Parser struct{ outlines *outline.Reader }

// NewParser makes a parser for a language, which holds the schema.
func NewParser(language *outline.Language) *Parser { return &Parser{outline.NewReader(language)} }

// Parse is pure: its result depends only on its arguments and the language, and is never changed afterwards.
func (p *Parser) Parse(identity outline.Identity, saved []byte) *define.Gathered {
	return define.Gather(p.outlines.Read(identity, saved))
}

// Topics lists every reading, in the order of the stages.
func Topics() []reading.Topic {
	return slices.Concat(outline.Topics(), survey.Topics(), define.Topics(), links.Topics(), facts.Topics(), tas.Topics(), kit.Topics())
}
