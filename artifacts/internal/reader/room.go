package reader

import (
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/links"
)

// room is one array for the references of all files, so that joining them needs no second copy of the largest part
// of a project.
type room struct {
	all []artifacts.Reference
	of  [][]artifacts.Reference
}

func roomFor(files []*define.File) room {
	total := 0
	for _, file := range files {
		total += links.Expected(file)
	}
	r := room{all: make([]artifacts.Reference, total), of: make([][]artifacts.Reference, len(files))}
	start := 0
	for n, file := range files {
		end := start + links.Expected(file)
		r.of[n], start = r.all[start:start:end], end
	}
	return r
}

// join closes the gaps between the files' references. It uses a new array if those of some file would overrun the next.
func (r room) join(files []*links.File) []artifacts.Reference {
	used, given, joined := 0, 0, r.all[:0]
	for n, file := range files {
		used, given = used+len(file.References), given+cap(r.of[n])
		if used > given {
			joined = nil
		}
	}
	joined = slices.Grow(joined, used)
	for _, file := range files {
		joined = append(joined, file.References...)
	}
	return joined
}
