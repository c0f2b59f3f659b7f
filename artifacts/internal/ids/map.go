package ids

import (
	"iter"
	"maps"
	"strconv"
)

// Map holds a value for each key, where the zero value means none. Its own zero value is empty.
//
// Documents number their items in order, and cite them much in order too. So a plain number indexes a slice, which a
// large project reads several times faster than a hash map.
type Map[V comparable] struct {
	// series holds the values of each stem by number. others has the rest: "FR-1.2", and numbers far from their like.
	series map[string]*[]V
	others map[string]V
}

// widestGap bounds the room that one key can waste.
const widestGap = 64

// plainNumber takes "FR-12" apart. The number is 0 for a key that ends in anything else.
func plainNumber(key string) (stem string, number int) {
	stem, digits := Split(key)
	if len(digits) > 9 || digitsAt(digits, 0) < len(digits) || digits == "" || digits[0] == '0' {
		return stem, 0
	}
	for n := range len(digits) {
		number = 10*number + int(digits[n]-'0')
	}
	return stem, number
}

// Get returns the key's value.
func (m *Map[V]) Get(key string) V {
	var none V
	stem, number := plainNumber(key)
	if values := m.series[stem]; values != nil && number < len(*values) && (*values)[number] != none {
		return (*values)[number]
	}
	return m.others[key]
}

// Set gives the key a value.
func (m *Map[V]) Set(key string, value V) {
	stem, number := plainNumber(key)
	values := m.valuesOf(stem)
	missing := number + 1 - len(*values)
	if number > 0 && missing <= widestGap {
		*values = append(*values, make([]V, max(missing, 0))...)
		(*values)[number] = value
		delete(m.others, key)
		return
	}
	if m.others == nil {
		m.others = map[string]V{}
	}
	m.others[key] = value
}

func (m *Map[V]) valuesOf(stem string) *[]V {
	if m.series == nil {
		m.series = map[string]*[]V{}
	}
	values := m.series[stem]
	if values == nil {
		values = new([]V)
		m.series[stem] = values
	}
	return values
}

// Keys yields the keys in no order.
func (m *Map[V]) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		var none V
		for stem, values := range m.series {
			for number, value := range *values {
				if value != none && !yield(stem+strconv.Itoa(number)) {
					return
				}
			}
		}
		maps.Keys(m.others)(yield)
	}
}
