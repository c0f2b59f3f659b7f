package project_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/project"
)

const (
	firstFR  = "# PRD\n## Functional Requirements\n- FR-1: Renew a loan\n"
	secondFR = "# Wishes\n## Functional Requirements\n- FR-2: Return a loan\n"
)

func TestAFileOfAnyNameIsReadHoweverLateAndLongItIs(t *testing.T) {
	files := map[string]string{"docs/prd.md": firstFR, "docs/wishes.md": secondFR + "\n## Talks\n" + strings.Repeat("The desk staff spoke at length.\n\n", 40_000)}
	for n := range 300 {
		files[fmt.Sprintf("docs/page%d.md", n)] = "# Opening hours\n"
	}
	read := load(t, files, project.Options{})
	if !slices.ContainsFunc(read.Items, func(item *artifacts.Item) bool { return item.ID == "FR-2" }) {
		t.Errorf("FR-2 is not among the %d items", len(read.Items))
	}
}

func TestAFileOfAnyNameThatIsTooLargeIsNamed(t *testing.T) {
	read := load(t, map[string]string{"docs/prd.md": firstFR, "docs/wishes.md": secondFR + strings.Repeat(" ", decode.DocumentLimit)}, project.Options{})
	if len(read.Omissions) != 1 || read.Omissions[0].Name != "docs/wishes.md" || read.Omissions[0].Harmless {
		t.Errorf("got the omissions %+v", read.Omissions)
	}
}
