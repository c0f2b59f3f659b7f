package evidence

import (
	"html"
	"iter"
	"slices"
	"strings"
)

// element is a node of an XML report. encoding/xml is not used because it refuses the control characters
// that runners copy from test output, and takes seconds over a large TRX file.
type element struct {
	name string
	line int
	// attributes is the tag's text after its name, known to be well formed.
	attributes string
	// firstText is the first run of text that is not blank, which is all that a message needs.
	firstText string
	literal   bool
	children  []*element
	// comments are kept only for a root.
	comments []string
}

const (
	xmlSpace   = " \t\r\n"
	deepestXML = 500
)

func (e *element) attr(name string) string {
	for rest := e.attributes; ; {
		key, value, after, ok := nextAttribute(rest)
		if !ok {
			return ""
		}
		if key == name {
			return html.UnescapeString(value)
		}
		rest = after
	}
}

func (e *element) text() string {
	if e.literal {
		return e.firstText
	}
	return html.UnescapeString(e.firstText)
}

// child follows a path of names. Where there is no such element it gives an empty one, whose line is 0.
func (e *element) child(path ...string) *element {
	if len(path) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.name == path[0] {
			return child.child(path[1:]...)
		}
	}
	return &noElement
}

// named yields the children that have a name.
func (e *element) named(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

var noElement element

func nextAttribute(text string) (key, value, rest string, ok bool) {
	text = text[skipSpace(text, 0):]
	key = text[:nameLength(text)]
	i := skipSpace(text, len(key))
	if key == "" || i == len(text) || text[i] != '=' {
		return "", "", "", false
	}
	i = skipSpace(text, i+1)
	if i == len(text) || text[i] != '"' && text[i] != '\'' {
		return "", "", "", false
	}
	length := strings.IndexByte(text[i+1:], text[i])
	if length < 0 {
		return "", "", "", false
	}
	return key, text[i+1 : i+1+length], text[i+length+2:], true
}

func skipSpace(text string, i int) int {
	for i < len(text) && text[i] <= ' ' {
		i++
	}
	return i
}

func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c < 'A' && (c <= ' ' || c == '=' || c == '>' || c == '/' || c == '<' || c == '"' || c == '\'') {
			return i
		}
	}
	return len(text)
}

func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }

func xmlFormat(root string) string {
	switch root {
	case "testsuites", "testsuite":
		return junitFormat
	case "TestRun":
		return trxFormat
	case "test-run", "test-results":
		return nunitFormat
	case "assemblies":
		return xunitFormat
	case "testng-results":
		return testNGFormat
	}
	return ""
}

func (in *input) readXML() (*Report, error) {
	parser := xmlParser{input: in, offset: in.start, open: []*element{{}}}
	roots, err := parser.parse()
	if err != nil {
		return nil, err
	}
	// There are several roots when reports were joined with cat. Each may hold the failure.
	report := &Report{Format: parser.format}
	for _, root := range roots {
		switch parser.format {
		case trxFormat:
			in.readTRX(report, root)
		case nunitFormat:
			in.readNUnit(report, root)
		case xunitFormat:
			in.readXUnit(report, root)
		case testNGFormat:
			in.readTestNG(report, root)
		default:
			in.readJUnit(report, root)
		}
	}
	if parser.format == junitFormat {
		skipHollowParents(report.Tests)
	}
	return report, nil
}

type xmlParser struct {
	*input
	offset int
	// format is empty until the root has been seen.
	format string
	// open holds the document and then each element that is not yet closed.
	open []*element
}

func (p *xmlParser) parse() ([]*element, error) {
	for {
		length := strings.IndexByte(p.text[p.offset:], '<')
		if length < 0 {
			break
		}
		p.addText(p.text[p.offset:p.offset+length], false)
		p.offset += length
		if err := p.markup(); err != nil {
			return nil, err
		}
	}
	if p.format == "" && strings.Trim(p.open[0].firstText+p.text[p.offset:], xmlSpace) != "" {
		return nil, ErrUnknownFormat
	}
	if p.format == "" || len(p.open) > 1 {
		return nil, p.endsEarly()
	}
	return p.open[0].children, nil
}

