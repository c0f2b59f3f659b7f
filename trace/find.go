package trace

import (
	"strings"
	"unicode"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Canonical makes the ways of typing an ID or name equal: letter case, spacing, dashes and zero padding do not count.
func Canonical(name string) string {
	var canonical []rune
	previous := ' '
	runes := []rune(strings.ToLower(name))
	for n, r := range runes {
		startsNumber := unicode.IsDigit(r) && !unicode.IsDigit(previous)
		switch {
		case r == '0' && startsNumber && n+1 < len(runes) && unicode.IsDigit(runes[n+1]):
			continue
		case startsNumber && len(canonical) > 0 && unicode.IsDigit(canonical[len(canonical)-1]):
			canonical = append(canonical, '.', r)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			canonical = append(canonical, r)
		}
		previous = r
	}
	text := string(canonical)
	for _, short := range [...]string{"feat", "f"} {
		if rest, found := strings.CutPrefix(text, short); found && rest != "" && unicode.IsDigit(rune(rest[0])) {
			return "feature" + rest
		}
	}
	return text
}

// Find returns the items that a user may mean by an ID, key or name. There are several when it is ambiguous.
func (g *Graph) Find(name string) []*artifacts.Item {
	wanted := Canonical(name)
	for _, nameOf := range []func(*artifacts.Item) string{
		func(item *artifacts.Item) string { return item.Key },
		func(item *artifacts.Item) string { return item.ID[strings.LastIndexByte(item.ID, '/')+1:] },
		func(item *artifacts.Item) string { return item.Title },
	} {
		var found []*artifacts.Item
		for _, item := range g.Items() {
			if wanted != "" && Canonical(nameOf(item)) == wanted {
				found = append(found, item)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
