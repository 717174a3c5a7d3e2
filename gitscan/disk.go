package gitscan

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode&fs.ModeSymlink != 0:
		return Symlink
	case mode.IsDir():
		return Folder
	case mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return Special
	}
	return Regular
}

func readDisk(name string, kind Kind, limit int64) ([]byte, error) {
	if kind == Symlink {
		// Under core.symlinks=false this fails, and the link is a file that holds its target.
		if to, err := os.Readlink(name); err == nil {
			return []byte(filepath.ToSlash(to)), nil
		}
	}
	// O_NONBLOCK: opening a named pipe would otherwise wait for a writer.
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case kindOf(info.Mode()) != Regular:
		return nil, errors.New("not a regular file")
	case info.Size() > limit:
		return nil, ErrTooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, limit))
	return data.Bytes(), withoutPath(err)
}

// withoutPath keeps absolute paths out of reports.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
