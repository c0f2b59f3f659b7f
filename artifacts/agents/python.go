package agents

import (
	"cmp"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/testsource"
)

var (
	toolDecorator = pattern(`(?m)^[ \t]*@(?:[\w.]+\.)?(tool|flow)\b[ \t]*`)
	functionHead  = pattern(`(?m)^[ \t]*(?:async[ \t]+)?def[ \t]+(\w+)[ \t]*\(`)
	docstring     = pattern(`^[^:]*:(?:\s|#.*\n)*[rRuU]?(?s:"""(.*?)"""|'''(.*?)''')`)
)

// pythonTools finds the functions decorated with @tool, @flow or @server.tool. It scans the text and runs nothing.
func pythonTools(file, text string) []*Tool {
	if !strings.Contains(text, "@") || !toolDecorator().MatchString(text) {
		return nil
	}
	var tools []*Tool
	code := testsource.PythonCode(text)
	codeOf := func(rest string) string { return code[len(code)-len(rest):] }
	for line := 1; ; {
		decorator := toolDecorator().FindStringSubmatchIndex(codeOf(text))
		if decorator == nil {
			break
		}
		at := artifacts.Position{File: file, Line: line + strings.Count(text[:decorator[0]], "\n")}
		rest := text[decorator[1]:]
		var options []string
		if inside, found := strings.CutPrefix(rest, "("); found {
			options, rest = arguments(inside)
		}
		head := functionHead().FindStringSubmatchIndex(codeOf(rest))
		if head == nil {
			break
		}
		name, description := cmp.Or(option(options, "name"), rest[head[2]:head[3]]), option(options, "description")
		parameters, rest := arguments(rest[head[1]:])
		if match := docstring().FindStringSubmatch(rest); match != nil {
			description = cmp.Or(description, dedent(match[1]+match[2]))
		}
		tool := newTool("python", at, name, description, "")
		if text[decorator[2]:decorator[3]] == "flow" {
			// The function is given the builder; the flow's own inputs are a class elsewhere.
			tool.Format, parameters = "flow", nil
		}
		addParameters(tool, parameters)
		tools = append(tools, tool)
		line, text = line+strings.Count(text[:len(text)-len(rest)], "\n"), rest
	}
	return tools
}

func addParameters(tool *Tool, parameters []string) {
	var spec strings.Builder
	for _, parameter := range parameters {
		declaration, _, _ := strings.Cut(parameter, "=")
		name, annotation, _ := strings.Cut(declaration, ":")
		if name = strings.TrimSpace(name); name != "self" && name != "/" && !strings.HasPrefix(name, "*") {
			tool.Parameters = append(tool.Parameters, name)
			spec.WriteString(name + schemaOf(annotation, 0))
		}
	}
	tool.Spec += spec.String()
}

// arguments splits at commas up to the bracket that closes the list, without comments, and returns what follows it.
func arguments(text string) (list []string, rest string) {
	var current strings.Builder
	for depth := 0; text != ""; {
		size := 1
		switch c := text[0]; {
		case c == '#':
			_, text, _ = strings.Cut(text, "\n")
			continue
		case c == '"' || c == '\'':
			size = stringLength(text)
		case c == '(' || c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ')' || c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == ',' || c == ')' || c == ']'):
			if argument := strings.TrimSpace(current.String()); argument != "" {
				list = append(list, argument)
			}
			if current.Reset(); c != ',' {
				return list, text[1:]
			}
			text = text[1:]
			continue
		}
		current.WriteString(text[:size])
		text = text[size:]
	}
	return list, ""
}

// stringLength measures the string literal that the text starts with.
func stringLength(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for n := len(quote); n < len(text); n++ {
		if text[n] == '\\' {
			n++
		} else if strings.HasPrefix(text[n:], quote) {
			return n + len(quote)
		}
	}
	return len(text)
}

// option returns a keyword argument whose value is a string literal.
func option(options []string, key string) string {
	for _, argument := range options {
		name, value, _ := strings.Cut(argument, "=")
		if value = strings.Trim(value, "() \t\n"); strings.TrimSpace(name) == key && strings.IndexAny(value, `"'`) == 0 {
			return strings.Trim(value, `"'`)
		}
	}
	return ""
}

func dedent(text string) string {
	lines := strings.Split(text, "\n")
	for n := range lines {
		lines[n] = strings.TrimSpace(lines[n])
	}
	return strings.Join(lines, "\n")
}

// schemaOf is the JSON Schema of a type annotation. A class of the project's own is an object.
func schemaOf(annotation string, depth int) string {
	const deepest = 8
	name, inside, _ := strings.Cut(annotation, "[")
	name, _, _ = strings.Cut(name, "|")
	members, _ := arguments(inside)
	first := `{"type":"object"}`
	if len(members) > 0 && depth < deepest {
		first = schemaOf(members[0], depth+1)
	}
	switch strings.ToLower(strings.TrimPrefix(strings.TrimSpace(name), "typing.")) {
	case "str":
		return `{"type":"string"}`
	case "int":
		return `{"type":"integer"}`
	case "float":
		return `{"type":"number"}`
	case "bool":
		return `{"type":"boolean"}`
	case "literal":
		return `{"type":"string","enum":[` + strings.Join(members, ",") + `]}`
	case "list", "set", "tuple", "sequence":
		return `{"type":"array","items":` + first + `}`
	case "optional", "annotated", "union":
		return first
	}
	return `{"type":"object"}`
}
