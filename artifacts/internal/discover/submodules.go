package discover

import (
	"io/fs"
	"path"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
	"github.com/tas-audit/tas-audit/artifacts/internal/words"
)

type submodule struct{ path, url string }

func readSubmodules(fsys fs.FS) (modules []submodule) {
	saved, _ := decode.ReadFile(fsys, ".gitmodules", decode.DocumentLimit) // Most projects have none.
	for line := range strings.Lines(decode.Text(saved)) {
		key, value, _ := strings.Cut(line, "=")
		key, value = strings.TrimSpace(key), strings.Trim(value, " \t\n\"")
		switch last := len(modules) - 1; {
		case strings.HasPrefix(key, "["):
			modules = append(modules, submodule{})
		case last >= 0 && key == "path":
			modules[last].path = path.Clean(value)
		case last >= 0 && key == "url":
			modules[last].url = value
		}
	}
	return modules
}

func holdsLibraries(folder string) bool {
	return isPassedOver(folder) || words.Among(folderName(folder), "third_party third-party thirdparty rdparty external externals extern ext deps lib libs src theme themes tools")
}

// mayHoldDocuments is false of a library, which is what most submodules are.
func (m submodule) mayHoldDocuments() bool {
	if isPassedOver(m.path) || isBelow(m.path, isPassedOver) {
		return false
	}
	if isNamedForDocuments(m.path) || isNamedForDocuments(m.url) {
		return true
	}
	isOwn := !strings.Contains(m.url, ":") // It lies beside this repository.
	return !holdsLibraries(m.path) && !isBelow(m.path, holdsLibraries) && (isOwn || isBelow(m.path, isNamedForDocuments))
}

// emptySubmodules lists the submodules that are not checked out.
func (a accountant) emptySubmodules() (all []artifacts.Omission) {
	for _, module := range readSubmodules(a.fsys) {
		entries, err := fs.ReadDir(a.fsys, module.path)
		if err != nil || len(entries) > 0 || isExcluded(a.settings.Excluded, module.path) {
			continue
		}
		omission := a.unseen(module.path, "it is a submodule that is not checked out, so nothing in it was read", "run git submodule update --init")
		omission.Harmless = !module.mayHoldDocuments()
		all = append(all, omission)
	}
	return all
}
