package testsource

import (
	"slices"
	"strings"
)

// call is a test or group that is declared by calling a function with a title, as in it.skip("pays", …).
type call struct {
	group
	isGroup, empty bool
	// open is the offset of the bracket before the title.
	open int
}

// findCalls reads Jest, Vitest, Mocha, Playwright, node:test and their like in Dart, Kotest, Pest and Quick.
func (s *source) findCalls() []Test {
	var tests []Test
	var open groups
	resume := 0
	for start, word := range s.words(0, len(s.code)) {
		if start < resume || s.at(start-1) == '.' || s.at(start-1) == '>' && s.at(start-2) == '-' || s.at(start-1) == ':' {
			continue
		}
		c, ok := s.callAt(start, word)
		if !ok || !s.readArguments(&c) {
			continue
		}
		open.closeBefore(start)
		if c.isGroup {
			open.open(c.group)
			continue
		}
		tests = append(tests, open.enclose(s.testOf(c, start)))
		resume = c.end
	}
	return tests
}

func (s *source) testOf(c call, start int) Test {
	return Test{Name: c.name, Titled: true, Tags: c.tags, Comment: s.commentAbove(start, start), Line: s.line(start), Skipped: c.skipped, Empty: c.empty}
}

// blockWord classifies the words that open a test or a group, with their x (skipped) and f (focused) forms.
func blockWord(word string) (c call, ok bool) {
	switch word {
	case "it", "test", "specify", "testWidgets", "scenario", "fit":
	case "xit", "xtest", "xspecify", "xscenario":
		c.skipped = true
	case "describe", "context", "suite", "group", "feature", "fdescribe", "fcontext":
		c.isGroup = true
	case "xdescribe", "xcontext", "xfeature":
		c.isGroup, c.skipped = true, true
	default:
		return c, false
	}
	return c, true
}

// callAt follows a chain such as test.describe.skip.each(rows) up to the bracket that holds the title.
func (s *source) callAt(start int, word string) (call, bool) {
	i := start + len(word)
	if (word == "Deno" || word == "QUnit") && s.at(i) == '.' {
		word = wordAt(s.code, i+1)
		i += 1 + len(word)
	}
	c, ok := blockWord(word)
	if !ok {
		return c, false
	}
	for i = s.next(i); s.at(i) == '.'; i = s.next(i) {
		modifier := wordAt(s.code, i+1)
		i += 1 + len(modifier)
		switch modifier {
		case "describe":
			c.isGroup = true
		case "skip", "todo", "fixme", "ignore", "failing", "fails", "fail":
			c.skipped = true
		case "each", "for", "skipIf", "runIf":
			for i < len(s.code) && s.code[i] != '(' && s.code[i] != inString && s.code[i] != '\n' {
				i = s.after(i) // Type arguments.
			}
			i = s.after(i)
		case "only", "concurrent", "sequential", "serial", "parallel":
		default:
			return c, false
		}
	}
	c.open = i
	return c, s.at(i) == '('
}

func (s *source) readArguments(c *call) bool {
	arguments := s.arguments(c.open)
	if len(arguments) == 0 {
		return false
	}
	title, hasText := s.title(arguments[0])
	// With no text in its title, only a body tells a test from some other call.
	hasBody := len(arguments) > 1 && (c.isGroup || s.isFunction(arguments[len(arguments)-1]))
	if !hasText && !hasBody {
		return false
	}
	c.name, c.end = title, s.after(c.open)
	c.empty = slices.ContainsFunc(arguments[1:], s.isBlankFunction)
	for _, argument := range arguments[1:] {
		if s.code[argument.start] == '{' {
			for _, option := range s.arguments(argument.start) {
				s.readOption(c, option)
			}
		} else {
			s.readOption(c, argument)
		}
	}
	s.readChain(c)
	if block := s.next(c.end); s.at(block) == '{' && (s.lang == kotlin || s.lang == swift) {
		c.end, c.empty = s.after(block), s.isBlankBlock(block)
	} else if len(arguments) == 1 {
		// With no body it is a pending test, where the language has those, and otherwise some other function.
		c.skipped = true
		return !c.isGroup && (s.lang == javascript || s.lang == php)
	}
	return true
}

// readOption reads one of { tag: "@AC-1", skip: true }, a Dart named argument, or the test's function.
func (s *source) readOption(c *call, option span) {
	key := wordAt(s.code, option.start)
	colon := s.next(option.start + len(key))
	if s.at(colon) != ':' {
		for i := option.start; i < option.end; i = s.after(i) {
			c.skipped = c.skipped || s.code[i] == '{' && s.opensWithSkip(i+1)
		}
		return
	}
	switch value := s.next(colon + 1); key {
	case "tag", "tags":
		c.tags = append(c.tags, s.literalsIn(value, option.end)...)
	case "annotation":
		c.tags = append(c.tags, strings.Join(s.literalsIn(value, option.end), " "))
	case "skip", "todo":
		c.skipped = c.skipped || s.at(value) == inString || wordAt(s.code, value) == "true"
	}
}

// readChain reads what follows the call: Pest's ->group("AC-1")->skip() and Kotest's .config(enabled = false).
func (s *source) readChain(c *call) {
	for {
		i := s.next(c.end)
		if s.lang == php && strings.HasPrefix(s.code[i:], "->") {
			i++
		} else if s.lang != kotlin || s.at(i) != '.' {
			return
		}
		method := wordAt(s.code, i+1)
		open := i + 1 + len(method)
		if s.at(open) != '(' {
			return
		}
		c.end = s.after(open)
		switch first := s.at(s.next(open + 1)); method {
		case "group":
			c.tags = append(c.tags, s.literalsIn(open, c.end)...)
		case "skip", "todo":
			c.skipped = c.skipped || first == ')' || first == inString
		case "config":
			c.skipped = c.skipped || strings.Contains(strings.ReplaceAll(s.code[open:c.end], " ", ""), "enabled=false")
		}
	}
}
