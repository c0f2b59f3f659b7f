package skillcoverage

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/skillruns"
)

// spot is a place in a run. The offset orders the commands of one call, as in "make test && git tag".
type spot struct{ event, offset int }

func (s spot) compare(other spot) int {
	return cmp.Or(cmp.Compare(s.event, other.event), cmp.Compare(s.offset, other.offset))
}

type hit struct {
	spot
	citation
}

// earliest is the first hit of any of the matchers, from an event on, or nil.
func earliest(matchers []skillruns.Matcher, events []skillruns.Event, from int) *hit {
	var best *hit
	for n := range matchers {
		if found := first(&matchers[n], events, from); found != nil && (best == nil || found.compare(best.spot) < 0) {
			best = found
		}
	}
	return best
}

func first(matcher *skillruns.Matcher, events []skillruns.Event, from int) *hit {
	if matcher == nil {
		return nil
	}
	after, notAfter := first(matcher.After, events, 0), first(matcher.NotAfter, events, 0)
	if matcher.After != nil && after == nil {
		return nil
	}
	for n := from; n < len(events); n++ {
		for _, offset := range offsets(matcher, &events[n]) {
			here := spot{n, offset}
			if (after == nil || after.compare(here) < 0) && (notAfter == nil || notAfter.compare(here) >= 0) {
				return &hit{here, cite(matcher, &events[n], offset)}
			}
		}
	}
	return nil
}

// offsets lists where in the event's text the matcher holds, leaving order aside.
func offsets(matcher *skillruns.Matcher, event *skillruns.Event) []int {
	var pattern *regexp.Regexp
	switch {
	case event.Kind == skillruns.UserMessage && matcher.User != nil:
		pattern = matcher.User
	case event.Kind == skillruns.AgentMessage && matcher.Agent != nil:
		pattern = matcher.Agent
	case event.Kind != skillruns.ToolCall || matcher.User != nil || matcher.Agent != nil || !fitsCall(matcher, event):
		return nil
	case matcher.Call == nil:
		return []int{0}
	default:
		pattern = matcher.Call
	}
	var starts []int
	for _, match := range pattern.FindAllStringIndex(event.Text, -1) {
		starts = append(starts, match[0])
	}
	return starts
}

// talkingTools plan, delegate or report. What passes through them is said, not done.
var talkingTools = []string{"Agent", "Task", "TodoWrite", "TaskCreate", "TaskUpdate", "ExitPlanMode", "ToolSearch", "update_plan", "think", "finish"}

func fitsCall(matcher *skillruns.Matcher, event *skillruns.Event) bool {
	if matcher.Tool == nil && slices.Contains(talkingTools, event.Tool) {
		return false
	}
	return (matcher.Tool == nil || matcher.Tool.MatchString(event.Tool)) &&
		(matcher.Ending == skillruns.Untold || matcher.Ending == event.Ending) &&
		(matcher.Result == nil || matcher.Result.MatchString(event.Result))
}

func cite(matcher *skillruns.Matcher, event *skillruns.Event, offset int) citation {
	at, text := event.At, event.Text
	if matcher.Result != nil && matcher.Call == nil {
		at, text, offset = event.ResultAt, event.Result, matcher.Result.FindStringIndex(event.Result)[0]
	}
	return citation{File: at.File, Line: at.Line, Tool: event.Tool, Excerpt: excerpt(text, offset)}
}

const excerptLength, excerptLead = 60, 20

// excerpt is the line around the offset, cut to fit a table.
func excerpt(text string, offset int) string {
	before := []rune(strings.TrimLeft(text[strings.LastIndex(text[:offset], "\n")+1:offset], " \t"))
	rest, _, _ := strings.Cut(text[offset:], "\n")
	line := slices.Concat(before, []rune(strings.TrimRight(rest, " \t\r")))
	if len(line) > excerptLength && len(before) > excerptLead {
		line = append([]rune{'…'}, line[len(before)-excerptLead:]...)
	}
	if len(line) > excerptLength {
		line = append(line[:excerptLength-1], '…')
	}
	return string(line)
}
