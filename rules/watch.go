package rules

import "github.com/tas-audit/tas-audit/artifacts"

// watched tells a comparison that the rule which is running examines the item, which may be nil.
func (s *Scope) watched(item *artifacts.Item) {
	if s.Watch != nil && item != nil {
		s.Watch(item)
	}
}
