package discover

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// Projects lists, in path order, the folders that have tas.yaml or .tas, and those in which isOfKit finds a kit.
// It looks into no hidden folder, template folder or tree of dependencies, and follows no link.
func Projects(fsys fs.FS, excluded []artifacts.Entry, isOfKit func(folder string) bool) ([]string, error) {
	var found []string
	folders := []string{"."}
	for n := 0; n < len(folders); n++ {
		entries, err := fs.ReadDir(fsys, folders[n])
		if err != nil {
			return nil, &artifacts.Problem{At: artifacts.Position{File: folders[n]}, Observed: "cannot be listed", Fix: "make it readable, or name it in audit.exclude"}
		}
		isOfTAS, mayBeOfKit := false, false
		for _, entry := range entries {
			name, below := entry.Name(), join(folders[n], entry.Name())
			isOfTAS = isOfTAS || name == "tas.yaml" || name == ".tas"
			mayBeOfKit = mayBeOfKit || entry.IsDir() && (name[0] == '.' || name[0] == '_')
			if entry.IsDir() && !strings.HasPrefix(name, ".") && !isDependencyTree(below) && !isTemplateFolder(below) && !isExcluded(excluded, below) {
				folders = append(folders, below)
			}
		}
		if isOfTAS || mayBeOfKit && isOfKit(folders[n]) {
			found = append(found, folders[n])
		}
	}
	slices.Sort(found)
	return found, nil
}

// Literal is the pattern that matches just this path.
func Literal(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`).Replace(name)
}
