package copilot

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
)

// listing is the files under the root, in walking order, and the agent folders among them.
type listing struct {
	files []string
	// links are symbolic links that do not lead to a file inside the root.
	links     []string
	agentDirs map[string]bool
}

func list(fsys fs.FS) (*listing, error) {
	found := &listing{agentDirs: map[string]bool{}}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			if pathError, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathError.Err
			}
			return &artifacts.Problem{
				At: artifacts.Position{File: name}, Observed: "cannot be listed (" + err.Error() + ")",
				Fix: "make it readable, or name the agent's own folder",
			}
		}
		ignored := name != "." && strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" && name != "."
		switch {
		case entry.IsDir() && ignored:
			return fs.SkipDir
		case entry.IsDir() || ignored:
		case entry.Type()&fs.ModeSymlink != 0 && !isStudioFile(name) && !isFile(fsys, name):
			found.links = append(found.links, name)
		default:
			found.files = append(found.files, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	found.findAgents()
	return found, found.refuseLinkedFolders()
}

func isFile(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.Mode().IsRegular()
}

func (l *listing) findAgents() {
	files := slices.DeleteFunc(slices.Clone(l.files), func(name string) bool { return !isStudioFile(name) })
	// Parents come first, so that a child agent is known for one.
	slices.SortStableFunc(files, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	for _, name := range files {
		dir := path.Dir(name)
		owner, owned := l.owner(name)
		if owned {
			if stem(name) == "agent" && !slices.Contains(componentFolders(), firstFolder(relative(owner, name))) {
				l.agentDirs[dir] = true
			}
		} else if kitDir, inKit := kitFolder(name); inKit {
			l.agentDirs[kitDir] = true
		} else if stem(name) == "agent" || stem(name) == "settings" {
			l.agentDirs[dir] = true
		}
	}
}

// kitFolder finds workspace/agents/NAME, which the ESS kit takes for an agent even when it has no agent file.
func kitFolder(name string) (string, bool) {
	parts := strings.Split(name, "/")
	for n := 0; n+3 < len(parts); n++ {
		if parts[n] == "workspace" && parts[n+1] == "agents" {
			return path.Join(parts[:n+3]...), true
		}
	}
	return "", false
}

func componentFolders() []string {
	return []string{"topics", "actions", "knowledge", "variables", "agents", "evaluations", "capabilities", "behaviors"}
}

// refuseLinkedFolders keeps components behind a link, which the walk does not follow, from being taken for absent.
func (l *listing) refuseLinkedFolders() error {
	for _, link := range l.links {
		if owner, owned := l.owner(link); owned && slices.Contains(componentFolders(), firstFolder(relative(owner, link)+"/")) {
			return &artifacts.Problem{
				At: artifacts.Position{File: link}, Observed: "is a symbolic link that is not followed", Fix: "put the files themselves there",
			}
		}
	}
	return nil
}

// owner returns the nearest agent folder above a file.
func (l *listing) owner(name string) (string, bool) {
	for name != "." {
		if name = path.Dir(name); l.agentDirs[name] {
			return name, true
		}
	}
	return "", false
}

func relative(dir, name string) string {
	if dir == "." {
		return name
	}
	return strings.TrimPrefix(name, dir+"/")
}

// firstFolder is "" for a file that is in none.
func firstFolder(name string) string {
	if folder, _, nested := strings.Cut(name, "/"); nested {
		return folder
	}
	return ""
}

func isStudioFile(name string) bool {
	return strings.HasSuffix(name, ".mcs.yml") || strings.HasSuffix(name, ".mcs.yaml")
}

// isSharedTopic is true of the name under which sample galleries keep one topic in a folder of its own.
func isSharedTopic(name string) bool {
	return path.Base(name) == "topic.yaml" || path.Base(name) == "topic.yml"
}

func stem(name string) string {
	base := path.Base(name)
	return strings.TrimSuffix(strings.TrimSuffix(base, path.Ext(base)), ".mcs")
}
