package gitscan

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

// diskFolder is an open folder. A walk is mostly system calls, so this version
// opens each folder from the top one, which spares the kernel the path down to that.
// It also allocates nothing for a name, on which os.ReadDir spends a third of a walk.
type diskFolder struct{ fd int }

func openFolder(place string) (diskFolder, error) {
	return diskFolder{fd: unix.AT_FDCWD}.openSubfolder(place)
}

func (dir diskFolder) openSubfolder(name string) (diskFolder, error) {
	fd, err := retryInterrupted(func() (int, error) {
		return unix.Openat(dir.fd, name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	})
	return diskFolder{fd: fd}, err
}

func (dir diskFolder) close() { _ = unix.Close(dir.fd) }

const (
	direntBufferSize = 32 << 10
	minDirentRoom    = 2 << 10 // more than the longest record
)

func (dir diskFolder) readInto(contents *folderContents, below string) error {
	subfolder, err := dir.openSubfolder(cmp.Or(below, "."))
	if err != nil {
		return err
	}
	defer subfolder.close()
	room := contents.buffer
	for {
		if len(room) < minDirentRoom {
			// The names read so far keep the full buffer alive.
			contents.buffer = make([]byte, direntBufferSize)
			room = contents.buffer
		}
		size, err := retryInterrupted(func() (int, error) { return unix.Getdents(subfolder.fd, room) })
		if size <= 0 {
			return err
		}
		contents.entries = subfolder.appendEntries(contents.entries, room[:size])
		room = room[size:]
	}
}

// The layout of struct linux_dirent64, from getdents(2).
const (
	direntSizeOffset = 16
	direntTypeOffset = 18
	direntNameOffset = 19
)

// appendEntries reads the kernel's records. The names are not copied out of them.
func (dir diskFolder) appendEntries(entries []folderEntry, records []byte) []folderEntry {
	for len(records) > 0 {
		size := binary.NativeEndian.Uint16(records[direntSizeOffset:])
		record := records[:size]
		records = records[size:]

		name := record[direntNameOffset:]
		name = name[:bytes.IndexByte(name, 0)]
		if string(name) == "." || string(name) == ".." {
			continue
		}
		kind := dir.kindOfEntry(record[direntTypeOffset], name)
		if kind == Folder {
			name = append(name, '/') // in place of the zero byte that ends it
		}
		entries = append(entries, folderEntry{name: unsafe.String(&name[0], len(name)), kind: kind})
	}
	return entries
}

func (dir diskFolder) kindOfEntry(direntType byte, name []byte) Kind {
	if direntType == unix.DT_UNKNOWN { // some file systems give no type
		var info unix.Stat_t
		if unix.Fstatat(dir.fd, string(name), &info, unix.AT_SYMLINK_NOFOLLOW) == nil {
			direntType = byte(info.Mode & unix.S_IFMT >> 12) // IFTODT in dirent.h
		}
	}
	switch direntType {
	case unix.DT_REG:
		return Regular
	case unix.DT_DIR:
		return Folder
	case unix.DT_LNK:
		return Symlink
	}
	return Special
}

func retryInterrupted(call func() (int, error)) (int, error) {
	for {
		result, err := call()
		if !errors.Is(err, unix.EINTR) {
			return result, err
		}
	}
}
