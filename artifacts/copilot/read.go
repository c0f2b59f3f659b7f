package copilot

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// Read finds and reads every agent under the root. A malformed file is no error: it is a File with Faults.
// The error is a Problem: a file or folder that cannot be opened, or a root with no Copilot Studio file.
func Read(fsys fs.FS) (*Workspace, error) {
	found, err := list(fsys)
	if err != nil {
		return nil, err
	}
	r := &reader{fsys: fsys, texts: map[string]string{}}
	owned := map[string][]string{}
	var outside []string
	for _, name := range found.files {
		if dir, ok := found.owner(name); ok {
			owned[dir] = append(owned[dir], name)
		} else {
			outside = append(outside, name)
		}
	}
	workspace := &Workspace{texts: r.texts}
	for _, dir := range slices.Sorted(maps.Keys(owned)) {
		workspace.Agents = append(workspace.Agents, r.agent(dir, owned[dir]))
	}
	if loose := r.loose(outside, len(workspace.Agents) > 0); len(loose.Files) > 0 {
		workspace.Agents = append(workspace.Agents, loose)
	}
	r.share(workspace.Agents, outside)
	switch {
	case r.err != nil:
		return nil, r.err
	case len(workspace.Agents) == 0:
		return nil, &artifacts.Problem{
			Observed: "no Copilot Studio agent was found (looked for *.mcs.yml and topic.yaml in every folder that is not hidden)",
			Fix:      "name the folder that the agent was cloned to, which holds agent.mcs.yml",
		}
	}
	return workspace, nil
}

// reader keeps the first error, so that the code which interprets files need not pass it along.
type reader struct {
	fsys  fs.FS
	texts map[string]string
	err   error
}

// text leaves look-alike characters alone: a full-width colon made plain would change what the YAML means.
func (r *reader) text(name string) string {
	if text, read := r.texts[name]; read {
		return text
	}
	data, err := decode.ReadFile(r.fsys, name, decode.DocumentLimit)
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return ""
	}
	r.texts[name] = decode.LF(string(decode.UTF8(data)))
	return r.texts[name]
}

func (r *reader) agent(dir string, files []string) *Agent {
	agent := &Agent{Dir: dir, Layout: TopicLayout}
	var settingsFile *File
	var definition, settings *yaml.Node
	for _, name := range files {
		inside := relative(dir, name)
		switch folder := firstFolder(inside); {
		case isStudioFile(name):
			role := roleOf(inside)
			file, root := r.studioFile(name, role)
			r.add(agent, role, file, root)
			switch role {
			case definitionRole:
				definition = root
			case settingsRole:
				settingsFile, settings = file, root
			}
		case folder == "tests" || folder == "evaluations":
			agent.Tests = append(agent.Tests, r.test(name, inside)...)
		case folder == "template-configs" && (strings.HasSuffix(name, ".xml") || strings.HasSuffix(name, ".meta.json")):
			agent.Templates = append(agent.Templates, r.template(name))
		}
	}
	agent.describe(definition, settings)
	if settingsFile != nil {
		agent.readLayout(settingsFile, settings)
	}
	agent.Memory = r.memory(dir, files)
	return agent
}

// loose gathers the Copilot Studio files that belong to no agent.
func (r *reader) loose(files []string, besideAgents bool) *Agent {
	agent := &Agent{Name: "files outside an agent", Dir: ".", Loose: true, Layout: TopicLayout}
	for _, name := range files {
		// Other tools have a topic.yaml too.
		shared := isSharedTopic(name) && mentionsDialog(r.text(name))
		if !shared && !isStudioFile(name) || besideAgents && firstFolder(name) == "tests" {
			continue
		}
		role := otherRole
		if shared || path.Base(path.Dir(name)) == "topics" || strings.Contains(r.text(name), "kind: AdaptiveDialog") {
			role = topicRole
		}
		file, root := r.studioFile(name, role)
		r.add(agent, role, file, root)
	}
	return agent
}

func mentionsDialog(text string) bool {
	return strings.Contains(text, "AdaptiveDialog") || strings.Contains(text, "beginDialog")
}

// share gives every agent what the root holds for all: tests, decision records and the kit's settings.
func (r *reader) share(agents []*Agent, outside []string) {
	if len(agents) == 0 {
		return
	}
	var tests []Test
	for _, name := range outside {
		if firstFolder(name) == "tests" {
			tests = append(tests, r.test(name, name)...)
		}
	}
	kit := r.kit()
	for _, agent := range agents {
		agent.Tests, agent.Kit = append(agent.Tests, tests...), kit
		if agent.Memory != nil {
			agent.Memory.Decided = append(agent.Memory.Decided, r.decisions(".", outside)...)
		}
	}
}

func (r *reader) studioFile(name string, role role) (*File, *yaml.Node) {
	file := &File{Path: name, Name: strings.TrimSuffix(stem(name), ".topic"), Text: r.text(name)}
	if dir := path.Dir(name); dir != "." && (role == childRole || isSharedTopic(name)) {
		file.Name = path.Base(dir)
	}
	root := file.parse(role)
	if file.Parsed {
		file.Kind = field(root, "kind").Value
		file.validate(root, role)
		file.doubt(root, role)
	}
	return file, root
}

func (r *reader) add(agent *Agent, role role, file *File, root *yaml.Node) {
	agent.Files = append(agent.Files, file)
	switch role {
	case definitionRole:
		agent.Definition = file
	case topicRole:
		topic := readTopic(file, root)
		baseline := path.Join(agent.Dir, ".baseline", relative(agent.Dir, file.Path))
		topic.Unchanged = isFile(r.fsys, baseline) && trimLines(r.text(baseline)) == trimLines(file.Text)
		agent.Topics = append(agent.Topics, topic)
	case knowledgeRole:
		agent.Knowledge = append(agent.Knowledge, readSource(file, root))
	case uploadRole:
		agent.Uploads = append(agent.Uploads, file)
	case actionRole, toolRole:
		agent.Actions = append(agent.Actions, file)
	case behaviorRole:
		if file.Kind == "InlineAgentSkill" {
			agent.Skills = append(agent.Skills, file)
		}
	case childActionRole:
		agent.ChildActions = append(agent.ChildActions, file)
	case variableRole:
		agent.Variables = append(agent.Variables, file)
	case childRole:
		agent.Children = append(agent.Children, file)
	case testRole:
		agent.Tests = append(agent.Tests, evaluation(file, root, relative(agent.Dir, file.Path))...)
	}
}

func trimLines(text string) string {
	return strings.TrimSpace(decode.Text([]byte(text)))
}
