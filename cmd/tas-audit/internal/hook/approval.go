package hook

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"testing/fstest"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/service"
	"github.com/tas-audit/tas-audit/gates"
)

func guardApproval(ctx context.Context, file *service.EditedFile, edit proposal) answer {
	given, err := auditApproval(ctx, file, edit)
	if err == nil {
		return given
	}
	// Without the project, the text alone must tell whether an approval is at stake.
	switch was, is := saysApproved(edit.before), saysApproved(edit.after); {
	case is && !was:
		return askUnaudited(file, err.Error())
	case was && !is:
		return askWithdrawal(file)
	}
	return answer{}
}

func askUnaudited(file *service.EditedFile, why string) answer {
	return ask(fmt.Sprintf("this edit sets %s to approved, and the audit cannot run: %s", file.Name, why))
}

func askWithdrawal(file *service.EditedFile) answer {
	return ask(fmt.Sprintf("this edit withdraws the approval of %s. That is a person's decision.", file.Name))
}

// auditApproval gives an error when it cannot tell what the edit does to the file's status.
func auditApproval(ctx context.Context, file *service.EditedFile, edit proposal) (given answer, err error) {
	defer catch(&err)
	if edit.isPartial {
		return answer{}, errors.New("the text to replace is not in the file exactly once")
	}
	before, err := file.Saved(ctx)
	if err != nil {
		return answer{}, err
	}
	after, err := file.With(ctx, edit.after)
	if err != nil {
		return answer{}, err
	}
	was, is := standingOf(before), standingOf(after)
	switch {
	case is.failure != nil && !was.isApproved:
		return answer{}, is.failure
	case is.approves(was):
		return auditGate(ctx, file, after), nil
	case was.isApproved && !is.isApproved:
		return askWithdrawal(file), nil
	}
	return answer{}, nil
}

func auditGate(ctx context.Context, file *service.EditedFile, approved *service.Reading) answer {
	const mostListed = 10
	audit, err := approved.Audit(ctx)
	if err != nil {
		return askUnaudited(file, err.Error())
	}
	for _, gate := range audit.Gates {
		if gate.Status == gates.Error {
			return askUnaudited(file, gate.Reason)
		}
	}
	if audit.Status() != gates.Fail {
		return answer{}
	}
	return deny(fmt.Sprintf("tas-audit: %s cannot be set to approved, since its gate would block. As a draft it can be saved.\n%s",
		oneLine(file.Name), listFindings(findingsOf(audit, gates.Blocks), file.Name, mostListed)))
}

// standing is the status of a file in its project.
type standing struct {
	stated artifacts.Status
	// isApproved is also true of a file that states nothing, in an approved artifact.
	isApproved bool
	failure    *artifacts.Problem
}

// approves is true when a file newly says that it is approved, or stops saying that it is a draft and so is approved.
func (s standing) approves(earlier standing) bool {
	if s.stated == artifacts.Approved {
		return earlier.stated != artifacts.Approved
	}
	return s.isApproved && earlier.stated == artifacts.Draft
}

func standingOf(reading *service.Reading) standing {
	for _, document := range reading.Documents {
		switch {
		case document.IsADR || gates.Of(document.Artifact) == nil:
			// No gate approves it.
		case document.Failure != nil:
			return standing{failure: document.Failure}
		default:
			isApproved := document.Status != artifacts.Draft && gates.Approved(reading.Project)(document)
			return standing{stated: document.Status, isApproved: isApproved}
		}
	}
	return standing{}
}

// saysApproved reads a text as a project of its own. A piece of a file, or a broken one, is searched for a status line.
func saysApproved(text string) bool {
	alone, err := project.Load(fstest.MapFS{"prd.md": {Data: []byte(text)}}, project.Options{})
	hasStatus := err == nil && len(alone.Documents) > 0 && alone.Documents[0].Status != artifacts.Unstated
	if hasStatus {
		return alone.Documents[0].Status == artifacts.Approved
	}
	return regexp.MustCompile(`(?im)^\W*(artifact[-_ ])?status\W*:\W*approved\b`).MatchString(text)
}
