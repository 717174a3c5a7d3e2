package gitscan

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-billy/v5/memfs"
	"github.com/go-git/go-billy/v5/util"
	"github.com/go-git/go-git/v5/plumbing"

	"dshrules/gitscan/gittest"
)

var (
	seedText  = strings.Repeat("Some words that two files share.\n", 30)
	seedFiles = gittest.Files{"a": "a", "dir/b": seedText, "dir/c": seedText + "more", "link": "-> a"}
)

// gitFile runs a git command, and returns the file in .git that fits a pattern.
func gitFile(f *testing.F, dir, command, pattern string) []byte {
	f.Helper()
	gittest.Git(f, dir, strings.Fields(command)...)
	names, _ := filepath.Glob(filepath.Join(dir, ".git", pattern))
	if len(names) != 1 {
		f.Fatalf("%s fits %q", pattern, names)
	}
	data, err := os.ReadFile(names[0])
	if err != nil {
		f.Fatal(err)
	}
	return data
}

func blobID(content []byte) objectID {
	id := plumbing.ComputeHash(plumbing.BlobObject, content)
	return objectID(id[:])
}

// Whatever decodes is sorted, and has each path once.
func FuzzIndex(f *testing.F) {
	dir := gittest.Repo(f, seedFiles)
	for _, flags := range []string{"--refresh", "--skip-worktree a", "--index-version 4", "--split-index"} {
		f.Add(gitFile(f, dir, "update-index "+flags, "index"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := decodeIndex(bytes.NewReader(data), int64(len(data)), sha1.Size)
		if err != nil {
			return
		}
		previous := ""
		for _, file := range decoded.files {
			if file.Path <= previous || len(file.id) != sha1.Size {
				t.Fatalf("%+v follows %q", file, previous)
			}
			previous = file.Path
		}
	})
}

// Only an id that is in the file is found.
func FuzzPackIndex(f *testing.F) {
	seed := gitFile(f, gittest.Repo(f, seedFiles), "repack -qad", "objects/pack/*.idx")
	f.Add(seed, "a")
	f.Add(seed[:idsStart+30], seedText)
	f.Fuzz(func(t *testing.T, data []byte, content string) {
		index, err := newPackIndex(bytes.NewReader(data))
		if err != nil {
			return
		}
		id := blobID([]byte(content))
		if _, ok := index.find(id); ok && !bytes.Contains(data, bytes.TrimRight([]byte(id), "\x00")) {
			t.Fatalf("found %s, which is not there", id)
		}
	})
}

// A pack and its index give the right content or an error.
func FuzzPack(f *testing.F) {
	dir := gittest.Repo(f, seedFiles)
	for _, byOffset := range []string{"true", "false"} {
		index := gitFile(f, dir, "-c repack.useDeltaBaseOffset="+byOffset+" repack -qadf", "objects/pack/*.idx")
		f.Add(index, gitFile(f, dir, "status", "objects/pack/*.pack"))
	}
	f.Fuzz(func(t *testing.T, indexData, packData []byte) {
		index, err := newPackIndex(bytes.NewReader(indexData))
		if err != nil {
			return
		}
		files := memfs.New()
		if err := util.WriteFile(files, "pack", packData, 0o666); err != nil {
			t.Fatal(err)
		}
		file, _ := files.Open("pack")
		reader := newPackReader(file, index)
		for _, content := range seedFiles {
			id := blobID([]byte(content))
			entry, _ := index.find(id)
			if got, err := reader.read(id, entry, int64(len(seedText)+4)); err == nil && string(got.data) != content {
				t.Fatalf("got %q for %q", got.data, content)
			}
		}
	})
}

// An entry is exactly the bytes that were cut off.
func FuzzTreeEntry(f *testing.F) {
	f.Add(gittest.Git(f, gittest.Repo(f, seedFiles), "cat-file", "tree", "HEAD"))
	f.Add("040000 padded mode\x00" + strings.Repeat("\x00", sha1.Size))
	f.Add("100644 a\x00short")
	f.Fuzz(func(t *testing.T, tree string) {
		entry, rest, err := cutTreeEntry(tree, sha1.Size)
		if err != nil {
			return
		}
		written := fmt.Sprintf("%o %s\x00%s%s", entry.mode, entry.name, string(entry.id), rest)
		if strings.TrimLeft(written, "0") != strings.TrimLeft(tree, "0") {
			t.Fatalf("%q was read as %q", tree, written)
		}
	})
}

// A size is never negative, and is the second number of the delta.
func FuzzDeltaHeader(f *testing.F) {
	f.Add(uint64(990), []byte{0xe2, 0x07, 0x90})
	f.Add(uint64(0), append(slices.Repeat([]byte{0xff}, 9), 1))
	f.Add(uint64(1), []byte{0x80})
	f.Fuzz(func(t *testing.T, baseSize uint64, rest []byte) {
		size, err := deltaResultSize(append(binary.AppendUvarint(nil, baseSize), rest...))
		want, _ := binary.Uvarint(rest)
		if err == nil && (size < 0 || uint64(size) != want) {
			t.Fatalf("got %d, want %d", size, want)
		}
	})
}
