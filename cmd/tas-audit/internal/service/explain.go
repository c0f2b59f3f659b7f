package service

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/reference"
)

// Explain describes a check, or lists some. It reads the project only where that may add to the answer.
func Explain(place Place, name string) (string, error) {
	schema, err := schemaOf(place)
	if err != nil && strings.HasPrefix(strings.ToLower(name), "house") {
		return "", err
	}
	// A kit may give an ID of TAS to a check of its own.
	if schema.HasMatrix() && reference.IsShared(name) {
		if read, _ := Read(place); read != nil { // With no project, the check of TAS is described.
			schema = read.Schema
		}
	}
	return reference.Explain(name, schema)
}

func schemaOf(place Place) (*artifacts.Schema, error) {
	dir, err := rootOf(place.Dir, nil)
	if err != nil {
		return nil, err
	}
	files, err := openDisk(dir)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	return project.LoadSchema(files, place.config(dir))
}
