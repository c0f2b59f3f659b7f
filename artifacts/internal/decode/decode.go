// Package decode is the first stage of reading: bytes, however they were saved, become UTF-8 with the same lines.
package decode

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// UTF8 drops a byte order mark and converts UTF-16 and Windows-1252. It changes nothing else.
func UTF8(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		// The decoder replaces what it cannot read, so it has no error to give.
		data, _ = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if utf8.Valid(data) {
		return data
	}
	// Byte by byte, so that one pasted quotation mark does not garble the UTF-8 around it.
	out := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		out, data = utf8.AppendRune(out, r), data[size:]
	}
	return out
}

func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case len(data) < 2:
		return unicode.LittleEndian, false
	case data[0] == 0xff && data[1] == 0xfe, len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xfe && data[1] == 0xff, len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

// LF makes every line end a line feed.
func LF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Text that was pasted from a terminal keeps its colours.
var colorCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

var lookAlikes = strings.NewReplacer(
	"\u00a0", " ", "\u202f", " ", "\u2007", " ", "\u2009", " ", "\u3000", " ",
	"\u2010", "-", "\u2011", "-", "\u2212", "-", "\uff1a", ": ",
	"\uff08", " (", "\uff09", ")", "\uff0c", ", ", "\u3001", ", ", "\uff1b", "; ", "\uff5e", "~",
	"\u200b", "", "\u2060", "", "\ufeff", "", "\u00ad", "",
)

// Text is UTF8 with LF line ends, composed accents, plain spaces and hyphens, and no trailing space.
func Text(data []byte) string {
	text := LF(string(UTF8(data)))
	if strings.Contains(text, "\x1b[") {
		text = colorCodes().ReplaceAllString(text, "")
	}
	if utf8.RuneCountInString(text) != len(text) {
		text = norm.NFC.String(lookAlikes.Replace(text))
	}
	if !strings.Contains(text, " \n") && !strings.Contains(text, "\t\n") {
		return strings.TrimRight(text, " \t")
	}
	var trimmed strings.Builder
	trimmed.Grow(len(text))
	for line := range strings.Lines(text) {
		trimmed.WriteString(strings.TrimRight(line, " \t\n"))
		if strings.HasSuffix(line, "\n") {
			trimmed.WriteByte('\n')
		}
	}
	return trimmed.String()
}
