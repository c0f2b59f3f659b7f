//go:build bench

// Command bench measures tas-audit against a program that only parses the same Markdown, as whole processes, turn and
// turn about. The build tag keeps it out of "go install ./...".
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

var (
	rounds = flag.Int("rounds", 7, "runs of each command; the median counts")
	only   = flag.String("only", "", "measure only the shapes whose name holds this text, or \"chain\" for the headline")
	keep   = flag.String("keep", "", "write the inputs to this folder and leave them there")
	other  = flag.String("other", "", "another build of tas-audit, such as the last release, to time against the baseline too")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

type bench struct{ scratch, audit, baseline string }

func run() (err error) {
	b := bench{scratch: *keep}
	if b.scratch == "" {
		if b.scratch, err = os.MkdirTemp("", "tas-audit-bench"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	}
	b.audit, b.baseline = filepath.Join(b.scratch, "tas-audit"), filepath.Join(b.scratch, "baseline")
	for program, source := range map[string]string{b.audit: "./cmd/tas-audit", b.baseline: "./cmd/tas-audit/internal/bench/baseline"} {
		if err := command(".", "go", "build", "-tags", "bench", "-o", program, source); err != nil {
			return err
		}
	}
	fmt.Printf("%s %s/%s, %d cores, median of %d runs\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *rounds)
	if *only == "" || *only == "chain" {
		if err := b.headline(); err != nil {
			return err
		}
	}
	if *only == "" || *only == "hook" {
		if err := b.hook(); err != nil {
			return err
		}
	}
	if *only == "" || *only == "results" {
		if err := b.sharedNames(); err != nil {
			return err
		}
	}
	if *only == "" || *only == "lsp" {
		if err := b.editing(); err != nil {
			return err
		}
	}
	fmt.Print("\n| Shape | Full size | A tenth | Growth | Peak memory |\n|---|---|---|---|---|\n")
	for _, shape := range shapes {
		if strings.Contains(shape.name, *only) {
			if err := b.growth(shape); err != nil {
				return err
			}
		}
	}
	return nil
}

func command(dir string, words ...string) error {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, out)
	}
	return nil
}

func (b bench) write(name string, project files) (dir string, err error) {
	dir = filepath.Join(b.scratch, strings.Map(func(r rune) rune {
		if r == ' ' || r == ',' || r == '`' {
			return '_'
		}
		return r
	}, name))
	for file, text := range project {
		file = filepath.Join(dir, file)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			return "", err
		}
	}
	return dir, nil
}

type measure struct {
	time time.Duration
	// peak is in MiB.
	peak int64
}

func (m measure) String() string { return fmt.Sprintf("%.1f ms", m.time.Seconds()*1000) }

func (m measure) against(other measure) string {
	return fmt.Sprintf("%.2f× (%v against %v)", m.time.Seconds()/other.time.Seconds(), m, other)
}

// compare runs the commands in turn. Exit code 2 is an error unless the input is meant to be refused.
func compare(rounds int, mayRefuse bool, commands ...[]string) ([]measure, error) {
	times, measures := make([][]time.Duration, len(commands)), make([]measure, len(commands))
	for range rounds {
		for n, words := range commands {
			var complaint strings.Builder
			cmd, start := exec.Command(words[0], words[1:]...), time.Now()
			cmd.Stderr = &complaint
			if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 && !mayRefuse {
				return nil, fmt.Errorf("%s: %w: %s", strings.Join(words, " "), err, &complaint)
			}
			times[n] = append(times[n], time.Since(start))
			measures[n].peak = max(measures[n].peak, peakOf(cmd.ProcessState))
		}
	}
	for n := range measures {
		slices.Sort(times[n])
		measures[n].time = times[n][rounds/2]
	}
	return measures, nil
}

func peakOf(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if runtime.GOOS == "darwin" {
		return peak >> 10
	}
	return peak
}

func (b bench) headline() error {
	small, err1 := b.write("chain-10000", chain(10_000))
	big, err2 := b.write("chain-100000", chain(100_000))
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	commands := [][]string{{b.audit, big}, {b.baseline, big}, {b.audit, small}}
	if *other != "" {
		commands = append(commands, []string{*other, big})
	}
	m, err := compare(*rounds, false, commands...)
	if err != nil {
		return err
	}
	fmt.Print("| Measure | Figure |\n|---|---|\n")
	fmt.Printf("| 100,000 items against the baseline | %s |\n| 100,000 items against 10,000 | %s |\n| Peak memory | %d MiB |\n", m[0].against(m[1]), m[0].against(m[2]), m[0].peak)
	if *other != "" {
		fmt.Printf("| The other build against the baseline | %s, in %d MiB |\n", m[3].against(m[1]), m[3].peak)
	}
	if m, err = compare(20**rounds, false, []string{b.audit, "--gate", "all", "examples/tool-library"}, []string{b.audit, "--version"}); err != nil {
		return err
	}
	fmt.Printf("| `--gate all` on the example against `--version` | %s |\n", m[0].against(m[1]))
	return b.change(big)
}

// change commits the project, rewords the criteria of one Feature, and measures the comparison with that commit.
func (b bench) change(dir string) error {
	for _, step := range [][]string{{"init", "-q"}, {"add", "-A"}, {"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "-qm", "base"}, {"repack", "-adq"}} {
		if err := command(dir, append([]string{"git"}, step...)...); err != nil {
			return err
		}
	}
	edited := strings.ReplaceAll(feature(1, 0, 1), "3 seconds", "2 seconds")
	if err := os.WriteFile(filepath.Join(dir, "docs/features/Feature-001.md"), []byte(edited), 0o600); err != nil {
		return err
	}
	m, err := compare(*rounds, false, []string{b.audit, "--base", "HEAD", dir}, []string{b.audit, dir})
	if err != nil {
		return err
	}
	fmt.Printf("| `--base` with one Feature file edited against a plain audit | %s |\n", m[0].against(m[1]))
	return os.RemoveAll(filepath.Join(dir, ".git"))
}

// sharedNames shows that the join of results to sources costs no more when many tests have one name.
func (b bench) sharedNames() error {
	fmt.Print("\n| 100,000 results of 5,000 files | Shared names against unique ones |\n|---|---|\n")
	for _, input := range []struct {
		name string
		make func(results int, name func(file, test int) string) files
	}{{"With places", testFiles}, {"With no places", placelessTests}} {
		shared, err1 := b.write(input.name+" shared", input.make(100_000, sharedName))
		unique, err2 := b.write(input.name+" unique", input.make(100_000, uniqueName))
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		m, err := compare(*rounds, false, []string{b.audit, "--gate", "Release", shared}, []string{b.audit, "--gate", "Release", unique})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %s |\n", input.name, m[0].against(m[1]))
	}
	return nil
}

func (b bench) growth(s shape) error {
	full, err1 := b.write(s.name, s.make(s.size))
	tenth, err2 := b.write(s.name+"-tenth", s.make(s.size/10))
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	m, err := compare(min(*rounds, 3), s.gate == "", []string{b.audit, "--gate", cmp.Or(s.gate, "PRD"), full}, []string{b.audit, "--gate", cmp.Or(s.gate, "PRD"), tenth})
	if err == nil {
		fmt.Printf("| %s | %v | %v | %.1f× | %d MiB |\n", s.name, m[0], m[1], m[0].time.Seconds()/m[1].time.Seconds(), m[0].peak)
	}
	return err
}
