package service

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFolderWithALatin1NameIsRead(t *testing.T) {
	root := t.TempDir()
	folder := filepath.Join(root, "r\xe9sum\xe9")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Skip("this file system takes only UTF-8 names")
	}
	if err := os.WriteFile(filepath.Join(folder, "brd.md"), []byte("- BR-001 Members can reserve\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := Read(Place{Dir: root})
	if err != nil || len(read.Items) != 1 {
		t.Fatalf("got %v, %v; want one item", read, err)
	}
}
