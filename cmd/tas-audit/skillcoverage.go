package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/artifacts/skillruns"
	"github.com/tas-audit/tas-audit/gates/report"
	"github.com/tas-audit/tas-audit/gates/skillcoverage"
)

type skillCoverageCommand struct {
	SkillDir    string   `arg:"" help:"The folder that holds SKILL.md."`
	Runs        []string `sep:"none" placeholder:"GLOB" help:"Claude Code, Codex or ATIF runs. Quote the pattern; ** crosses folders. Repeatable."`
	Draft       bool     `help:"Print a first constraints.yaml from the skill's wording, and audit nothing."`
	Constraints string   `placeholder:"FILE" help:"In place of constraints.yaml in the skill's folder."`
	Labels      string   `placeholder:"FILE" help:"An outside judge's labels as CSV (constraint,run,label), to compare by Cohen's kappa."`
	MinCoverage *float64 `placeholder:"PERCENT" help:"Block when coverage is below this percentage."`
	Strict      bool     `help:"Make warnings block."`
	Format      string   `enum:"${formats}" default:"text" help:"One of ${formats}."`
	Verbose     bool     `help:"Show every finding."`
}

// Validate is called by kong.
func (c *skillCoverageCommand) Validate() error {
	switch minimum := c.MinCoverage; {
	case c.Draft && (minimum != nil || c.Strict || c.Labels != "" || c.Format != "text"):
		return errors.New("--draft prints YAML and audits nothing, so it takes no --min-coverage, --strict, --labels or --format")
	// A fraction such as 0.8 would let nearly anything pass.
	case minimum != nil && *minimum != 0 && !(*minimum >= 1 && *minimum <= 100):
		return fmt.Errorf("--min-coverage is a percentage from 1 to 100, such as 80, not %g", *minimum)
	}
	return nil
}

// Run is called by kong.
func (c *skillCoverageCommand) Run() error {
	disk := skillDisk{roots: map[string]*os.Root{}, files: map[string]skillruns.File{}}
	defer disk.close()
	dir := c.SkillDir
	if filepath.Base(dir) == "SKILL.md" {
		dir = filepath.Dir(dir)
	}
	folder, err := disk.folder(dir)
	if err != nil {
		return err
	}
	absolute, _ := filepath.Abs(dir)
	skill, err := skillruns.ReadSkill(folder, filepath.Base(absolute))
	if err != nil {
		return err
	}
	if c.Draft {
		text, err := skillcoverage.Draft(skill)
		if err == nil {
			_, err = os.Stdout.WriteString(text)
		}
		return err
	}
	input := skillcoverage.Input{Skill: skill, MinCoverage: c.MinCoverage, Strict: c.Strict}
	if err := c.read(disk, dir, &input); err != nil {
		return err
	}
	disk.files[skill.Path] = folder.Child("SKILL.md")
	input.Source = disk.source()
	return printAudit(skillcoverage.Audit(input), c.Format, report.Options{Verbose: c.Verbose, Prefix: revision.Prefix(".")})
}

func (c *skillCoverageCommand) read(disk skillDisk, dir string, input *skillcoverage.Input) error {
	if len(c.Runs) == 0 {
		return errors.New("skill-coverage needs --runs GLOB to audit, or --draft to print a first constraints.yaml")
	}
	file, err := disk.file(cmp.Or(c.Constraints, filepath.Join(dir, "constraints.yaml")))
	if err != nil {
		return err
	}
	if input.Constraints, err = skillruns.ReadConstraints(file); err != nil {
		return err
	}
	if c.Labels != "" {
		if file, err = disk.file(c.Labels); err != nil {
			return err
		}
		if input.Labels, err = skillruns.ReadLabels(file); err != nil {
			return err
		}
	}
	runs, err := disk.glob(c.Runs)
	if err != nil {
		return err
	}
	input.Runs, err = skillruns.ReadRuns(runs)
	return err
}

// skillDisk opens a root for each folder that the command line names, since runs are seldom kept with the skill.
type skillDisk struct {
	roots map[string]*os.Root
	// files holds what was named, by the path that reports show.
	files map[string]skillruns.File
}

func (d skillDisk) close() {
	for _, root := range d.roots {
		root.Close()
	}
}

// folder shows its path relative to the working directory if it is inside it, so that one file has one name.
func (d skillDisk) folder(dir string) (skillruns.File, error) {
	dir = filepath.Clean(dir)
	here, _ := os.Getwd()
	absolute, _ := filepath.Abs(dir)
	if relative, err := filepath.Rel(here, absolute); err == nil && filepath.IsLocal(relative) {
		dir = relative
	}
	if d.roots[dir] == nil {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return skillruns.File{}, &artifacts.Problem{At: artifacts.Position{File: filepath.ToSlash(dir)}, Observed: "is not a folder", Fix: "check the path"}
		}
		root, err := os.OpenRoot(dir)
		if err != nil {
			return skillruns.File{}, err
		}
		d.roots[dir] = root
	}
	return skillruns.File{FS: d.roots[dir].FS(), Name: ".", Path: filepath.ToSlash(dir)}, nil
}

func (d skillDisk) file(name string) (skillruns.File, error) {
	folder, err := d.folder(filepath.Dir(name))
	if err != nil {
		return skillruns.File{}, err
	}
	file := folder.Child(filepath.Base(name))
	d.files[file.Path] = file
	return file, nil
}

// glob returns each file once, in order of path. A pattern that matches nothing is an error even if others match.
func (d skillDisk) glob(patterns []string) ([]skillruns.File, error) {
	found := map[string]skillruns.File{}
	for _, pattern := range patterns {
		files, err := d.matches(pattern)
		if err != nil {
			return nil, fmt.Errorf("--runs %s: %w", pattern, err)
		}
		for _, file := range files {
			found[file.Path] = file
		}
	}
	maps.Copy(d.files, found)
	return slices.SortedFunc(maps.Values(found), func(a, b skillruns.File) int { return cmp.Compare(a.Path, b.Path) }), nil
}

func (d skillDisk) matches(pattern string) ([]skillruns.File, error) {
	if info, err := os.Stat(pattern); err == nil && info.IsDir() {
		return nil, fmt.Errorf("is a folder; give a pattern such as '%s'", filepath.ToSlash(filepath.Join(pattern, "**", "*.jsonl")))
	} else if err == nil {
		file, err := d.file(pattern)
		return []skillruns.File{file}, err
	}
	base, rest := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	folder, err := d.folder(filepath.FromSlash(base))
	if err != nil {
		return nil, fmt.Errorf("matches no file: %w", err)
	}
	names, err := doublestar.Glob(folder.FS, rest, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
	switch {
	case errors.Is(err, doublestar.ErrBadPattern):
		return nil, errors.New("is not a valid pattern; close each [ and {")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; narrow the pattern to what can be read", err)
	case len(names) == 0:
		return nil, fmt.Errorf("matches no file under %s; check the pattern (** crosses folders)", folder.Path)
	}
	files := make([]skillruns.File, len(names))
	for n, name := range names {
		files[n] = folder.Child(name)
	}
	return files, nil
}

// source reads a file again only if a format asks for it: runs are large, and few are cited.
func (d skillDisk) source() func(string) string {
	texts := map[string]string{}
	return func(name string) string {
		if file, known := d.files[name]; known && texts[name] == "" {
			texts[name] = file.Text()
		}
		return texts[name]
	}
}
