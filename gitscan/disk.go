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
	file, size, err := openRegularFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > limit {
		return nil, ErrTooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, limit))
	return data.Bytes(), withoutPath(err)
}

func openRegularFile(name string) (file *os.File, size int64, err error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err = os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, withoutPath(err)
	}
	info, err := file.Stat()
	if err == nil && kindOf(info.Mode()) != Regular {
		err = errors.New("not a regular file")
	}
	if err != nil {
		file.Close()
		return nil, 0, withoutPath(err)
	}
	return file, info.Size(), nil
}

// withoutPath keeps absolute paths out of reports.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
