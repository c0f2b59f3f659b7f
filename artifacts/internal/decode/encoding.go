package decode

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const byteOrderMark = "\ufeff"

// UTF8 drops a byte order mark and converts UTF-16 and Windows-1252. It changes nothing else.
func UTF8(data []byte) []byte {
	if utf16Order(data) == nil && utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte(byteOrderMark))
	}
	return []byte(toUTF8(data).Text)
}

func toUTF8(data []byte) Mapped {
	text := Mapped{Text: string(data)}
	order := utf16Order(data)
	if order != nil {
		text = fromUTF16(data, order)
	}
	out := text.Rewrite()
	if len(text.Text) >= len(byteOrderMark) && text.Text[:len(byteOrderMark)] == byteOrderMark {
		out.Replace(0, len(byteOrderMark), "")
	}
	if utf8.ValidString(text.Text) {
		return out.Done()
	}
	// Byte by byte, so that one pasted quotation mark does not garble the UTF-8 around it.
	for at := 0; at < len(text.Text); {
		r, size := utf8.DecodeRuneInString(text.Text[at:])
		if r == utf8.RuneError && size == 1 {
			out.Replace(at, at+1, string(charmap.Windows1252.DecodeByte(text.Text[at])))
		}
		at += size
	}
	return out.Done()
}

// utf16Order is nil for any other encoding. With no byte order mark, the zero bytes of ASCII tell.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return binary.BigEndian
	}
	return nil
}

// fromUTF16 decodes by itself, since no library tells where each character came from.
func fromUTF16(data []byte, order binary.ByteOrder) Mapped {
	text, offsets := make([]byte, 0, len(data)/2), &Offsets{width: 2}
	for at := 0; at+1 < len(data); {
		r, size := rune(order.Uint16(data[at:])), 2
		if utf16.IsSurrogate(r) && at+3 < len(data) {
			pair := utf16.DecodeRune(r, rune(order.Uint16(data[at+2:])))
			if pair != utf8.RuneError {
				r, size = pair, 4
			}
		}
		start := len(text)
		text = utf8.AppendRune(text, r)
		if r >= utf8.RuneSelf {
			offsets.edits = append(offsets.edits, edit{int32(start), int32(len(text)), int32(at), int32(at + size)})
		}
		at += size
	}
	return Mapped{string(text), offsets}
}
