package service

import (
	"strings"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/project"
	"github.com/tas-audit/tas-audit/cmd/tas-audit/internal/reference"
)

// Explain describes a check, or lists some. It reads the project's configuration only where that may add to the answer.
func Explain(place Place, name string) (string, error) {
	isOfHouse := strings.HasPrefix(strings.ToLower(name), "house")
	if name != "" && !isOfHouse {
		return reference.Explain(name, nil)
	}
	schema, err := schemaOf(place)
	if err != nil && isOfHouse {
		return "", err
	}
	return reference.Explain(name, schema)
}

func schemaOf(place Place) (*artifacts.Schema, error) {
	dir, err := rootOf(place.Dir, nil)
	if err != nil {
		return nil, err
	}
	root, err := openRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return project.LoadSchema(disk{root}, place.config(dir))
}
