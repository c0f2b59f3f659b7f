package agents

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/agents"
	"github.com/tas-audit/tas-audit/gates/agents/internal/wording"
	"github.com/tas-audit/tas-audit/rules"
)

// A platform is what loads a definition, and so whose rules apply to it.
type platform string

const (
	watsonx platform = "watsonx"
	claude  platform = "claude"
	// portable is a skill that only the Agent Skills standard governs.
	portable platform = "agent-skills"
	// unstated is the platform of a raw prompt.
	unstated platform = "unknown"
)

// system is the definitions with their names resolved.
type system struct {
	*agents.Set
	members            []*member
	named              map[string][]*member
	toolsNamed         map[string][]*agents.Tool
	collaboratorCycles [][]*member
	loadCycles         [][]*member
	overlaps           []overlap
	// brief leaves out the heuristics that are wrong more often than right.
	brief bool
}

type member struct {
	*agents.Definition
	index    int
	platform platform
	// sentences are those of the instructions, then one for each guideline.
	sentences                    []wording.Sentence
	signals                      signals
	collaborators, skills, loads []link
	// parents list the member as a collaborator or a skill.
	parents []*member
	// depth is the fewest hops from a definition without parents, or -1 if only a cycle leads here.
	depth int
}

// link is a name, and the member that it stands for, if any.
type link struct {
	agents.Reference
	to *member
	// unreached is the step that follows a load_skill call.
	unreached string
}

func newSystem(set *agents.Set, options Options) *system {
	s := &system{Set: set, brief: options.Brief, named: map[string][]*member{}, toolsNamed: map[string][]*agents.Tool{}}
	for n, definition := range set.Definitions {
		m := &member{Definition: definition, index: n, depth: -1}
		m.measure()
		s.members = append(s.members, m)
		for _, name := range slices.Compact([]string{m.Name, m.alias()}) {
			s.named[name] = append(s.named[name], m)
		}
	}
	for _, tool := range set.Tools {
		s.toolsNamed[tool.Name] = append(s.toolsNamed[tool.Name], tool)
	}
	for _, m := range s.members {
		m.collaborators, m.skills = s.adopt(m, agents.Agent, m.Collaborators), s.adopt(m, agents.Skill, m.Skills)
	}
	for _, m := range s.members {
		m.platform = s.platformOf(m)
	}
	for _, skill := range s.of(agents.Skill) {
		s.findLoads(skill)
	}
	s.setDepths()
	if options.File != "" {
		s.narrowTo(options.File)
	}
	s.collaboratorCycles, s.loadCycles = s.cycles(collaboratorsOf), s.cycles(loadsOf)
	s.overlaps = s.findOverlaps()
	return s
}

// narrowTo keeps one file's definition, and those that it reaches.
func (s *system) narrowTo(file string) {
	kept := s.where(func(m *member) bool { return m.File == file })
	for n := 0; n < len(kept); n++ {
		for _, next := range targets(slices.Concat(kept[n].collaborators, kept[n].skills, kept[n].loads)) {
			if !slices.Contains(kept, next) {
				kept = append(kept, next)
			}
		}
	}
	// One that is left out counts as earlier, so that a name shared with it is still reported.
	for _, m := range s.members {
		m.index = -1
	}
	s.members = s.where(func(m *member) bool { return slices.Contains(kept, m) })
	for n, m := range s.members {
		m.index = n
	}
	s.Flaws = slices.DeleteFunc(s.Flaws, func(flaw artifacts.Problem) bool {
		return flaw.At.File != file && !slices.ContainsFunc(kept, func(m *member) bool { return m.File == flaw.At.File })
	})
}

func (s *system) watsonxSkills() []*member {
	return s.where(func(m *member) bool { return m.Kind == agents.Skill && m.platform == watsonx })
}

func (s *system) of(kinds ...agents.Kind) []*member {
	return s.where(func(m *member) bool { return slices.Contains(kinds, m.Kind) })
}

func (s *system) where(keep func(*member) bool) []*member {
	return slices.DeleteFunc(slices.Clone(s.members), func(m *member) bool { return !keep(m) })
}

// alias is the name that the file system gives.
func (m *member) alias() string {
	return cmp.Or(m.Folder, strings.TrimSuffix(path.Base(m.File), path.Ext(m.File)))
}

// label is the name to print. One that is too long to load is too long to read.
func (m *member) label() string {
	if m.Name == "" || characters(m.Name) > longestName {
		return m.alias()
	}
	return m.Name
}

