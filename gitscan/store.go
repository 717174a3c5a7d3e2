package gitscan

import (
	"errors"
	"fmt"
	"strings"
	"sync"
)

// store reads objects with go-git, and with git where that fails.
type store struct {
	repo *repo

	opened  sync.Once
	native  *objects
	openErr error

	mu    sync.Mutex
	batch *catFile
}

func (s *store) objects() (*objects, error) {
	s.opened.Do(func() {
		if s.repo.readsObjects() {
			s.native = openObjects(s.repo.commonDir)
		} else {
			s.openErr = errors.New("this repository uses SHA-256, reftable, replace refs or GIT_OBJECT_DIRECTORY")
		}
	})
	return s.native, s.openErr
}

func (s *store) read(id string, limit int64) ([]byte, error) {
	objects, cause := s.objects()
	if cause == nil {
		var o object
		if o, cause = objects.read(id, limit); cause == nil || errors.Is(cause, ErrTooLarge) {
			return o.data, cause
		}
	}
	data, err := s.readWithGit(id, limit, cause)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		err = &StoreError{err}
	}
	return data, err
}

// StoreError is a fault of the repository, not of the file that was asked for.
type StoreError struct{ error }

func (s *store) readWithGit(id string, limit int64, cause error) (data []byte, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.batch == nil {
		if s.batch, err = startCatFile(s.repo, cause.Error()); err != nil {
			return nil, err
		}
	}
	if data, err = s.batch.read(id, limit); err != nil {
		s.batch.stop()
		s.batch = nil
	}
	return data, err
}

func (s *store) prefetch(ids []string) {
	objects, err := s.objects()
	if err != nil || !objects.partial {
		return
	}
	var missing strings.Builder
	for _, id := range ids {
		if _, err := objects.read(id, 0); err != nil && !errors.Is(err, ErrTooLarge) {
			fmt.Fprintf(&missing, "%x\n", id)
		}
	}
	if missing.Len() > 0 {
		// pack-objects fetches what it lacks in one request. If it fails, each read says why.
		cmd := s.repo.command("pack-objects", "--stdout", "--quiet", "--window=0")
		cmd.Stdin = strings.NewReader(missing.String())
		_ = cmd.Run()
	}
}

func (s *store) close() {
	if s.batch != nil {
		s.batch.stop()
	}
	if s.native != nil {
		s.native.close()
	}
}
