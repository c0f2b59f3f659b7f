package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts/revision"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/views"
	"github.com/tas-audit/tas-audit/gates"
)

type judgeCommand struct {
	Check   string   `arg:"" help:"The check's ID, such as brd.bru-consistent."`
	Item    string   `arg:"" optional:"" help:"The item that the report names. Default: every open finding of the check in the gates of --gate."`
	Dir     string   `arg:"" optional:"" help:"The project's folder."`
	Holds   bool     `xor:"verdict" required:"" help:"The text is sound, which settles the finding."`
	Fails   bool     `xor:"verdict" required:"" help:"The text is at fault, which makes the finding a violation."`
	Reason  string   `required:"" placeholder:"TEXT" help:"Why. Reports show it."`
	By      string   `placeholder:"NAME" help:"Who judges. Default: git's user.name."`
	AsOf    string   `placeholder:"DATE" help:"The date of the judgement. Default: today, in UTC."`
	Base    *string  `placeholder:"REF" help:"The revision to compare with, for a finding of a change."`
	Gate    []string `placeholder:"GATE" help:"The gates of the audit. Default, with no item and a check that several gates have: the first five."`
	Feature []string `placeholder:"ID" help:"Only this Feature, as in the audit."`
	Results []string `placeholder:"GLOB" sep:"none" help:"Test results, as in the audit."`
	Scan    []string `placeholder:"GLOB" sep:"none" help:"Scan reports, as in the audit."`
	Config  string   `placeholder:"FILE" help:"Read this in place of the root's tas.yaml."`
}

func (c *judgeCommand) Run() error {
	request, err := c.request()
	if err != nil {
		return err
	}
	audit, root, err := service.Audit(request)
	if err != nil {
		return err
	}
	var unseen error
	if c.Item == "" && len(c.Gate) == 0 {
		audit, unseen = views.WithoutLaterGates(audit, c.Check)
	}
	open, err := views.OpenFindings(audit, c.Check, c.Item)
	if err != nil {
		return cmp.Or(unseen, err)
	}
	answer := gates.Judgement{Verdict: "holds", By: strings.TrimSpace(c.By), Date: request.AsOf, Reason: strings.TrimSpace(c.Reason)}
	if c.Fails {
		answer.Verdict = "fails"
	}
	answer.By = cmp.Or(answer.By, revision.UserName(root))
	if answer.By == "" {
		return errors.New("git has no user.name, so nobody would sign the judgement; add --by NAME")
	}
	views.ShowJudged(os.Stderr, open)
	if unseen != nil {
		fmt.Fprintln(os.Stderr, "Not judged:", unseen)
	}
	return views.WriteJudgements(os.Stdout, c.Check, open, answer)
}

// request asks for the gates as approved, since a finding may be judged before the approval that it would stand in.
func (c *judgeCommand) request() (request service.Request, err error) {
	base, err := baseOf(c.Base)
	switch {
	case err != nil:
		return request, err
	case !c.Holds && !c.Fails:
		return request, errors.New("there is no verdict; add --holds or --fails")
	case strings.TrimSpace(c.Reason) == "":
		return request, errors.New("--reason is empty; say why, for those who read the report later")
	case c.Check == "change.rules-relaxed":
		return request, errors.New("change.rules-relaxed cannot be judged, since it lists the judgements; have a code owner review the change")
	case strings.HasPrefix(c.Check, "change.") && base == "":
		return request, fmt.Errorf("%s compares with a revision; add the --base of the audit", c.Check)
	case strings.ContainsAny(c.Check, "*?["):
		return request, fmt.Errorf("%q is a pattern; judge one check at a time", c.Check)
	}
	named := c.Gate
	if len(named) == 0 {
		named = []string{"all"}
	}
	return service.Request{
		Place: service.Place{Dir: service.Slashed(c.Dir), Config: c.Config}, Gates: named, Approve: true, FailOn: []string{c.Check},
		Features: c.Feature, Results: c.Results, Scans: c.Scan, Base: base, AsOf: cmp.Or(c.AsOf, service.Today()), Detail: service.WithDigests,
	}, nil
}
