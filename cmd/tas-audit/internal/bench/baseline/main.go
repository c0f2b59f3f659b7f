//go:build bench

// Command baseline reads the Markdown files under a folder and parses them with goldmark, on one goroutine.
package main

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func main() {
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Parser()
	err := filepath.WalkDir(os.Args[1], func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		source, err := os.ReadFile(path)
		parser.Parse(text.NewReader(source))
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}
