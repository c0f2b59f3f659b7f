package define

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/roles"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

// Names finds the items of one kind by name, without regard to case, spacing or emphasis.
type Names struct {
	items  map[string]*artifacts.Item
	sorted func() []string
}

// NewNames makes an empty set of names. None can be added after the first Find.
func NewNames() *Names {
	names := &Names{items: map[string]*artifacts.Item{}}
	names.sorted = sync.OnceValue(func() []string {
		keys := make([]string, 0, len(names.items))
		for key := range names.items {
			keys = append(keys, key)
		}
		slices.Sort(keys)
		return keys
	})
	return names
}

// Add gives the item a name, unless another has it already.
func (s *Names) Add(name string, item *artifacts.Item) {
	if key := words.NameKey(name); key != "" && s.items[key] == nil {
		s.items[key] = item
	}
}

// Get returns the item with exactly that name, or nil.
func (s *Names) Get(name string) *artifacts.Item {
	if s == nil {
		return nil
	}
	return s.items[words.NameKey(name)]
}

// Found is a name in a text.
type Found struct {
	Start, End int
	Item       *artifacts.Item
}

const mostNameParts = 24

// Find yields the longest name, or its plural, at each word of the text.
func (s *Names) Find(text string) iter.Seq[Found] {
	return func(yield func(Found) bool) {
		// Most fields are one whole name.
		if len(text) < 64 && !strings.ContainsAny(text, ",(~*`<") {
			if item := s.Get(text); item != nil {
				start, _ := words.NextWord(text, 0)
				yield(Found{start, len(strings.TrimRight(text, " .")), item})
				return
			}
		}
		for start, end := words.NextWord(text, 0); s != nil && start < end; start, end = words.NextWord(text, end) {
			if item, length := s.longestAt(text[start:]); item != nil {
				if end = start + length; !yield(Found{start, end, item}) {
					return
				}
			}
		}
	}
}

func (s *Names) longestAt(text string) (item *artifacts.Item, length int) {
	sorted := s.sorted()
	key, parts := make([]byte, 0, 64), 0
	for start, end := range words.Parts(text) {
		key = words.AppendPart(key, text[start:end])
		if _, inWord := words.WordRune(text[end:min(len(text), end+4)]+" ", 0); !inWord {
			if found := s.items[string(key)]; found != nil {
				item, length = found, end
			} else if found := s.items[string(key[:len(key)-1])]; found != nil && key[len(key)-1] == 's' {
				item, length = found, end
			}
		}
		sorted = sorted[sort.Search(len(sorted), func(n int) bool { return sorted[n] >= string(key) }):]
		if parts++; len(sorted) == 0 || !strings.HasPrefix(sorted[0], string(key)) || parts == mostNameParts {
			break
		}
	}
	return item, length
}

// Name is a record's name taken apart.
type Name struct {
	// Text has no numbering, no "Module:" or "Persona 1:" before it, and no description after it.
	Text string
	// Aliases are the other things that it answers to: "Persona 1", what stood in brackets.
	Aliases []string
	// Prefixed is true when the word for the kind stood before or after it.
	Prefixed bool
}

// NameIn takes apart the text of a heading, list item or cell.
func NameIn(language roles.Language, text string, kind artifacts.Kind) Name {
	text = withoutNumbering(words.Clean(text[:min(len(text), 400)]))
	var name Name
	word := words.Of(roles.Word(kind))
	if match := language.Opening(text, word); match.Concepts == word && text[match.End-1] != 's' && words.HasWord(text[match.End:]) {
		name.Prefixed = true
		// A bilingual heading says the word twice: "Phân hệ (Module): Loans".
		if again := language.Opening(text[match.End:], word); again.Concepts == word && strings.HasPrefix(text[match.End+again.End:], ")") {
			match.End += again.End + 1
		}
		number, rest := cutNumber(text[match.End:])
		if number != "" {
			if name.Aliases = append(name.Aliases, text[:match.End]+" "+number); len(number) > 1 && !words.IsDigit(number[0]) {
				name.Aliases = append(name.Aliases, number)
			}
		}
		if words.HasWord(rest) {
			name.Aliases, text = append(name.Aliases, text), strings.TrimLeft(rest, " :.—–-")
		}
	}
	for _, separator := range [...]string{": ", " — ", " – ", " - ", " · ", " (", " -> ", " <- ", " → ", " ← "} {
		if before, after, found := strings.Cut(text, separator); found && words.HasWord(before) {
			if text = before; words.Count(after, 5) < 5 {
				name.Aliases = append(name.Aliases, before+" "+after, after)
			}
		}
	}
	if space := strings.LastIndexByte(text, ' '); space > 0 && kind != artifacts.Actor && language.Opens(text[space:], word) == word && !strings.HasSuffix(text, "s") {
		name.Aliases, name.Prefixed = append(name.Aliases, text[:space]), true
	}
	for _, separator := range [...]string{", ", " the "} {
		if before, _, found := strings.Cut(text, separator); found {
			name.Aliases = append(name.Aliases, before)
		}
	}
	for _, article := range [...]string{"The ", "the "} {
		if rest, found := strings.CutPrefix(text, article); found {
			name.Aliases = append(name.Aliases, rest)
		}
	}
	name.Text = strings.Trim(text, " :.")
	return name
}

// withoutNumbering drops an emoji and "4.1" or "4A." from the start.
func withoutNumbering(text string) string {
	start, _ := words.NextWord(text, 0)
	number, rest, found := strings.Cut(text[start:], " ")
	if found && words.IsDigit(number[0]) && (strings.Trim(number, "0123456789.)") == "" || strings.HasSuffix(number, ".")) {
		start, _ = words.NextWord(rest, 0)
		return rest[start:]
	}
	return text[start:]
}

// cutNumber takes the "1", "A" or "M1" from " 1: Name".
func cutNumber(text string) (number, rest string) {
	start, end := words.NextWord(text, 0)
	if start == 1 && (strings.Trim(text[start:end], "0123456789") == "" || end-start == 1 && !strings.HasPrefix(text[end:], " ") || end-start <= 3 && words.IsDigit(text[end-1]) && words.HasWord(text[end:])) {
		return text[start:end], text[end:]
	}
	return "", text
}

// Named returns the item that the text of a heading or cell names, or nil.
func (s *Names) Named(name Name) *artifacts.Item {
	item := s.Get(name.Text)
	for n := 0; item == nil && n < len(name.Aliases); n++ {
		item = s.Get(name.Aliases[n])
	}
	return item
}
