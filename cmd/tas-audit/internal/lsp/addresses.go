package lsp

import (
	"path"
	"slices"

	"github.com/tas-audit/tas-audit/artifacts"
)

var (
	startOfURL = pattern(`(?:://|\bwww\.)[^\s"'<>()\x60|]*$`)
	// startOfPath is a relative path, or the destination of a link up to its fragment.
	startOfPath    = pattern(`(?:(?:^|[^.])\.\.?/|\]\(<?|\b(?:href|src)=["'])[\pL\d_./%-]*$`)
	restOfFileName = pattern(`^(?:[_/-][\pL\d_/%.-]*?)?\.[a-z][a-z\d]{0,7}\b`)
	fileOfFragment = pattern(`([^\s"'<>()/]+\.[a-z]+)#[\pL\d_-]*$`)
)

// isInAddress is true of an ID that is part of a URL, of a path, or of a link into a file that is no artifact.
// A rename does not change what those lead to, so it must not change them.
func (s *snapshot) isInAddress(at place) bool {
	const longestAddress = 2000
	t := s.text(at.file)
	line := t.line(t.lineAt(at.start))
	before := t.content[max(line.start, at.start-longestAddress):at.start]
	after := t.content[at.end:min(max(line.end, at.end), at.end+longestAddress)]
	if startOfURL().MatchString(before) || startOfPath().MatchString(before) || restOfFileName().MatchString(after) {
		return true
	}
	linked := fileOfFragment().FindStringSubmatch(before)
	return linked != nil && !slices.ContainsFunc(s.Documents, func(document *artifacts.Document) bool { return path.Base(document.Path) == linked[1] })
}
