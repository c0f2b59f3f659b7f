package views

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
)

// Proposal is an audit key for tas.yaml that fits what was read. What only a person can decide is commented out.
func Proposal(project *artifacts.Project) string {
	var p proposal
	p.comment("", "Add this to tas.yaml. If that has an audit key, merge the two. docs/configuration.md lists the settings.")
	p.WriteString("audit:\n")
	p.comment("  ", fmt.Sprintf("%d items were read, as %s.", len(project.Items), cmp.Or(project.Schema.Kit(), "tas")))
	fmt.Fprintf(&p, "  kit: %s\n", cmp.Or(project.Schema.Kit(), "tas"))
	p.prefixes(project)
	p.labels(project)
	p.rivals(project)
	return p.String()
}

type proposal struct{ strings.Builder }

// comment keeps a document's text on one line, so that it can never become a setting.
func (p *proposal) comment(indent, text string) {
	fmt.Fprintf(p, "%s# %s\n", indent, strings.Join(strings.Fields(report.Plain(text)), " "))
}

func (p *proposal) prefixes(project *artifacts.Project) {
	seen := map[string]bool{}
	for _, omission := range project.Omissions {
		if omission.Likely == artifacts.NoKind || seen[omission.Name] {
			continue
		}
		if len(seen) == 0 {
			p.WriteString("  ids:\n")
		}
		seen[omission.Name] = true
		p.comment("    ", omission.At.String()+": "+omission.Observed+". Check the kind.")
		fmt.Fprintf(p, "    %q: %s\n", omission.Name, project.Schema.Name(omission.Likely))
	}
}

func (p *proposal) labels(project *artifacts.Project) {
	var labels []string
	seen := map[string]bool{}
	for _, link := range project.Links {
		label := cmp.Or(link.Doubted, &artifacts.Doubted{}).Label
		if label != "" && !seen[label] {
			seen[label], labels = true, append(labels, strconv.Quote(label))
			p.comment("  ", fmt.Sprintf("%s: the unknown label %q stands between %s and %s.", link.At, label, link.From.Name(), link.To.Name()))
		}
	}
	if len(labels) > 0 {
		p.comment("  ", "Keep the labels that mean a link, and remove the # before the next line.")
		p.comment("  ", "words: {link: ["+strings.Join(labels, ", ")+"]}")
	}
}

// rivals leaves out the later of two copies, since no gate runs with both.
func (p *proposal) rivals(project *artifacts.Project) {
	var copies []string
	for _, document := range project.Documents {
		if document.RivalOf != "" {
			copies = append(copies, strconv.Quote(document.Path))
			p.comment("  ", fmt.Sprintf("%s and %s are rival copies. Check that the old one is left out.", document.RivalOf, document.Path))
		}
	}
	if len(copies) > 0 {
		fmt.Fprintf(p, "  exclude: [%s]\n", strings.Join(copies, ", "))
	}
}
