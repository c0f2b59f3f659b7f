package agents

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// rootKey finds the keys that tell an agent from other YAML, in text that may not parse.
var rootKey = pattern(`(?m)(?:^|")(spec_version|kind|llm|instructions|collaborators|guidelines|tools|skills|style)"?[ \t]*:[ \t]*["']?(\w*)`)

var agentKind = pattern(`kind["': \t]+(?:native|external|assistant)`)

var secondDocument = pattern(`(?ms)^\w.*?^(---)\s.*?^\w`)

// isAgent decides from the root's keys. Models, connections and toolkits have a spec_version and a name too.
func isAgent(has func(key string) bool, kind string) bool {
	prompted := has("instructions") || has("collaborators") || has("guidelines")
	switch {
	case has("spec_version"):
		return prompted || kind == "native" || kind == "external" || kind == "assistant" || kind == "" && (has("llm") || has("tools") || has("skills"))
	case kind == "native":
		return prompted || has("llm") || has("tools")
	case kind == "external":
		return has("api_url")
	case kind == "assistant":
		return has("config") && has("title")
	}
	return kind == "" && has("llm") && (has("collaborators") || has("instructions") && has("style"))
}

// agent reads a YAML or JSON file if it is a watsonx agent.
func (r *reader) agent(file string) error {
	expected := inAgentsFolder(path.Join(r.location, file))
	text, err := r.text(file)
	if err != nil {
		if expected {
			r.tolerate(err)
		}
		return nil
	}
	if !expected && !strings.Contains(text, "spec_version") && !strings.Contains(text, "llm") && !agentKind().MatchString(text) {
		return nil
	}
	root, err := parseSpec(file, text)
	if err != nil {
		return r.unparsed(text, expected, err)
	}
	has := func(key string) bool { return yamltree.Get(root, key) != nil }
	switch {
	case isAgent(has, scalarAt(root, "kind")), expected && has("spec_version") && !has("kind"):
		return r.defineAgent(file, text, root)
	case expected && root.Kind != yaml.MappingNode && root.Kind != yaml.SequenceNode:
		r.flaw(file, 0, "is in an agents folder but holds no keys", "write the agent, or remove the file")
	case (expected || has("llm")) && has("name") && has("instructions"):
		r.flaw(file, 0, "has instructions but no spec_version, so it was not read as a watsonx agent", "if it is one, add spec_version: v1")
	}
	return nil
}

// unparsed decides what a syntax error means: much YAML in a repository is a template, and none of our business.
func (r *reader) unparsed(text string, expected bool, err error) error {
	keys := map[string]string{}
	for _, match := range rootKey().FindAllStringSubmatch(text, -1) {
		if _, seen := keys[match[1]]; !seen {
			keys[match[1]] = match[2]
		}
	}
	has := func(key string) bool { _, found := keys[key]; return found }
	if isAgent(has, keys["kind"]) {
		return err
	}
	if has("spec_version") || expected && !strings.Contains(text, "apiVersion:") {
		r.tolerate(err)
	}
	return nil
}

// parseSpec parses YAML, or JSON, of which the YAML parser refuses a little, such as surrogate pairs.
func parseSpec(file, text string) (*yaml.Node, error) {
	root, err := yamltree.Parse(file, []byte(text))
	var value any
	if err == nil || json.Unmarshal([]byte(text), &value) != nil {
		return root, err
	}
	root = &yaml.Node{}
	if root.Encode(value) != nil {
		return nil, err
	}
	return root, nil
}

func (r *reader) defineAgent(file, text string, root *yaml.Node) error {
	agent := r.define(Agent, file, root)
	if kind := agent.Field("kind"); !slices.Contains([]string{"", "native", "external", "assistant"}, kind.Value) {
		r.flaw(file, kind.Line, "has the unknown kind "+kind.Value, "use native, external or assistant")
	}
	if at := secondDocument().FindStringSubmatchIndex(text); at != nil {
		r.flaw(file, 1+strings.Count(text[:at[2]], "\n"), "holds a second YAML document, which was not read", "give each agent its own file")
	}
	if node := yamltree.Get(root, "instructions"); !yamltree.IsNull(node) {
		if node.Kind != yaml.ScalarNode {
			return problem(file, node.Line, "instructions is not text", "start it with | and indent the text")
		}
		agent.Instructions, agent.Lines = node.Value, placeLines(node, strings.Split(text, "\n"))
	}
	agent.Tools, agent.Toolkits = r.names(file, root, "tools"), r.names(file, root, "toolkits")
	agent.Collaborators, agent.Skills = r.names(file, root, "collaborators"), r.names(file, root, "skills")
	agent.KnowledgeBases, agent.Variables = r.names(file, root, "knowledge_base"), r.names(file, root, "context_variables")
	if node := yamltree.Get(root, "guidelines"); !yamltree.IsNull(node) {
		if node.Kind != yaml.SequenceNode {
			return problem(file, node.Line, "guidelines is not a list", "give each entry a condition and an action")
		}
		for _, entry := range node.Content {
			guideline := Guideline{scalarAt(entry, "condition"), scalarAt(entry, "action"), scalarAt(entry, "tool"), entry.Line}
			if guideline.Condition == "" {
				r.flaw(file, entry.Line, "a guideline has no condition", "give each entry a condition and an action")
			}
			agent.Guidelines = append(agent.Guidelines, guideline)
		}
	}
	r.add(agent, text)
	return nil
}

// placeLines finds where each line of a scalar starts. Folding joins source lines, so it matches them by their text.
func placeLines(node *yaml.Node, source []string) []Line {
	var lines []Line
	block, next := node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0, node.Line
	for text := range strings.SplitSeq(node.Value, "\n") {
		line := Line{Text: text, Number: node.Line}
		for rest, first := strings.TrimSpace(text), true; block && rest != "" && next < len(source); next++ {
			piece := strings.TrimSpace(source[next])
			after, found := strings.CutPrefix(rest, piece)
			if !found {
				break
			}
			if first && piece != "" {
				line.Number, first = next+1, false
			}
			rest = strings.TrimSpace(after)
		}
		lines = append(lines, line)
	}
	return lines
}