func (m *member) at(line int) artifacts.Position { return artifacts.Position{File: m.File, Line: line} }

// finding starts a finding about the member. The file tells apart members of one name.
func (m *member) finding(line int, other, observed, fix string) rules.Finding {
	return rules.Finding{Item: m.label(), Kind: string(m.Kind), At: m.at(line), Other: m.File + " " + other, Observed: observed, Fix: fix}
}

func (s *system) adopt(parent *member, kind agents.Kind, names []agents.Reference) []link {
	links := make([]link, len(names))
	for n, name := range names {
		child := s.resolve(parent, kind, name.Name)
		if links[n] = (link{Reference: name, to: child}); child != nil {
			child.parents = append(child.parents, parent)
		}
	}
	return links
}

// resolve prefers a declared name to a file's or folder's, and then the nearest, since one tree may hold many projects.
func (s *system) resolve(from *member, kind agents.Kind, name string) *member {
	var best *member
	rank := func(m *member) []int {
		return []int{count(m.Name == name), sharedFolders(from.File, m.File), count(path.Dir(m.File) == path.Dir(from.File))}
	}
	for _, m := range s.named[path.Base(name)] {
		if m.Kind == kind && m.answersTo(name, from) && (best == nil || slices.Compare(rank(m), rank(best)) > 0) {
			best = m
		}
	}
	return best
}

func (m *member) answersTo(name string, from *member) bool {
	switch {
	case from.Kind == agents.Agent && m.ClaudeHome != "":
		return false
	case m.Name == name:
		return true
	case m.Kind == agents.Skill:
		return m.Folder == name || strings.HasSuffix("/"+path.Dir(m.File), "/"+name)
	}
	return m != from && m.alias() == name && path.Dir(m.File) == path.Dir(from.File)
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func sharedFolders(a, b string) int {
	shared := 0
	for n := 0; n < min(len(a), len(b)) && a[n] == b[n]; n++ {
		shared += count(a[n] == '/')
	}
	return shared
}

// tool returns the nearest definition of a tool or knowledge base, or nil.
func (s *system) tool(from *member, name string) *agents.Tool {
	candidates := s.toolsNamed[bareTool(name)]
	if len(candidates) == 0 {
		return nil
	}
	return slices.MaxFunc(candidates, func(a, b *agents.Tool) int {
		return sharedFolders(from.File, a.At.File) - sharedFolders(from.File, b.At.File)
	})
}

// bareTool drops a "toolkit:" prefix.
func bareTool(name string) string { return name[strings.LastIndex(name, ":")+1:] }

func (s *system) platformOf(m *member) platform {
	isAgent := func(other *member) bool { return other.Kind == agents.Agent }
	switch {
	case m.Kind == agents.Prompt:
		return unstated
	case m.ClaudeHome != "":
		return claude
	case isAgent(m), slices.ContainsFunc(m.parents, isAgent), slices.Contains(m.Bundle, "WXO.yaml"):
		return watsonx
	case len(m.parents) > 0 || strings.Contains("/"+m.File, "/."):
		// Hidden folders hold the skills of coding assistants.
		return portable
	}
	if m.Field("params").Line > 0 {
		return watsonx
	}
	project := strings.TrimPrefix(path.Dir(skillsFolder(m))+"/", "./")
	if slices.ContainsFunc(s.members, func(other *member) bool { return isAgent(other) && strings.HasPrefix(other.File, project) }) {
		return watsonx
	}
	return portable
}

// skillsFolder is the nearest folder named skills above a skill, or else the one that holds it.
func skillsFolder(skill *member) string {
	holder := path.Dir(path.Dir(skill.File))
	for folder := holder; folder != "."; folder = path.Dir(folder) {
		if path.Base(folder) == "skills" {
			return folder
		}
	}
	return holder
}

// home is the folder whose definitions are loaded together with this one.
func (m *member) home() string {
	switch {
	case m.ClaudeHome != "":
		return m.ClaudeHome
	case m.Kind == agents.Skill:
		return skillsFolder(m)
	}
	return path.Dir(m.File)
}

func (s *system) findLoads(skill *member) {
	isOther := func(name string) bool {
		found := s.resolve(skill, agents.Skill, name)
		return found != nil && found != skill
	}
	for _, load := range wording.Loads(skill.sentences, isOther) {
		target := agents.Reference{Name: load.Target, Line: load.Line}
		skill.loads = append(skill.loads, link{target, s.resolve(skill, agents.Skill, load.Target), load.Unreached})
	}
}
