package config

import (
	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/schema"
)

// FreeForm returns the configuration with the kinds of the generic kit. Its error is a Problem.
func (c *Config) FreeForm() (*Config, error) {
	free := *c
	if c.declared.Kinds == nil || c.OwnKit != nil {
		free.Kinds = kinds.FreeForm()
		return &free, nil
	}
	table, err := kinds.Compile(schema.FreeForm(c.declared))
	if err != nil {
		return nil, &artifacts.Problem{At: artifacts.Position{File: c.File}, Observed: err.Error(), Fix: "declare fewer kinds, or set audit.kit to tas"}
	}
	free.Kinds = table
	return &free, nil
}
