// Package copilot reads Microsoft Copilot Studio agents from their *.mcs.yml files.
package copilot

import "github.com/tas-audit/tas-audit/artifacts"

// Workspace is everything that was read under one root.
type Workspace struct {
	// Agents are in the order of their folders. The loose files, if any, come last.
	Agents []*Agent
	texts  map[string]string
}

// Text returns the decoded text of a file that was read, or "".
func (w *Workspace) Text(file string) string { return w.texts[file] }

// Agent is one agent folder with its child agents.
type Agent struct {
	Name string
	Dir  string
	// Loose is set on the one Agent that holds the files found outside every agent folder.
	Loose  bool
	Layout Layout
	// Definition is agent.mcs.yml, or else the settings file unless the layout is TopicLayout. It may be nil.
	Definition   *File
	Instructions Field
	// Starters are the texts of the conversation starters.
	Starters []Field
	// Classic is set when the settings switch generative orchestration off.
	Classic bool
	// Files holds every Copilot Studio file, whether or not a list below holds it too.
	Files     []*File
	Topics    []Topic
	Knowledge []Source
	// Uploads are the stubs in knowledge/files.
	Uploads, Actions, Variables, Children, ChildActions []*File
	// Skills are the inline skills in behaviors.
	Skills []*File
	// Templates are the ESS kit's template configs.
	Templates []*File
	Tests     []Test
	// Memory is circe-memory.md, or nil.
	Memory *Memory
	// Kit is the ESS kit's .local/config.json, or nil.
	Kit *Kit
}

// Layout is how an agent's folder is arranged.
type Layout string

// The layouts.
const (
	// TopicLayout has agent.mcs.yml, topics and actions.
	TopicLayout Layout = "classic"
	// CLILayout has its instructions in settings.mcs.yml, with capabilities and behaviors.
	CLILayout Layout = "cliagent"
	// UnknownLayout has settings, and the signs of neither.
	UnknownLayout Layout = "unknown"
)

// File is one file and what is wrong with it.
type File struct {
	Path string
	// Name is the file's name without its suffixes, or its folder's where the file's name is fixed.
	Name string
	// Kind is the root kind.
	Kind string
	Text string
	// Parsed is false when nothing could be learnt from the file.
	Parsed bool
	// Faults make the file invalid. Doubts do not.
	Faults, Doubts []artifacts.Problem
}

// Field is a text and its line, which is 0 when the key is absent.
type Field struct {
	Value string
	Line  int
}

// Topic is a dialog and its trigger.
type Topic struct {
	*File
	Trigger     Field
	Phrases     []string
	Description Field
	// Calls counts the connector and flow nodes.
	Calls int
	// Unchanged is set when .baseline/topics holds the same text.
	Unchanged bool
}

// Source is a knowledge source.
type Source struct {
	*File
	Type Field
	// LocatorKey is the key that says where a source of this type is. It is empty for a type that has none.
	LocatorKey  string
	Locator     Field
	Conditional bool
}

// Test is a file of test cases. Its Name is its path inside the tests or evaluations folder.
type Test struct {
	*File
	// Questions are known for CSV test sets and EvaluationData.
	Questions []Field
	// Topics are the names of the topics that its cases expect to be triggered.
	Topics []string
}

// Memory is what circe-memory.md lists, with the decision records that go with it.
type Memory struct {
	Path       string
	Components []Field
	// Decided holds the Component line of each record.
	Decided []string
}

// Kit holds the two settings of the ESS kit that can be checked offline. The rest of its file is not kept.
type Kit struct {
	Path string
	// Fault says why the file could not be read.
	Fault       string
	RESTBaseURL string
	InstallPath string
}
