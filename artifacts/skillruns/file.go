// Package skillruns reads what skill coverage is decided on: a skill, its constraints, recorded runs and outside labels.
// Every error it returns is an *artifacts.Problem.
package skillruns

import (
	"errors"
	"io/fs"
	"path"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// File is a file or a folder. A skill and its runs seldom share a root, so each names its own.
type File struct {
	FS fs.FS
	// Name is the name in FS, and Path the one that reports show.
	Name, Path string
}

// Child is the file of that name in a folder.
func (f File) Child(name string) File {
	return File{FS: f.FS, Name: path.Join(f.Name, name), Path: path.Join(f.Path, name)}
}

// Text is the decoded file, or "" if it cannot be read.
func (f File) Text() string {
	data, _ := f.read(decode.EvidenceLimit)
	return string(data)
}

func (f File) read(limit int64) ([]byte, error) {
	data, err := decode.ReadFile(f.FS, f.Name, limit)
	if problem, ok := errors.AsType[*artifacts.Problem](err); ok {
		problem.At.File = f.Path
	}
	return decode.UTF8(data), err
}

func (f File) missing() bool {
	_, err := fs.Stat(f.FS, f.Name)
	return errors.Is(err, fs.ErrNotExist)
}

func (f File) at(line int) artifacts.Position { return artifacts.Position{File: f.Path, Line: line} }

func (f File) problem(line int, observed, fix string) *artifacts.Problem {
	return &artifacts.Problem{At: f.at(line), Observed: observed, Fix: fix}
}
