package lsp

import (
	"bytes"
	"encoding/binary"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/tas-audit/tas-audit/artifacts"
)

// span is a run of bytes in a text's content. end is not included.
type span struct{ start, end int }

// touches is true at the end too, where the cursor stands after typing.
func (s span) touches(offset int) bool { return s.start <= offset && offset <= s.end }

// text is a file as an editor shows it, and converts between bytes and the editor's lines and columns.
type text struct {
	content    string
	lineStarts []int
	encoding   protocol.PositionEncodingKind
	// hasStrayReturn is true when a lone CR stands among LFs. The protocol ends a line there, and Neovim does not.
	hasStrayReturn bool
	// markLength is that of a byte order mark, which editors hide. units are those of a file saved as UTF-16.
	markLength int
	units      []uint16
}

// bufferText takes the content as it is, since the editor counts all that it sent.
func bufferText(content []byte, encoding protocol.PositionEncodingKind) *text {
	t := &text{content: string(content), lineStarts: []int{0}, encoding: encoding}
	for n, c := range content {
		if c == '\n' || c == '\r' && !bytes.HasPrefix(content[n:], []byte("\r\n")) {
			t.lineStarts = append(t.lineStarts, n+1)
		}
	}
	feeds := strings.Count(t.content, "\n")
	t.hasStrayReturn = feeds > 0 && len(t.lineStarts) > feeds+1
	return t
}

func savedText(saved []byte, encoding protocol.PositionEncodingKind) *text {
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if rest, found := bytes.CutPrefix(saved, []byte(mark)); found {
			units := make([]uint16, len(rest)/2)
			for n := range units {
				units[n] = order.Uint16(rest[2*n:])
			}
			t := bufferText([]byte(string(utf16.Decode(units))), encoding)
			t.markLength, t.units = len(mark), units
			return t
		}
	}
	rest := bytes.TrimPrefix(saved, []byte("\uFEFF"))
	t := bufferText(rest, encoding)
	t.markLength = len(saved) - len(rest)
	return t
}

// spanOf converts a range of the file as it was saved.
func (t *text) spanOf(saved artifacts.Range) span {
	convert := func(savedOffset int32) int {
		offset := max(int(savedOffset)-t.markLength, 0)
		if t.units != nil {
			return len(string(utf16.Decode(t.units[:min(offset/2, len(t.units))])))
		}
		return min(offset, len(t.content))
	}
	return span{convert(saved.Start), convert(max(saved.Start, saved.End))}
}

func (t *text) whole() span { return span{0, len(t.content)} }

func (t *text) at(s span) string { return t.content[s.start:s.end] }

// lineAt counts from 0, as the protocol does.
func (t *text) lineAt(offset int) int { return sort.SearchInts(t.lineStarts, offset+1) - 1 }

// line leaves out the line end. A number outside the text gives the nearest line.
func (t *text) line(number int) span {
	number = max(0, min(number, len(t.lineStarts)-1))
	whole := span{t.lineStarts[number], len(t.content)}
	if number+1 < len(t.lineStarts) {
		whole.end = t.lineStarts[number+1]
	}
	return span{whole.start, whole.start + len(strings.TrimRight(t.at(whole), "\r\n"))}
}

func (t *text) width(r rune) uint32 {
	switch t.encoding {
	case protocol.PositionEncodingKindUTF8:
		return uint32(utf8.RuneLen(r))
	case protocol.PositionEncodingKindUTF32:
		return 1
	}
	return uint32(utf16.RuneLen(r))
}

func (t *text) position(offset int) protocol.Position {
	line := t.lineAt(offset)
	position := protocol.Position{Line: uint32(line)}
	for _, r := range t.content[t.lineStarts[line]:offset] {
		position.Character += t.width(r)
	}
	return position
}

func (t *text) rangeOf(s span) protocol.Range {
	return protocol.Range{Start: t.position(s.start), End: t.position(s.end)}
}

func (t *text) offset(position protocol.Position) int {
	line, column := t.line(int(position.Line)), uint32(0)
	for n, r := range t.at(line) {
		if column >= position.Character {
			return line.start + n
		}
		column += t.width(r)
	}
	return line.end
}

// find returns the first place of some words in a line, or else the line without its indent.
func (t *text) find(number int, words string) (found span, isThere bool) {
	line := t.line(number)
	if n := strings.Index(t.at(line), words); n >= 0 && words != "" {
		return span{line.start + n, line.start + n + len(words)}, true
	}
	return span{line.end - len(strings.TrimLeft(t.at(line), " \t")), line.end}, false
}
