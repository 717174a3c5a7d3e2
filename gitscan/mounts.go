package gitscan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OpenMounts reads some files and folders, and nothing around them, as one
// snapshot. Each key of mounts is a path in the snapshot, and its value says
// where that is on disk. No key may lie inside another.
func OpenMounts(root string, mounts map[string]string) *Tree {
	s := &Tree{Root: root}
	s.disk = func(name string) string {
		for at := name; ; at = at[:strings.LastIndexByte(at, '/')] {
			if place, ok := mounts[at]; ok {
				return filepath.Join(place, name[len(at):])
			}
		}
	}
	w := newWalker(s.disk, nil, false)
	w.outsideGit = true
	var files []File
	for name, place := range mounts {
		if info, err := os.Stat(place); err == nil && info.IsDir() {
			files = append(files, w.list(name+"/", nil, nil)...)
		} else if info, err := os.Lstat(place); err == nil {
			files = append(files, File{Path: name, Kind: kindOf(info.Mode())})
		}
	}
	slices.SortFunc(files, byPath)
	s.split(files)
	return s
}
