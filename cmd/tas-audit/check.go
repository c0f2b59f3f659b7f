package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/gates/report"
)

type checkCommand struct {
	Paths     []string `arg:"" optional:"" name:"dir-or-file" help:"The project's folder, or artifacts whose gates are to run. Default: the nearest folder upward with tas.yaml or .tas, else this one."`
	Gate      []string `placeholder:"GATE" help:"BRD, PRD, ui, SAD, plan, coding, Testing, Release or all. Repeatable. Default: each of the first five whose artifact exists."`
	Approve   bool     `help:"The artifact is being set to approved, so violations block."`
	Feature   []string `placeholder:"ID" help:"Only this Feature. Repeatable."`
	Results   []string `placeholder:"GLOB" sep:"none" help:"Test results. Default: those in reports/ and test-results/."`
	Scan      []string `placeholder:"GLOB" sep:"none" help:"Scan reports. Default: those in the same folders, and a Markdown scan report."`
	Base      *string  `placeholder:"REF" help:"Compare with the merge base of this git revision."`
	OnlyNew   bool     `help:"With --base, findings that were there before only warn."`
	FailOn    []string `placeholder:"CHECKS" help:"MANUAL findings of these checks block, as in 'change.*'."`
	AsOf      string   `placeholder:"DATE" help:"The date against which waivers expire. Default: today, in UTC."`
	Format    string   `default:"text" enum:"${formats}" placeholder:"NAME" help:"text (the default), json, markdown, html, sarif, github, gitlab, junit or lines."`
	Config    string   `placeholder:"FILE" help:"Read this in place of the root's tas.yaml."`
	Recursive bool     `help:"Audit each project beneath the folder, in one report."`
	Verbose   bool     `help:"Show every finding and every check."`
}

func (c *checkCommand) Run() error {
	base, err := baseOf(c.Base)
	if err != nil {
		return err
	}
	request := service.Request{
		Place: service.Place{Config: c.Config}, Gates: c.Gate, Features: c.Feature, Results: c.Results, Scans: c.Scan, FailOn: c.FailOn,
		Base: base, AsOf: c.AsOf, Approve: c.Approve, OnlyNew: c.OnlyNew, Detail: service.DetailFor(c.Format), Version: version(),
	}
	for _, path := range c.Paths {
		path = service.Slashed(path)
		switch info, err := os.Stat(path); {
		case err != nil:
			return fmt.Errorf("%s is no file, folder or command; see tas-audit --help, and write a gate as --gate NAME", path)
		case !info.IsDir():
			request.Files = append(request.Files, path)
		case request.Dir != "":
			return errors.New("two folders are given; audit one project at a time")
		default:
			request.Dir = path
		}
	}
	run := service.Audit
	if c.Recursive {
		run = service.AuditEach
	} else {
		request.Parsed = func() { makeRoomForLinking(request.Base != "") }
	}
	audit, root, err := run(request)
	if err != nil {
		return err
	}
	return printAudit(audit, c.Format, report.Options{Verbose: c.Verbose, Prefix: prefixFor(c.Format, root)})
}

// prefixFor gives what stands before each path. An editor opens files from the current folder, and CI from the repository's top.
func prefixFor(format, root string) string {
	if format != "lines" {
		return revision.Prefix(root)
	}
	current, _ := os.Getwd() // Without it there is no relative way, and the whole path serves.
	way, err := filepath.Rel(current, root)
	if err != nil {
		way = root
	}
	if way == "." {
		return ""
	}
	return filepath.ToSlash(way) + "/"
}

// baseOf refuses an empty --base, which is what a CI variable that was never set gives.
func baseOf(flag *string) (string, error) {
	if flag == nil {
		return "", nil
	}
	if strings.TrimSpace(*flag) == "" {
		return "", errors.New("--base is empty, so nothing would be compared; name a revision, as in --base origin/main, or leave the flag out")
	}
	return *flag, nil
}
