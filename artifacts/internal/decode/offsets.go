package decode

import "sort"

// Offsets leads from a rewritten text back to the file as it was saved. A nil Offsets says that nothing moved.
type Offsets struct {
	edits []edit
	// width is the number of old bytes for each new one between two edits: 2 for UTF-16.
	width int32
	// earlier is the rewriting that gave the old text.
	earlier *Offsets
}

// edit says that a run of the old text became a run of the new.
type edit struct{ start, end, oldStart, oldEnd int32 }

// Saved returns the bounds, in the saved file, of a run of the rewritten text.
func (o *Offsets) Saved(start, end int32) (savedStart, savedEnd int32) {
	for ; o != nil; o = o.earlier {
		start, end = o.oldStart(start), o.oldEnd(end)
	}
	return start, max(start, end)
}

// lastBefore returns the last edit that starts before an offset, or an empty one at the start of the text.
func (o *Offsets) lastBefore(offset int32) edit {
	n := sort.Search(len(o.edits), func(n int) bool { return o.edits[n].start >= offset })
	if n == 0 {
		return edit{}
	}
	return o.edits[n-1]
}

func (o *Offsets) oldStart(offset int32) int32 {
	last := o.lastBefore(offset + 1)
	if offset < last.end {
		return last.oldStart
	}
	return last.oldEnd + (offset-last.end)*o.width
}

func (o *Offsets) oldEnd(offset int32) int32 {
	last := o.lastBefore(offset)
	return last.oldEnd + max(offset-last.end, 0)*o.width
}

// Mapped is a text and the way back from it to the saved file.
type Mapped struct {
	Text    string
	Offsets *Offsets
}

// Rewriter changes runs of a text, from left to right, and keeps the way back.
type Rewriter struct {
	old    Mapped
	text   []byte
	copied int
	edits  []edit
}

// Rewrite starts a rewriting of the text.
func (m Mapped) Rewrite() *Rewriter { return &Rewriter{old: m} }

// Replace changes a run that starts at or after the end of the last one.
func (r *Rewriter) Replace(start, end int, with string) {
	if r.text == nil {
		r.text = make([]byte, 0, len(r.old.Text))
	}
	r.text = append(r.text, r.old.Text[r.copied:start]...)
	r.edits = append(r.edits, edit{int32(len(r.text)), int32(len(r.text) + len(with)), int32(start), int32(end)})
	r.text, r.copied = append(r.text, with...), end
}

// Done returns the new text, which is the old one when nothing was replaced.
func (r *Rewriter) Done() Mapped {
	if r.edits == nil {
		return r.old
	}
	return Mapped{string(append(r.text, r.old.Text[r.copied:]...)), &Offsets{r.edits, 1, r.old.Offsets}}
}

// Piece is new text, followed by a run of the old.
type Piece struct {
	Before     string
	Start, End int
}

// Rearrange is Replace with pieces of the old text in any order. Each piece leads back to its own place.
func (r *Rewriter) Rearrange(start, end int, pieces []Piece) {
	r.Replace(start, start, "")
	for _, piece := range pieces {
		r.edits = append(r.edits, edit{int32(len(r.text)), int32(len(r.text) + len(piece.Before)), int32(piece.Start), int32(piece.Start)})
		r.text = append(append(r.text, piece.Before...), r.old.Text[piece.Start:piece.End]...)
	}
	r.Replace(start, end, "")
}
