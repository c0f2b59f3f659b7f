// Package completion completes a command line from kong's model, so a new command or flag needs no change here.
package completion

import (
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/reference"
)

//go:embed scripts
var scripts embed.FS

// Script returns what a shell must load. It asks the program for candidates, and completes file names when there are none.
func Script(shell string) (string, error) {
	text, err := scripts.ReadFile("scripts/" + shell)
	return string(text), err
}

// Candidates returns the words that may stand in place of the current one.
func Candidates(program *kong.Node, earlier []string, current string) []string {
	// Bash makes three words of --gate=PRD.
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(word string) bool { return word == "=" })
	current = strings.TrimPrefix(current, "=")
	isOther := func(word string) bool { return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(current)) }
	return slices.DeleteFunc(wordsAfter(program, earlier, current), isOther)
}

func wordsAfter(program *kong.Node, earlier []string, current string) (words []string) {
	command, arguments := commandOf(program, earlier)
	flags := map[string]*kong.Flag{}
	for _, flag := range slices.Concat(command.Flags, program.Flags) {
		if !flag.Hidden {
			flags["--"+flag.Name], words = flag, append(words, "--"+flag.Name)
		}
	}
	position, waiting := 0, (*kong.Flag)(nil)
	for _, word := range arguments {
		switch flag := flags[word]; {
		case waiting != nil:
			waiting = nil
		case flag != nil && !flag.IsBool():
			waiting = flag
		case !strings.HasPrefix(word, "-"):
			position++
		}
	}
	name, _, hasValue := strings.Cut(current, "=")
	switch {
	case waiting != nil:
		return valuesOf(program, waiting.Value)
	case hasValue && flags[name] != nil:
		return withPrefix(name+"=", valuesOf(program, flags[name].Value))
	case strings.HasPrefix(current, "-"):
		return words
	case len(earlier) == 0:
		return commandNames(program)
	case position < len(command.Positional):
		return valuesOf(program, command.Positional[position])
	}
	return nil
}

func commandOf(program *kong.Node, words []string) (command *kong.Node, arguments []string) {
	for _, child := range program.Children {
		if len(words) > 0 && child.Name == words[0] {
			return child, words[1:]
		}
	}
	return program.DefaultCmd, words
}

func commandNames(program *kong.Node) (names []string) {
	for _, command := range program.Children {
		if !command.Hidden {
			names = append(names, command.Name)
		}
	}
	return names
}

func valuesOf(program *kong.Node, value *kong.Value) []string {
	switch {
	case value.Enum != "":
		return value.EnumSlice()
	case value.Name == "gate":
		return []string{"BRD", "PRD", "ui", "SAD", "plan", "coding", "Testing", "Release", "all"}
	case value.Name == "check" || value.Name == "fail-on":
		return reference.CheckIDs()
	case value.Name == "command":
		return commandNames(program)
	}
	return nil
}

func withPrefix(prefix string, values []string) (words []string) {
	for _, value := range values {
		words = append(words, prefix+value)
	}
	return words
}
