package agents

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// tools reads the tool definitions, which only watsonx agents use. A file that cannot be read defines none,
// and the report then says that the tool's definition was not found.
func (r *reader) tools() {
	if !slices.ContainsFunc(r.set.Definitions, func(d *Definition) bool { return d.Kind == Agent }) {
		return
	}
	for _, file := range r.files {
		var find func(file, text string) []*Tool
		switch strings.ToLower(path.Ext(file)) {
		case ".py":
			find = pythonTools
		case ".yaml", ".yml", ".json":
			find = specTools
		default:
			continue
		}
		if text, err := r.text(file); err == nil {
			if tools := find(file, text); len(tools) > 0 {
				r.set.Tools, r.set.sources[file] = append(r.set.Tools, tools...), text
			}
		}
	}
}

func specTools(file, text string) []*Tool {
	if !slices.ContainsFunc([]string{"knowledge_base", "operationId", `"flow"`, `"nodes"`}, func(mark string) bool { return strings.Contains(text, mark) }) {
		return nil
	}
	root, err := parseSpec(file, text)
	if err != nil {
		return nil
	}
	at := artifacts.Position{File: file, Line: root.Line}
	switch spec := yamltree.Get(root, "spec"); {
	case scalarAt(root, "kind") == "knowledge_base":
		tool := newTool("knowledge_base", at, scalarAt(root, "name"), scalarAt(root, "description"), "")
		tool.Parameters = nestedKeys(root)
		return []*Tool{tool}
	case scalarAt(spec, "kind") == "flow":
		schema := yamltree.Get(spec, "input_schema")
		if name, found := strings.CutPrefix(scalarAt(schema, "$ref"), "#/schemas/"); found {
			schema = yamltree.Get(root, "schemas", name)
		}
		tool := newTool("flow", at, scalarAt(spec, "name"), scalarAt(spec, "description"), scalarAt(spec, "display_name")+compact(schema))
		tool.Parameters = nestedKeys(yamltree.Get(schema, "properties"))
		return []*Tool{tool}
	case yamltree.Get(root, "data", "nodes") != nil:
		return []*Tool{newTool("langflow", at, scalarAt(root, "name"), scalarAt(root, "description"), "")}
	}
	return operations(file, root)
}

// operations are the tools of an OpenAPI document.
func operations(file string, root *yaml.Node) []*Tool {
	var tools []*Tool
	for _, route := range yamltree.Pairs(yamltree.Get(root, "paths")) {
		for method, operation := range yamltree.Pairs(route) {
			name := scalarAt(operation, "operationId")
			if name == "" {
				continue
			}
			parameters, body := yamltree.Get(operation, "parameters"), yamltree.Get(operation, "requestBody")
			description := cmp.Or(scalarAt(operation, "description"), scalarAt(operation, "summary"))
			tool := newTool("openapi", artifacts.Position{File: file, Line: method.Line}, name, description, compact(parameters)+compact(body))
			schema := followRef(root, yamltree.Get(followRef(root, body), "content", "application/json", "schema"))
			tool.Parameters = nestedKeys(yamltree.Get(schema, "properties"))
			for _, list := range []*yaml.Node{yamltree.Get(route, "parameters"), parameters} {
				for n := 0; list != nil && n < len(list.Content); n++ {
					tool.Parameters = append(tool.Parameters, scalarAt(followRef(root, list.Content[n]), "name"))
				}
			}
			tools = append(tools, tool)
		}
	}
	return tools
}

// followRef follows one reference within the document.
func followRef(root, node *yaml.Node) *yaml.Node {
	if target, found := strings.CutPrefix(scalarAt(node, "$ref"), "#/"); found {
		return yamltree.Get(root, strings.Split(target, "/")...)
	}
	return node
}

func newTool(format string, at artifacts.Position, name, description, inputs string) *Tool {
	description = strings.TrimSpace(description)
	return &Tool{Name: name, Description: description, Format: format, At: at, Spec: name + description + inputs}
}

// nestedKeys returns the keys that have a value, at any depth.
func nestedKeys(node *yaml.Node) []string {
	if node == nil {
		return nil
	}
	var keys []string
	for key, value := range yamltree.Pairs(node) {
		if !yamltree.IsNull(value) {
			keys = append(keys, key.Value)
		}
	}
	for _, child := range node.Content {
		keys = append(keys, nestedKeys(child)...)
	}
	return keys
}

// compact is the node as JSON, or "" if it has no such form.
func compact(node *yaml.Node) string {
	var value any
	if node == nil || node.Decode(&value) != nil {
		return ""
	}
	data, _ := json.Marshal(value)
	return string(data)
}
