package skillruns

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// Constraints is a constraints.yaml.
type Constraints struct {
	Path string
	// DraftLine is the line of "draft: true", or 0.
	DraftLine int
	// Loaded lists further signs that a run had the skill.
	Loaded []Matcher
	List   []Constraint
}

// Constraint is one thing that a skill asks of an agent. Each list of matchers holds when any of them does.
type Constraint struct {
	ID string
	At artifacts.Position
	// Quote is the span of SKILL.md that asks for it.
	Quote              string
	When, Kept, Broken []Matcher
}

// Matcher describes an event. Every field that is set must hold.
type Matcher struct {
	Tool, Call, Result *regexp.Regexp
	Ending             Ending
	User, Agent        *regexp.Regexp
	// After must match earlier in the run, and NotAfter must not.
	After, NotAfter *Matcher
}

// ReadConstraints reads a constraints file, and refuses anything in it that it does not know.
func ReadConstraints(file File) (*Constraints, error) {
	if file.missing() {
		return nil, file.problem(0, "does not exist", "print a first one with --draft, or name yours with --constraints")
	}
	data, err := file.read(decode.DocumentLimit)
	if err != nil {
		return nil, err
	}
	root, err := yamltree.Parse(file.Path, data)
	if err != nil {
		return nil, err
	}
	if root.Kind == 0 {
		return nil, file.problem(0, "is empty", "print a first one with --draft")
	}
	reader := constraintsReader{strictYAML{file: file}}
	constraints := reader.document(root)
	reader.refuseSecondDocument(data)
	if reader.failure != nil {
		return nil, reader.failure
	}
	return constraints, nil
}

type constraintsReader struct{ strictYAML }

// refuseSecondDocument keeps constraints after a "---" from dropping out of the figure unseen.
func (r *constraintsReader) refuseSecondDocument(data []byte) {
	var first, second yaml.Node
	if decoder := yaml.NewDecoder(bytes.NewReader(data)); decoder.Decode(&first) == nil && !errors.Is(decoder.Decode(&second), io.EOF) {
		r.fail(&second, "holds a second YAML document", "remove the --- between them")
	}
}

func (r *constraintsReader) document(root *yaml.Node) *Constraints {
	// The version comes first: a later one has keys that this release would call unknown.
	if version := yamltree.Get(root, "version"); version == nil {
		r.fail(root, "has no version", "start the file with version: 1")
	} else if version.Value != "1" {
		r.fail(version, fmt.Sprintf("has version %q, and this release reads version 1", version.Value), "upgrade tas-audit, or write version: 1")
	}
	fields := r.mapping(root, "the file", "version", "draft", "loaded", "constraints")
	constraints := &Constraints{Path: r.file.Path, Loaded: r.matchers(fields["loaded"], "loaded")}
	if draft := fields["draft"]; draft != nil && r.boolean(draft, "draft") {
		constraints.DraftLine = draft.Line
	}
	lines := map[string]int{}
	for _, node := range r.list(fields["constraints"], "constraints") {
		constraint := r.constraint(node)
		if first, repeated := lines[constraint.ID]; repeated {
			r.fail(node, fmt.Sprintf("repeats the id %q of line %d", constraint.ID, first), "give each constraint its own")
		}
		lines[constraint.ID] = node.Line
		constraints.List = append(constraints.List, constraint)
	}
	if len(constraints.List) == 0 {
		r.fail(root, "lists no constraints", "add them under constraints:, or print a first list with --draft")
	}
	return constraints
}

func (r *constraintsReader) constraint(node *yaml.Node) Constraint {
	fields := r.mapping(node, "a constraint", "id", "quote", "when", "kept", "broken")
	for _, key := range []string{"id", "quote"} {
		if fields[key] == nil {
			r.fail(node, "has a constraint with no "+key, "give each an id and a quote from SKILL.md")
			return Constraint{}
		}
	}
	constraint := Constraint{
		ID: r.text(fields["id"], "id"), At: r.file.at(node.Line), Quote: normalised(r.text(fields["quote"], "quote")),
		When: r.matchers(fields["when"], "when"), Kept: r.matchers(fields["kept"], "kept"), Broken: r.matchers(fields["broken"], "broken"),
	}
	if strings.ContainsFunc(constraint.ID, func(c rune) bool {
		return !unicode.In(c, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("-_.", c)
	}) {
		r.fail(fields["id"], fmt.Sprintf("has the id %q", constraint.ID), "use only letters, digits, hyphens, underscores and dots")
	}
	return constraint
}

// normalised treats a quote as SKILL.md was treated. The padding keeps its first bytes from being taken for an encoding's mark.
func normalised(quote string) string {
	return strings.TrimLeft(decode.Text([]byte("    "+quote)), " ")
}

func (r *constraintsReader) matchers(node *yaml.Node, key string) []Matcher {
	var matchers []Matcher
	for _, item := range r.list(node, key) {
		matchers = append(matchers, *r.matcher(item))
	}
	return matchers
}

func (r *constraintsReader) matcher(node *yaml.Node) *Matcher {
	if node == nil {
		return nil
	}
	fields := r.mapping(node, "a matcher", "tool", "call", "result", "failed", "user", "agent", "after", "not_after")
	matcher := &Matcher{
		Tool: r.pattern(fields, "tool"), Call: r.pattern(fields, "call"), Result: r.pattern(fields, "result"),
		User: r.pattern(fields, "user"), Agent: r.pattern(fields, "agent"),
		After: r.matcher(fields["after"]), NotAfter: r.matcher(fields["not_after"]),
	}
	if failed := fields["failed"]; failed != nil {
		matcher.Ending = map[bool]Ending{true: Failed, false: Succeeded}[r.boolean(failed, "failed")]
	}
	subjects := 0
	aboutCall := matcher.Tool != nil || matcher.Call != nil || matcher.Result != nil || matcher.Ending != Untold
	for _, about := range []bool{aboutCall, matcher.User != nil, matcher.Agent != nil} {
		if about {
			subjects++
		}
	}
	if subjects != 1 {
		r.fail(node, "has a matcher that does not describe exactly one event", "give it user, or agent, or any of tool, call, result and failed")
	}
	return matcher
}

func (r *constraintsReader) pattern(fields map[string]*yaml.Node, key string) *regexp.Regexp {
	node := fields[key]
	if node == nil {
		return nil
	}
	// A block scalar ends in a line break that its writer did not mean as part of the pattern.
	source := strings.TrimSuffix(r.text(node, key), "\n")
	pattern, err := regexp.Compile(source)
	if err == nil && key == "tool" {
		pattern, err = regexp.Compile("^(?:" + source + ")$")
	} else if err == nil {
		pattern, err = regexp.Compile("(?m)" + source)
	}
	switch {
	case err != nil:
		r.fail(node, fmt.Sprintf("%s is not a regular expression (%s)", key, strings.TrimPrefix(err.Error(), "error parsing regexp: ")),
			`use RE2 syntax, with \ before a literal ( [ . * + or ?`)
	case strings.Contains(source, "\b"):
		r.fail(node, key+` holds a backspace, which is what \b means between double quotes`, "put the pattern in single quotes")
	case key != "tool" && pattern.MatchString(""):
		r.fail(node, key+" matches empty text, so it shows nothing", "make it ask for at least one character")
	}
	return pattern
}
