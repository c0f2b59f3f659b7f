package copilot

import (
	"slices"
	"strings"
)

// role is what a file's place in the agent folder says it is.
type role int

const (
	otherRole role = iota
	definitionRole
	settingsRole
	// sidecarRole is for the other files beside the agent file, such as the connection references.
	sidecarRole
	topicRole
	actionRole
	childActionRole
	knowledgeRole
	uploadRole
	variableRole
	childRole
	testRole
	// toolRole is an action of the CLI layout, which has a kind for each type of tool.
	toolRole
	// behaviorRole is a skill, or the stub of a file that a skill bundles.
	behaviorRole
)

// roleOf takes a path inside the agent folder.
func roleOf(inside string) role {
	switch firstFolder(inside) {
	case "":
		switch stem(inside) {
		case "agent":
			return definitionRole
		case "settings":
			return settingsRole
		}
		return sidecarRole
	case "topics":
		return topicRole
	case "actions":
		return actionRole
	case "variables":
		return variableRole
	case "tests", "evaluations":
		return testRole
	case "knowledge":
		if strings.HasPrefix(inside, "knowledge/files/") {
			return uploadRole
		}
		return knowledgeRole
	case "behaviors":
		return behaviorRole
	case "capabilities":
		switch rest := strings.TrimPrefix(inside, "capabilities/"); firstFolder(rest) {
		case "knowledge":
			return roleOf(rest)
		case "tools":
			return toolRole
		}
		return sidecarRole
	case "agents":
		if parts := strings.SplitN(inside, "/", 3); len(parts) == 3 {
			return roleOf(parts[2]).inChild()
		}
	}
	return otherRole
}

func (r role) inChild() role {
	switch r {
	case definitionRole:
		return childRole
	case actionRole:
		return childActionRole
	case settingsRole:
		return sidecarRole
	}
	return r
}

// needsKind is false of the files that Copilot Studio itself writes or accepts without a root kind.
func (r role) needsKind() bool {
	return !slices.Contains([]role{definitionRole, settingsRole, sidecarRole, uploadRole, behaviorRole}, r)
}

// kinds are the root kinds that belong in the place. Nil allows any. A topic's kind is FlightCheck's to judge.
func (r role) kinds() []string {
	switch r {
	case definitionRole:
		return []string{"GptComponentMetadata", "AgentDialog"}
	case actionRole, childActionRole:
		return []string{"TaskDialog"}
	case variableRole:
		return []string{"Variable", "GlobalVariableComponent"}
	case childRole:
		return []string{"AgentDialog"}
	}
	return nil
}
