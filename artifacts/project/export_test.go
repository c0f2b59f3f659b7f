package project

import "github.com/tas-audit/tas-audit/artifacts/internal/kinds"

// WithKinds reads with another schema than that of TAS.
func (o Options) WithKinds(table *kinds.Table) Options {
	o.kinds = table
	return o
}
