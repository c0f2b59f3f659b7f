package blocks

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheLineOfAnOffsetIsOneMoreThanTheLineFeedsBeforeIt(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var parts []string
		for range random.IntN(8) {
			parts = append(parts, strings.Repeat("x", random.IntN(3)*stretch+random.IntN(2)*random.IntN(stretch)))
		}
		text := strings.Join(parts, "\n")
		lines := linesOf(text)
		for offset := range len(text) + 1 {
			if got, want := lines.numberAt(int32(offset)), 1+strings.Count(text[:offset], "\n"); got != want {
				t.Fatalf("offset %d of %q is in line %d, want %d", offset, text, got, want)
			}
		}
	}
}
