package copilot

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tas-audit/tas-audit/artifacts/internal/yamltree"
)

// readLayout tells the layout of an agent that has settings, and takes the instructions from them where it keeps them there.
func (a *Agent) readLayout(file *File, settings *yaml.Node) {
	template, own := field(settings, "template").Value, yamltree.Get(settings, "configuration", "agentSettings")
	isCLI := own != nil || strings.HasPrefix(template, "cliagent-1.")
	isClassic := a.Definition != nil || len(a.Topics) > 0 || strings.HasPrefix(template, "default-")
	switch {
	case a.Instructions.Value != "", isClassic && !isCLI:
	case isCLI, !file.Parsed:
		a.Layout, a.Definition, a.Starters = CLILayout, file, append(a.Starters, starters(own)...)
		a.readSegments(yamltree.Get(own, "instructions"))
	default:
		a.Layout, a.Definition = UnknownLayout, file
	}
}

func (a *Agent) readSegments(instructions *yaml.Node) {
	a.Instructions = field(instructions)
	understood := instructions == nil || len(instructions.Content) == 0 || yamltree.Get(instructions, "segments") != nil
	for _, segment := range elements(instructions, "segments") {
		a.Instructions.Value += field(segment, "value").Value + "\n"
		understood = understood && yamltree.Get(segment, "value") != nil
	}
	a.Instructions.Value = strings.TrimSpace(a.Instructions.Value)
	// Instructions in a form that was not read are not missing.
	if a.Instructions.Value == "" && !understood {
		a.Layout = UnknownLayout
	}
}
