package gitscan

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/objfile"
)

// objectFiles is the packs and loose objects of a repository and its alternates.
// It only finds the right file; go-git's readers decode it. go-git's own storage
// would first load every pack's whole index, which makes a run on a long history
// about ten times as slow.
type objectFiles struct {
	dirs  []string
	packs []*pack
}

// errNotOnDisk marks an object that git may still be able to get.
var errNotOnDisk = errors.New("is not on disk, as in a partial clone")

func openObjectFiles(dir string) *objectFiles {
	files := &objectFiles{}
	files.addDir(dir, 0)
	return files
}

const maxAlternateDepth = 5 // git's own limit

// addDir passes over what it cannot open: an object that is then missing is left to git.
func (o *objectFiles) addDir(dir string, depth int) {
	if depth > maxAlternateDepth || slices.Contains(o.dirs, dir) {
		return
	}
	o.dirs = append(o.dirs, dir)
	entries, _ := os.ReadDir(filepath.Join(dir, "pack"))
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".idx" {
			continue
		}
		if p, err := openPack(filepath.Join(dir, "pack", entry.Name())); err == nil {
			o.packs = append(o.packs, p)
		}
	}
	for line := range strings.Lines(readSmallFile(filepath.Join(dir, "info", "alternates"))) {
		alternate := strings.TrimSpace(line)
		if alternate != "" && !strings.HasPrefix(alternate, "#") {
			o.addDir(absolute(dir, alternate), depth+1)
		}
	}
}

// read returns the first sound copy of an object.
func (o *objectFiles) read(id objectID, limit int64) (object, error) {
	failure := errNotOnDisk
	// isAnswer reports whether a copy settles the matter, and notes why if it does not.
	isAnswer := func(err error) bool {
		if err != nil && !errors.Is(err, errNotOnDisk) {
			failure = err
		}
		return err == nil || errors.Is(err, ErrTooLarge)
	}
	for _, p := range o.packs {
		if found, err := p.read(id, limit); isAnswer(err) {
			return found, err
		}
	}
	for _, dir := range o.dirs {
		if found, err := readLoose(dir, id, limit); isAnswer(err) {
			return found, err
		}
	}
	if isLeftToGit(failure) {
		return object{}, fmt.Errorf("object %s %w", id, failure)
	}
	return object{}, damagedObject(id, failure)
}

// isLeftToGit reports whether git may succeed after this error. Damage is not
// left to git, which can loop for ever on a damaged pack.
func isLeftToGit(err error) bool {
	return errors.Is(err, errNotOnDisk) || errors.Is(err, errTooCostly)
}

// has reports whether an object is on disk, without reading or checking it.
func (o *objectFiles) has(id objectID) bool {
	inPack := func(p *pack) bool {
		_, ok := p.index.find(id)
		return ok
	}
	isLoose := func(dir string) bool {
		_, err := os.Stat(loosePath(dir, id))
		return err == nil
	}
	return slices.ContainsFunc(o.packs, inPack) || slices.ContainsFunc(o.dirs, isLoose)
}

func (o *objectFiles) close() {
	for _, p := range o.packs {
		p.close()
	}
}

func loosePath(dir string, id objectID) string {
	digits := id.String()
	return filepath.Join(dir, digits[:2], digits[2:])
}

// readLoose reads an object that has a file to itself.
func readLoose(dir string, id objectID, limit int64) (object, error) {
	file, _, err := openRegularFile(loosePath(dir, id))
	if err != nil {
		return object{}, errNotOnDisk
	}
	defer file.Close()
	content, err := objfile.NewReader(file)
	if err != nil {
		return object{}, err
	}
	defer content.Close()
	kind, size, err := content.Header()
	if err != nil {
		return object{}, err
	}
	verifier := newObjectVerifier(id, kind, size, limit)
	if _, err := io.CopyN(verifier, content, size); err != nil {
		return object{}, err
	}
	return verifier.result()
}
