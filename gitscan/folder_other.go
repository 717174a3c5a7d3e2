//go:build !linux

package gitscan

import "os"

func (f *folder) read(dir string) error {
	found, err := os.ReadDir(dir)
	for _, e := range found {
		entry := diskEntry{e.Name(), kindOf(e.Type())}
		if entry.kind == Folder {
			entry.name += "/"
		}
		f.entries = append(f.entries, entry)
	}
	return err
}

func mapFile(name string) ([]byte, error) { return os.ReadFile(name) }
