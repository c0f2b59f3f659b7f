package blocks

import "strings"

// stretch is the number of bytes from one of the marks to the next.
const stretch = 128

// lines tells the line of an offset, which is asked for every ID. A binary search would miss the processor's cache.
type lines struct {
	starts []int32
	// marks holds the line in which each stretch of the text begins.
	marks []int32
}

func linesOf(text string) lines {
	l := lines{starts: make([]int32, 0, strings.Count(text, "\n")+1), marks: make([]int32, 0, len(text)/stretch+1)}
	for start := 0; start <= len(text); {
		line, _ := lineAt(text, start)
		l.starts = append(l.starts, int32(start))
		start += len(line) + 1
		for len(l.marks)*stretch < start {
			l.marks = append(l.marks, int32(len(l.starts)))
		}
	}
	return l
}

// numberAt is 0 when there is no text.
func (l *lines) numberAt(offset int32) int {
	if len(l.marks) == 0 {
		return 0
	}
	number := int(l.marks[min(int(offset)/stretch, len(l.marks)-1)])
	for number < len(l.starts) && l.starts[number] <= offset {
		number++
	}
	return number
}
