package gitscan

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// index is sorted by path, with one entry for each. It becomes the snapshot's
// list in place, since on a large tree every copy of it costs milliseconds.
type index []File

func readIndex(r *repo) (index, error) {
	if r.gitDir == "" {
		return nil, nil
	}
	name := absolute(r.root, cmp.Or(os.Getenv("GIT_INDEX_FILE"), filepath.Join(r.gitDir, "index")))
	data, err := mapFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the index: %w", err)
	}
	entries, cause := decodeIndex(data, r.hashSize())
	if cause == nil {
		return entries, nil
	}
	out, err := r.runGit(cause.Error(), "ls-files", "--stage", "-t", "-z", "--full-name", "--", ":/")
	entries = nil
	for line := range strings.SplitSeq(out, "\x00") {
		info, name, _ := strings.Cut(line, "\t")
		if f := strings.Fields(info); len(f) == 4 {
			mode, _ := strconv.ParseUint(f[1], 8, 32)
			id, _ := parseObjectID(f[2], r.hashSize())
			e := trackedFile(name, id, uint32(mode))
			e.skipWorktree = f[0] == "S"
			entries = entries.add(e, f[3] == "2")
		}
	}
	return entries, err
}

// add appends an entry. A path in conflict has up to three; our side stands for it.
func (x index) add(e File, ours bool) index {
	if len(x) == 0 || x[len(x)-1].Path != e.Path {
		return append(x, e)
	}
	if ours {
		x[len(x)-1] = e
	}
	return x
}

var errIndexDamaged = errors.New("the index is damaged or of an unknown version")

// The layout of an entry, from gitformat-index(5).
const (
	indexHeaderSize  = 12
	entryModeOffset  = 24
	entryIDOffset    = 40
	flagExtended     = 0x4000
	flagStage        = 0x3000
	flagStageOurs    = 0x2000
	flagSkipWorktree = 0x4000
	flagIntentToAdd  = 0x2000
)

// decodeIndex reads the entries in place. go-git's decoder alone takes as long
// as git's whole listing, and every read of a working tree needs the index.
func decodeIndex(data []byte, hashSize int) (index, error) {
	if len(data) < indexHeaderSize+hashSize || !bytes.HasPrefix(data, []byte("DIRC")) {
		return nil, errIndexDamaged
	}
	version, count := binary.BigEndian.Uint32(data[4:]), int(binary.BigEndian.Uint32(data[8:]))
	if version < 2 || version > 4 || count < 0 || count > len(data)/entryIDOffset {
		return nil, errIndexDamaged
	}
	entries, previous := make(index, 0, count+count/16), "" // with room for untracked files
	data = data[indexHeaderSize : len(data)-hashSize]
	for range count {
		at := entryIDOffset + hashSize + 2
		if len(data) < at+2 {
			return nil, errIndexDamaged
		}
		var e File
		e.id = objectID(text(data[entryIDOffset : entryIDOffset+hashSize]))
		e.Kind = kindOfGitMode(binary.BigEndian.Uint32(data[entryModeOffset:]))
		flags := binary.BigEndian.Uint16(data[at-2:])
		if flags&flagExtended != 0 {
			more := binary.BigEndian.Uint16(data[at:])
			e.skipWorktree, e.intentToAdd = more&flagSkipWorktree != 0, more&flagIntentToAdd != 0
			at += 2
		}
		shared := ""
		if version == 4 {
			strip, size := varint(data[at:])
			if size == 0 || strip > len(previous) {
				return nil, errIndexDamaged
			}
			shared, at = previous[:len(previous)-strip], at+size
		}
		length := bytes.IndexByte(data[at:], 0)
		end := at + length + 1
		if version < 4 {
			end = (end + 7) &^ 7
		}
		if length < 0 || end > len(data) {
			return nil, errIndexDamaged
		}
		e.Path = shared + text(data[at:at+length])
		entries, previous, data = entries.add(e, flags&flagStage == flagStageOurs), e.Path, data[end:]
	}
	return entries, checkExtensions(data)
}

// checkExtensions refuses those that change what the entries mean; their names are lower case.
func checkExtensions(data []byte) error {
	for len(data) > 0 {
		if len(data) < 8 || uint64(binary.BigEndian.Uint32(data[4:])) > uint64(len(data)-8) {
			return errIndexDamaged
		}
		if data[0] < 'A' || data[0] > 'Z' {
			return errors.New("the index is split or sparse")
		}
		data = data[8+binary.BigEndian.Uint32(data[4:]):]
	}
	return nil
}

// varint reads git's offset encoding; size is 0 where it is cut short or absurd.
func varint(data []byte) (value, size int) {
	for i, b := range data[:min(len(data), 4)] {
		if value = value<<7 | int(b&0x7f); b < 0x80 {
			return value, i + 1
		}
		value++
	}
	return 0, 0
}

// text views bytes that are never written again as a string.
func text(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// staged lists what a commit would hold.
func (x index) staged() []File {
	return slices.DeleteFunc(x, func(f File) bool { return f.intentToAdd })
}

// present keeps the entries that the working tree has, or would have but for a
// sparse checkout, and merges in the sorted files that are not tracked.
func (x index) present(untracked []File) []File {
	files := slices.DeleteFunc(x, func(f File) bool { return !f.onDisk && !f.skipWorktree && f.Kind != Submodule })
	return mergeSorted(files, untracked)
}

// cut splits off the leading entries that start with prefix.
func (x index) cut(prefix string) (inside, rest index) {
	inside = WithPrefix(x, prefix)
	return inside, x[len(inside):]
}
