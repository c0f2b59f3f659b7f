package views

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/gates/report"
)

// Proposal is an audit key for tas.yaml that fits what was read. What only a person can decide is commented out.
// nested names the projects beneath it, and may be empty.
func Proposal(project *artifacts.Project, nested string) string {
	var p proposal
	if nested != "" {
		p.comment("", "Note: "+nested+".")
	}
	p.comment("", "Add this to tas.yaml. If that has an audit key, merge the two. docs/configuration.md lists the settings.")
	p.WriteString("audit:\n")
	p.kit(project)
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

// kit repeats no choice that was made, which may be a whole kit.
func (p *proposal) kit(project *artifacts.Project) {
	name := cmp.Or(project.Schema.Kit(), "tas")
	p.comment("  ", fmt.Sprintf("%d items were read, as %s.", len(project.Items), name))
	isChoice := func(entry artifacts.Entry) bool { return strings.HasPrefix(entry.Value, "audit.kit:") }
	if !slices.ContainsFunc(project.Settings.Reading, isChoice) {
		fmt.Fprintf(p, "  kit: %s\n", name)
	}
	if project.Schema.HasMatrix() {
		return
	}
	var files []string
	for _, omission := range project.Omissions {
		files = append(files, literal(omission.At.File))
		p.comment("  ", omission.At.String()+": "+omission.Observed+".")
	}
	if len(files) > 0 {
		p.comment("  ", "Correct these files, or remove the # before the next line to leave them out.")
		p.comment("  ", "exclude: ["+strings.Join(files, ", ")+"]")
	}
}

// literal is the pattern, in YAML, that matches just one path.
func literal(path string) string {
	return strconv.Quote(strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]").Replace(path))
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
			copies = append(copies, literal(document.Path))
			p.comment("  ", fmt.Sprintf("%s and %s are rival copies. Check that the old one is left out.", document.RivalOf, document.Path))
		}
	}
	if len(copies) > 0 {
		fmt.Fprintf(p, "  exclude: [%s]\n", strings.Join(copies, ", "))
	}
}

// workflows are copies of those in examples/ci, which go:embed cannot reach. A test compares them.
//
//go:embed ci
var workflows embed.FS

// Workflow is the job that runs the audit on "github" or "gitlab".
func Workflow(system string) (string, error) {
	text, err := workflows.ReadFile("ci/" + system + ".yml")
	return string(text), err
}