func (p *xmlParser) endsEarly() error {
	if p.format != "" {
		return p.cutOff(p.format)
	}
	body := p.text[p.start:]
	if strings.HasPrefix(body, "<?xml") || isStartOf(body, "<?xml", "<testsuites", "<TestRun", "<test-run", "<test-results", "<assemblies", "<testng-results") {
		return p.cutOff("XML")
	}
	return ErrUnknownFormat
}

func isStartOf(part string, wholes ...string) bool {
	return slices.ContainsFunc(wholes, func(whole string) bool { return strings.HasPrefix(whole, part) })
}

func (p *xmlParser) addText(text string, literal bool) {
	if e := p.open[len(p.open)-1]; e.firstText == "" && skipSpace(text, 0) < len(text) {
		e.firstText, e.literal = text, literal
	}
}

func (p *xmlParser) markup() error {
	rest := p.text[p.offset:]
	var opener, closer string
	switch {
	case strings.HasPrefix(rest, "</"):
		opener, closer = "</", ">"
	case strings.HasPrefix(rest, "<![CDATA["):
		opener, closer = "<![CDATA[", "]]>"
	case strings.HasPrefix(rest, "<!--"):
		opener, closer = "<!--", "-->"
	case strings.HasPrefix(rest, "<?"), strings.HasPrefix(rest, "<!"):
		opener, closer = rest[:2], ">"
	default:
		return p.startTag(rest[1:])
	}
	inside, _, closed := strings.Cut(rest[len(opener):], closer)
	if !closed {
		return p.endsEarly()
	}
	switch opener {
	case "<![CDATA[":
		p.addText(inside, true)
	case "<!--":
		if len(p.open) == 2 {
			p.open[1].comments = append(p.open[1].comments, inside)
		}
	case "</":
		if p.format == "" {
			return ErrUnknownFormat
		}
		name := localName(strings.TrimRight(inside, xmlSpace))
		if len(p.open) == 1 || name != p.open[len(p.open)-1].name {
			return p.malformed(p.format, p.offset, "unexpected </"+firstLine(name)+">")
		}
		p.open = p.open[:len(p.open)-1]
	}
	p.offset += len(opener) + len(inside) + len(closer)
	return nil
}

func (p *xmlParser) startTag(text string) error {
	length := nameLength(text)
	name, rest := localName(text[:length]), text[length:]
	if len(p.open) == 1 {
		if err := p.checkRoot(name, rest == ""); err != nil {
			return err
		}
	}
	for {
		_, _, after, ok := nextAttribute(rest)
		if !ok {
			break
		}
		rest = after
	}
	e := &element{name: name, line: p.line(p.offset), attributes: text[length : len(text)-len(rest)]}
	parent := p.open[len(p.open)-1]
	parent.children = append(parent.children, e)
	rest = rest[skipSpace(rest, 0):]
	switch {
	case !strings.Contains(rest, ">"):
		return p.endsEarly()
	case len(p.open) > deepestXML:
		return p.malformed(p.format, p.offset, "elements nest too deeply")
	case name != "" && strings.HasPrefix(rest, "/>"):
		rest = rest[2:]
	case name != "" && rest[0] == '>':
		rest = rest[1:]
		p.open = append(p.open, e)
	default:
		return p.malformed(p.format, p.offset, "a tag cannot be read")
	}
	p.offset = len(p.text) - len(rest)
	return nil
}

func (p *xmlParser) checkRoot(name string, endsFile bool) error {
	format := xmlFormat(name)
	switch {
	case endsFile && isStartOf(name, "testsuites", "TestRun", "test-run", "test-results", "assemblies", "testng-results"):
		return p.endsEarly()
	case p.format == "" && format == "":
		return ErrUnknownFormat
	case p.format != "" && format != p.format:
		return p.malformed(p.format, p.offset, "<"+firstLine(name)+"> follows the end of the report")
	}
	p.format = format
	return nil
}
