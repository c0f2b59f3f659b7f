package lsp

import (
	"regexp"
	"sync"
)

// pattern compiles when first used, so that the other commands do not pay for it at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
