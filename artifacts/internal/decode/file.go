package decode

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/tas-audit/tas-audit/artifacts"
)

// The largest files that are read.
const (
	DocumentLimit = 64 << 20
	EvidenceLimit = 512 << 20
)

// ReadFile reads a regular file of at most limit bytes. It never opens a device or a pipe. Its error is a Problem.
func ReadFile(fsys fs.FS, name string, limit int64) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
		return nil, &artifacts.Problem{At: artifacts.Position{File: name}, Observed: "is not a regular file", Fix: "put a plain file there"}
	}
	return ReadRegular(fsys, name, limit)
}

// ReadRegular is ReadFile for a file that a listing has shown to be regular, which saves walking its path twice.
func ReadRegular(fsys fs.FS, name string, limit int64) ([]byte, error) {
	at := artifacts.Position{File: name}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, unreadable(at, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(at, err)
	} else if info.Size() > limit {
		return nil, &artifacts.Problem{At: at, Observed: fmt.Sprintf("is larger than the limit of %d MiB", limit>>20), Fix: "split it"}
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, unreadable(at, err)
	}
	return data, nil
}

func unreadable(at artifacts.Position, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &artifacts.Problem{At: at, Observed: "cannot be read (" + err.Error() + ")", Fix: "check that it is a readable file inside the project"}
}
