package project

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/config"
	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

// hashes holds the SHA-256 of the very bytes that were read, by file. When nobody asked for them it is nil, and does nothing.
type hashes struct{ byFile sync.Map }

func (h *hashes) note(file string, saved []byte) {
	if h != nil {
		sum := sha256.Sum256(saved)
		h.byFile.Store(file, hex.EncodeToString(sum[:]))
	}
}

// inputs lists the files that the project was made of, each once.
func (h *hashes) inputs(project *artifacts.Project) (all []artifacts.Input) {
	add := func(file, role string, document *artifacts.Document) {
		if sum, wasRead := h.byFile.LoadAndDelete(file); wasRead {
			all = append(all, artifacts.Input{File: file, Role: role, SHA256: sum.(string), Document: document})
		}
	}
	for _, document := range project.Documents {
		add(document.Path, document.Artifact.String(), document)
	}
	if project.Evidence != nil {
		for _, file := range project.Evidence.ResultFiles {
			add(file, "results", nil)
		}
		for _, scan := range project.Evidence.Scans {
			add(scan.File, "scan", nil)
		}
	}
	if project.LensDocument != nil {
		add(project.LensDocument.Path, "lenses", nil)
	}
	add(project.Settings.File, "configuration", nil)
	add(artifacts.JudgementFile, "judgements", nil)
	return slices.Clip(all)
}

func loadJudgements(paths *paths, read *hashes) ([]artifacts.Judgement, error) {
	name := paths.find(artifacts.JudgementFile)
	if name == "" {
		return nil, nil
	}
	data, err := (&File{paths.fsys, name, name}).read(decode.DocumentLimit)
	if err != nil {
		return nil, err
	}
	read.note(artifacts.JudgementFile, data)
	return config.ParseJudgements(name, data)
}
