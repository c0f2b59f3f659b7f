package markup

import "sync"

// markPairs is 1 for each pair of bytes at which markup may start. Hyphens, colons and stars are on most lines, and
// pairs let the scan pass over them at full speed.
var markPairs = sync.OnceValue(func() *[1 << 16]uint8 {
	var pairs [1 << 16]uint8
	add := func(firsts, seconds string) {
		for _, first := range []byte(firsts) {
			for _, second := range []byte(seconds) {
				pairs[uint16(first)|uint16(second)<<8] = 1
			}
		}
	}
	var anyByte [256]byte
	for n := range anyByte {
		anyByte[n] = byte(n)
	}
	add("`\\&<[]{", string(anyByte[:]))
	for _, doubled := range []string{"-", ":", "=", "%"} {
		add(doubled, doubled)
	}
	add("*_", "-0123456789")
	add("-ABCDEFGHIJKLMNOPQRSTUVWXYZ", "*")
	return &pairs
})

// nextMark returns the offset of the next such pair, or the length of the text.
func nextMark(text string, at int) int {
	pairs := markPairs()
	pair := func(text string, at int) uint8 { return pairs[uint16(text[at])|uint16(text[at+1])<<8] }
	for ; at+9 <= len(text); at += 8 {
		// In two steps, the compiler loads each pair at once.
		t := text[at : at+9]
		if pair(t, 0)|pair(t, 2)|pair(t, 4)|pair(t, 6) != 0 {
			break
		}
		t = text[at+1 : at+9]
		if pair(t, 0)|pair(t, 2)|pair(t, 4)|pair(t, 6) != 0 {
			break
		}
	}
	for ; at+1 < len(text); at++ {
		if pair(text, at) != 0 {
			return at
		}
	}
	return len(text)
}
