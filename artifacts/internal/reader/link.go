package reader

import (
	"cmp"
	"context"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts"
	"github.com/tas-audit/tas-audit/artifacts/internal/define"
	"github.com/tas-audit/tas-audit/artifacts/internal/facts"
	"github.com/tas-audit/tas-audit/artifacts/internal/kinds"
	"github.com/tas-audit/tas-audit/artifacts/internal/links"
	"github.com/tas-audit/tas-audit/artifacts/internal/parallel"
	"github.com/tas-audit/tas-audit/artifacts/internal/tas"
	"github.com/tas-audit/tas-audit/artifacts/internal/unread"
)

// Input is a parsed file, and what discovery knows of it.
type Input struct {
	File    *define.Gathered
	FoundBy string
	// Failure is set when the file could not be opened.
	Failure *artifacts.Problem
}

// Documents makes the file's documents, one for each artifact that it is.
func (in Input) Documents(schema *artifacts.Schema) []*artifacts.Document {
	file := in.File
	documents := make([]*artifacts.Document, len(file.Artifacts))
	for n, artifact := range file.Artifacts {
		documents[n] = &artifacts.Document{
			Path: file.Path, Artifact: artifact, FoundBy: in.FoundBy, IsADR: file.IsADR, Text: file.Source,
			Status: file.Status, StatusAt: file.StatusAt, Failure: cmp.Or(in.Failure, file.Failure), Schema: schema,
		}
	}
	return documents
}

// Link fills in the project's documents, items, links and references. The project has its lenses already.
// Its error is a Problem, or that of the context.
func Link(ctx context.Context, project *artifacts.Project, table *kinds.Table, inputs []Input, options facts.Options) (*define.Index, error) {
	files := make([]*define.File, len(inputs))
	for n, input := range inputs {
		files[n] = define.NewFile(input.File, input.Documents(table.Schema))
	}
	index, err := define.Choose(table, files)
	if err != nil {
		return nil, err
	}
	finders, room := make([]*define.Finder, len(files)), roomFor(files)
	for n, file := range files {
		finders[n] = index.Finder(file)
	}
	linkFiles, factFiles := make([]*links.File, len(files)), make([]*facts.File, len(files))
	// The links and the facts of a file are two tasks, since one file is often half of a project.
	err = parallel.EachUntil(ctx, 2*len(files), func(_, task int) {
		n := task / 2
		if task%2 == 0 {
			linkFiles[n] = links.Read(finders[n], room.of[n])
		} else {
			factFiles[n] = facts.Read(finders[n], options)
		}
	})
	if err != nil {
		return nil, err
	}
	sections := sync.OnceValue(func() *tas.Sections { return tas.SectionsOf(index) })
	parallel.Each(len(files), func(_, n int) {
		for _, restatement := range linkFiles[n].Restatements {
			factFiles[n].ReadRestatement(restatement.Node, restatement.Item)
		}
		factFiles[n].ReadSections()
		files[n].Documents[0].Unread = unread.In(linkFiles[n])
		if files[n].Stage() <= artifacts.PRD {
			tas.ReadDispositions(finders[n], project.Lenses)
			tas.ReadChangelog(files[n])
		}
		if files[n].Is(artifacts.FeatureSpec) {
			tas.ReadContextRefs(finders[n], sections, options.Locate)
		}
	})
	facts.Settle(index, factFiles)
	project.Omissions = append(project.Omissions, facts.ParkedInDoubt(factFiles)...)
	project.Links = links.Settle(index, linkFiles)
	facts.ShareCriteria(index, project.Links)
	project.Schema, project.Items, project.Sections, project.NotApplicable = table.Schema, index.Items, index.Sections, index.NotApplicable
	project.References, project.Documents = room.join(linkFiles), artifactsAmong(linkFiles)
	return index, nil
}

// artifactsAmong lists the documents, but for those that merely lie in an artifact's folder and say nothing of it.
// Such a file that defines nothing, beside one that does, has no say in the artifact's status either.
func artifactsAmong(files []*links.File) (documents []*artifacts.Document) {
	hasStatus := map[artifacts.Artifact]bool{}
	for _, file := range files {
		if len(file.Definitions) > 0 && !file.IsADR && file.Status != artifacts.Unstated {
			hasStatus[file.Stage()] = true
		}
	}
	for _, file := range files {
		first := file.Documents[0]
		onlyLiesThere := first.FoundBy == "folder" && len(file.Definitions) == 0 && first.Failure == nil && len(first.Duplicates) == 0
		saysNothing := len(file.References) == 0 && first.Status == artifacts.Unstated && len(first.Versions) == 0
		if onlyLiesThere && saysNothing && first.Artifact != artifacts.ScanReport {
			continue
		}
		if onlyLiesThere && hasStatus[first.Artifact] && first.Status == artifacts.Draft {
			first.Status = artifacts.Unstated
		}
		documents = append(documents, file.Documents...)
	}
	return documents
}
