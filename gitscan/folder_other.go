//go:build !linux

package gitscan

import (
	"os"
	"path/filepath"
)

// diskFolder is a folder to be listed. Only the version for Linux holds it open.
type diskFolder struct{ place string }

func openFolder(place string) (diskFolder, error) { return diskFolder{place: place}, nil }

func (diskFolder) close() {}

func (dir diskFolder) readInto(contents *folderContents, below string) error {
	found, err := os.ReadDir(filepath.Join(dir.place, below))
	for _, e := range found {
		entry := folderEntry{name: e.Name(), kind: kindOfFileMode(e.Type())}
		if entry.kind == Folder {
			entry.name += "/"
		}
		contents.entries = append(contents.entries, entry)
	}
	return err
}
