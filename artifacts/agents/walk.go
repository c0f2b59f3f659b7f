package agents

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// foreign is true of folders that hold other people's code or copies of the project.
func foreign(folder string) bool {
	switch path.Base(folder) {
	case ".git", "node_modules", "vendor", "site-packages", "__pycache__", ".venv", "venv", ".tox":
		return true
	}
	return strings.HasSuffix("/"+folder, "/.claude/worktrees")
}

// mayHoldDefinitions is true of the folders in which the platforms keep definitions, and of those inside them.
func mayHoldDefinitions(folder string) bool {
	return slices.ContainsFunc(strings.Split(folder, "/"), func(name string) bool {
		return name == ".claude" || name == "skills" || strings.HasSuffix(name, "agents")
	})
}

// list returns the files of the tree, sorted. A linked folder is followed only where Claude Code loads from, since
// skill installers link there; its files are then listed under the link alone.
func (r *reader) list() ([]string, error) {
	files, links, err := r.walk(".")
	if err != nil {
		return nil, err
	}
	for _, link := range links {
		info, err := fs.Stat(r.fsys, link)
		switch {
		case err == nil && !info.IsDir():
			files = append(files, link)
		case !r.loadedByClaude(link) && path.Base(link) != "SKILL.md" && !inAgentsFolder(link):
		case err != nil:
			r.flaw(link, 0, "is a link that is broken or leaves the folder, so it was not read", "fix the link, or audit its target")
		default:
			linked, _, err := r.walk(link)
			if err != nil {
				return nil, err
			}
			if target, err := fs.ReadLink(r.fsys, link); err == nil {
				prefix := path.Join(path.Dir(link), target) + "/"
				files = slices.DeleteFunc(files, func(file string) bool { return strings.HasPrefix(file, prefix) })
			}
			files = append(files, linked...)
		}
	}
	slices.Sort(files)
	return files, nil
}

func (r *reader) walk(top string) (files, links []string, err error) {
	err = fs.WalkDir(r.fsys, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && (name == "." || r.only == "" && mayHoldDefinitions(path.Join(path.Base(r.location), name))):
			return problem(name, 0, "is a folder that cannot be read", "check its permissions")
		case err != nil:
			r.flaw(name, 0, "is a folder that cannot be read", "make it readable, or audit a folder that does not hold it")
		case entry.IsDir() && foreign(name):
			return fs.SkipDir
		case entry.Type()&fs.ModeSymlink != 0:
			links = append(links, name)
		case !entry.IsDir():
			files = append(files, name)
		}
		return nil
	})
	return files, links, err
}

func (r *reader) loadedByClaude(name string) bool {
	return path.Base(name) == ".claude" || r.claudeHome(name, "agents") != "" || r.claudeHome(name, "skills") != ""
}

// claudeHome returns the .claude or plugin folder whose subfolder holds the file, or "".
// A home at or above the root is ".".
func (r *reader) claudeHome(file, subfolder string) string {
	for folder := file; folder != "."; folder = path.Dir(folder) {
		if home := path.Dir(folder); path.Base(folder) == subfolder {
			if path.Base(path.Join(r.location, home)) == ".claude" || r.exists(path.Join(home, ".claude-plugin")) {
				return home
			}
		}
	}
	if strings.Contains("/"+r.location+"/", "/.claude/"+subfolder+"/") {
		return "."
	}
	return ""
}

func (r *reader) exists(name string) bool {
	_, err := fs.Stat(r.fsys, name)
	return err == nil
}

func inAgentsFolder(file string) bool { return path.Base(path.Dir(file)) == "agents" }
