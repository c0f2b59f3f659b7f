package ids

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAMapHoldsWhatAPlainMapDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	forms := []string{"FR-%d", "FR-%d", "FR-LN-%d", "FR-0%d", "FR-1.%d", "FR-%dA", "FR-99999999%d", "%d", "CMP%d-"}
	var got Map[int]
	want := map[string]int{}
	for value := 1; value < 5000; value++ {
		key := fmt.Sprintf(forms[random.IntN(len(forms))], random.IntN(400))
		if got.Get(key) != want[key] {
			t.Fatalf("%s has %d, want %d", key, got.Get(key), want[key])
		}
		got.Set(key, value)
		want[key] = value
	}
	if !slices.Equal(slices.Sorted(got.Keys()), slices.Sorted(maps.Keys(want))) {
		t.Error("the keys differ")
	}
}
