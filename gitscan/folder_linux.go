package gitscan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"syscall"
)

// The layout of struct linux_dirent64.
const (
	direntLength = 16
	direntType   = 18
	direntName   = 19
)

// read lists a folder with no allocation for each name, which os.ReadDir spends
// a third of a walk on. The names are views of the buffer.
func (f *folder) read(dir string) error {
	fd, err := retry(func() (int, error) {
		return syscall.Open(dir, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return err
	}
	defer syscall.Close(fd)
	for free := f.buffer; ; {
		if len(free) < folderBufferSize/8 {
			free = make([]byte, 2*folderBufferSize)
		}
		n, err := retry(func() (int, error) { return syscall.ReadDirent(fd, free) })
		if n <= 0 {
			return err
		}
		for data := free[:n]; len(data) > 0; data = data[binary.NativeEndian.Uint16(data[direntLength:]):] {
			name := data[direntName:]
			length := bytes.IndexByte(name, 0)
			if text(name[:length]) == "." || text(name[:length]) == ".." {
				continue
			}
			kind := direntKind(data[direntType], dir, text(name[:length]))
			if kind == Folder {
				name[length] = '/'
				length++
			}
			f.entries = append(f.entries, diskEntry{text(name[:length]), kind})
		}
		free = free[n:]
	}
}

func direntKind(kind byte, dir, name string) Kind {
	switch kind {
	case syscall.DT_REG:
		return Regular
	case syscall.DT_DIR:
		return Folder
	case syscall.DT_LNK:
		return Symlink
	}
	// Some file systems give no type.
	if info, err := os.Lstat(dir + "/" + name); err == nil {
		return kindOf(info.Mode())
	}
	return Special
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}

// mapFile returns a file's bytes for the life of the process. git replaces its
// index whole, so they never change.
func mapFile(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil {
		if data, err := syscall.Mmap(int(f.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE|syscall.MAP_POPULATE); err == nil {
			return data, nil
		}
	}
	return os.ReadFile(name)
}
