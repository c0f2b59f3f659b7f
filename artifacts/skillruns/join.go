package skillruns

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// link points from a file to another file of the same run.
type link struct {
	// path is relative to the file's folder.
	path   string
	target *runLog
	// before is the index of the event that the other file's events precede.
	before    int
	continues bool
	line      int
}

// join makes one run of a file, its subagents and its continuations. It follows links only to files that were asked for.
func join(logs []*runLog) []Run {
	byPath, parents := map[string]*runLog{}, map[string][]*runLog{}
	for _, log := range logs {
		byPath[path.Clean(log.file.Path)] = log
		if log.session != "" && log.mainThread {
			parents[log.session] = append(parents[log.session], log)
		}
	}
	linked := map[*runLog]bool{}
	for _, log := range logs {
		for n, link := range log.links {
			log.links[n].target = byPath[path.Join(path.Dir(log.file.Path), link.path)]
			linked[log.links[n].target] = true
		}
	}
	for _, log := range logs {
		if !log.mainThread && adopt(log, parents[log.session]) {
			linked[log] = true
		}
	}
	var runs []Run
	taken := map[*runLog]bool{}
	// The second pass takes files that only link to each other.
	for _, takeLinked := range []bool{false, true} {
		for _, log := range logs {
			if !taken[log] && linked[log] == takeLinked {
				runs = append(runs, log.assemble(taken))
			}
		}
	}
	return runs
}

// adopt links a Claude Code subagent's file from its session's, at the time it started.
func adopt(child *runLog, parents []*runLog) bool {
	for _, parent := range parents {
		folder, _ := path.Split(parent.file.Path)
		if !strings.HasPrefix(child.file.Path, folder) || len(child.Events) == 0 {
			continue
		}
		before := slices.IndexFunc(parent.Events, func(event Event) bool { return event.timestamp > child.Events[0].timestamp })
		if before < 0 {
			before = len(parent.Events)
		}
		parent.links = append(parent.links, link{target: child, before: before})
		return true
	}
	return false
}

func (l *runLog) assemble(taken map[*runLog]bool) Run {
	taken[l] = true
	slices.SortStableFunc(l.links, func(a, b link) int {
		return cmp.Or(cmp.Compare(a.before, b.before), cmp.Compare(a.startTime(), b.startTime()))
	})
	run, copied := l.Run, 0
	run.Events = nil
	for _, link := range l.links {
		if link.target == nil || taken[link.target] {
			if link.continues && run.CutOff == nil {
				run.CutOff = l.file.problem(link.line, "continues in "+link.path+", which was not read with it", "add that file to --runs")
			}
			continue
		}
		part := link.target.assemble(taken)
		if !link.continues {
			markAsSubagent(part.Events)
		}
		// A subagent that was stopped early does not end its parent's run.
		if link.continues || link.target.damaged {
			run.CutOff = cmp.Or(run.CutOff, part.CutOff)
		}
		run.Events = append(append(run.Events, l.Events[copied:link.before]...), part.Events...)
		run.Files, run.Stray = append(run.Files, part.Files...), append(run.Stray, part.Stray...)
		run.Records, copied = run.Records+part.Records, link.before
	}
	run.Events = append(run.Events, l.Events[copied:]...)
	return run
}

func (k link) startTime() string {
	if k.target == nil || len(k.target.Events) == 0 {
		return ""
	}
	return k.target.Events[0].timestamp
}

func markAsSubagent(events []Event) {
	for n := range events {
		if events[n].Subagent = true; events[n].Kind == UserMessage {
			events[n].Kind = Context
		}
	}
}
