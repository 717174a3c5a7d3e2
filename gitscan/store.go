package gitscan

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
)

// StoreError is a fault of the repository, not of the file that was asked for.
type StoreError struct{ cause error }

func (e *StoreError) Error() string { return e.cause.Error() }
func (e *StoreError) Unwrap() error { return e.cause }

// store reads a repository's objects: from its files where it can, and else
// through the git program. It opens nothing until the first read, since most
// runs on a working tree need no object.
type store struct {
	repo *repo

	opened       sync.Once
	files        *objectFiles // nil where only git can read them
	replacements replacements
	openErr      error

	mu      sync.Mutex
	catFile *catFile // nil while no process runs
}

func (s *store) open() error {
	s.opened.Do(func() {
		if s.repo.hashSize() == sha1.Size && s.repo.locationVariable("GIT_OBJECT_DIRECTORY") == "" {
			s.files = openObjectFiles(filepath.Join(s.repo.commonDir, "objects"))
		}
		s.replacements, s.openErr = readReplacements(s.repo)
	})
	return s.openErr
}

// readKind is read for an object that must be of one kind.
func (s *store) readKind(kind plumbing.ObjectType, id objectID, limit int64) ([]byte, error) {
	found, err := s.read(id, limit)
	if err == nil && found.kind != kind {
		return nil, &StoreError{fmt.Errorf("object %s is a %s, not a %s; run `git fsck`", id, found.kind, kind)}
	}
	return found.data, err
}

// read fails with ErrTooLarge or a StoreError.
func (s *store) read(id objectID, limit int64) (object, error) {
	if err := s.open(); err != nil {
		return object{}, &StoreError{err}
	}
	found, err := s.readFilesOrGit(s.replacements.apply(id), limit)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return object{}, &StoreError{err}
	}
	return found, err
}

func (s *store) readFilesOrGit(id objectID, limit int64) (object, error) {
	if s.files == nil {
		return s.readWithGit("this repository uses SHA-256 or GIT_OBJECT_DIRECTORY", id, limit)
	}
	found, err := s.files.read(id, limit)
	if isLeftToGit(err) {
		return s.readWithGit(err.Error(), id, limit)
	}
	return found, err
}

// readWithGit shares one process between all reads, and starts another after a failure.
func (s *store) readWithGit(reason string, id objectID, limit int64) (object, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.catFile == nil {
		started, err := startCatFile(s.repo, reason)
		if err != nil {
			return object{}, err
		}
		s.catFile = started
	}
	found, err := s.catFile.read(id, limit)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		s.stopCatFile()
	}
	return found, err
}

// prefetch gets the objects that a partial clone lacks in one request.
func (s *store) prefetch(ids []objectID) {
	if s.open() != nil || s.files == nil || !s.repo.isPartialClone() {
		return
	}
	var missing strings.Builder
	for _, id := range ids {
		if !s.files.has(id) {
			fmt.Fprintln(&missing, id)
		}
	}
	if missing.Len() == 0 {
		return
	}
	// pack-objects fetches all that it lacks before it starts. Its output is of no use.
	cmd := s.repo.gitCommand("this is a partial clone", "pack-objects", "--stdout", "--quiet", "--window=0")
	cmd.Stdin = strings.NewReader(missing.String())
	_ = cmd.Run() // if it fails, each read says why
}

// close makes every later read fail, so that none opens what nobody would close.
func (s *store) close() {
	s.opened.Do(func() {})
	s.openErr = errors.New("the tree is closed")
	s.stopCatFile()
	if s.files != nil {
		s.files.close()
		s.files = nil
	}
}

func (s *store) stopCatFile() {
	if s.catFile != nil {
		s.catFile.stop()
		s.catFile = nil
	}
}
