package gitscan

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// The layout of an index file, from gitformat-index(5). A header is followed by
// the entries, the extensions and a checksum.
const (
	indexSignature  = "DIRC"
	indexHeaderSize = 12

	// An entry is file times and the like, the mode, more of the like, the id, the flags and the path.
	entryModeOffset = 24
	entryIDOffset   = 40

	flagExtended   = 0x4000 // a second pair of flag bytes follows
	flagStageMask  = 0x3000
	flagStageShift = 12
	flagLengthMask = 0x0fff // the length of the path, or all ones for a longer one

	extendedSkipWorktree = 0x4000
	extendedIntentToAdd  = 0x2000

	extensionHeaderSize = 8
)

// indexBufferSize is also the longest path that is read.
const indexBufferSize = 64 << 10

// unsupportedIndexError is for an index that is sound, but that only git can read.
type unsupportedIndexError struct {
	feature     string
	sharedIndex objectID // of a split index: the file that holds most of its entries
}

func (e *unsupportedIndexError) Error() string { return "the index " + e.feature }

// indexDecoder reads an index file a piece at a time, and copies out only paths
// and ids. go-git's decoder alone takes as long as git's whole listing.
type indexDecoder struct {
	in       *bufio.Reader
	hashSize int
	version  uint32
	strings  stringArena
	lastPath string
}

// decodeIndex checks the structure of the file. Its checksum is left to verifyIndexChecksum.
func decodeIndex(file io.ReaderAt, size int64, hashSize int) (*index, error) {
	beforeChecksum := io.NewSectionReader(file, 0, max(0, size-int64(hashSize)))
	d := indexDecoder{in: bufio.NewReaderSize(beforeChecksum, indexBufferSize), hashSize: hashSize}
	count, err := d.readHeader()
	if err != nil {
		return nil, err
	}
	if count > size/int64(entryIDOffset+hashSize) {
		return nil, errors.New("it counts more entries than it can hold")
	}
	// The spare room is for untracked files: this list becomes the tree's.
	decoded := &index{files: make([]File, 0, count+count/16)}
	var disorder error
	for range count {
		var f File
		stage, err := d.readEntry(&f)
		if err != nil {
			return nil, err
		}
		if err := decoded.add(&f, stage); err != nil {
			disorder = err // no fault in a split index, which only an extension shows
		}
	}
	if err := d.readExtensions(); err != nil {
		return nil, err
	}
	if disorder != nil {
		return nil, disorder
	}
	return decoded, nil
}

var errIndexCutShort = errors.New("it is cut short")

// next returns the next n bytes, which are valid until the next read.
func (d *indexDecoder) next(n int) ([]byte, error) {
	data, err := d.in.Peek(n)
	if err != nil {
		return nil, errIndexCutShort
	}
	_, err = d.in.Discard(n)
	return data, err
}

func (d *indexDecoder) readHeader() (count int64, err error) {
	header, err := d.next(indexHeaderSize)
	if err != nil {
		return 0, err
	}
	if !bytes.HasPrefix(header, []byte(indexSignature)) {
		return 0, errors.New("it does not start as an index does")
	}
	d.version = binary.BigEndian.Uint32(header[4:])
	if d.version < 2 || d.version > 4 {
		return 0, &unsupportedIndexError{feature: fmt.Sprintf("is of version %d", d.version)}
	}
	return int64(binary.BigEndian.Uint32(header[8:])), nil
}

// readEntry fills in f. It checks the mode and the length of the path, which with
// the order is all that shows damage in an index that has no checksum.
func (d *indexDecoder) readEntry(f *File) (stage int, err error) {
	flagsOffset := entryIDOffset + d.hashSize
	sizeBeforePath := flagsOffset + 2
	fixed, err := d.next(sizeBeforePath)
	if err != nil {
		return 0, err
	}
	mode := binary.BigEndian.Uint32(fixed[entryModeOffset:])
	flags := binary.BigEndian.Uint16(fixed[flagsOffset:])
	f.track(objectID(d.strings.concatBytes("", fixed[entryIDOffset:flagsOffset])), mode)
	if !isKnownMode(mode) {
		return 0, fmt.Errorf("an entry has the mode %o", mode)
	}
	if flags&flagExtended != 0 {
		if err := d.readExtendedFlags(f); err != nil {
			return 0, err
		}
		sizeBeforePath += 2
	}
	if d.version == 4 {
		f.Path, err = d.readCompressedPath()
	} else {
		f.Path, err = d.readPaddedPath(sizeBeforePath)
	}
	if err != nil {
		return 0, err
	}
	if min(len(f.Path), flagLengthMask) != int(flags&flagLengthMask) {
		return 0, errors.New("a path is not of its stated length")
	}
	return int(flags & flagStageMask >> flagStageShift), nil
}

func isKnownMode(mode uint32) bool {
	const permissions = 0o777
	return mode&^permissions == modeRegular || mode == modeSymlink || mode == modeGitlink || mode == modeTree
}

func (d *indexDecoder) readExtendedFlags(f *File) error {
	data, err := d.next(2)
	if err != nil {
		return err
	}
	flags := binary.BigEndian.Uint16(data)
	if flags&^(extendedSkipWorktree|extendedIntentToAdd) != 0 {
		return &unsupportedIndexError{feature: "has unknown flags"}
	}
	f.skipWorktree = flags&extendedSkipWorktree != 0
	f.intentToAdd = flags&extendedIntentToAdd != 0
	return nil
}

// readPaddedPath reads a path and the zeros that bring its entry to a multiple of eight bytes.
func (d *indexDecoder) readPaddedPath(sizeBeforePath int) (string, error) {
	path, err := d.readPathAfter("")
	if err != nil {
		return "", err
	}
	entrySize := sizeBeforePath + len(path) + 1
	_, err = d.next((8 - entrySize%8) % 8)
	return path, err
}

// readCompressedPath reads a path of version 4: how many bytes to take off the end
// of the last path, and then what to put in their place.
func (d *indexDecoder) readCompressedPath() (string, error) {
	dropped, err := d.readVarint()
	if err != nil {
		return "", err
	}
	if dropped > len(d.lastPath) {
		return "", errors.New("a path does not follow from the one before it")
	}
	d.lastPath, err = d.readPathAfter(d.lastPath[:len(d.lastPath)-dropped])
	return d.lastPath, err
}

// readPathAfter reads up to a zero byte, and puts start in front.
func (d *indexDecoder) readPathAfter(start string) (string, error) {
	end, err := d.in.ReadSlice(0)
	if err != nil || len(start)+len(end) > indexBufferSize {
		return "", errors.New("a path has no end")
	}
	return d.strings.concatBytes(start, end[:len(end)-1]), nil
}

// readVarint reads git's own kind: seven bits to a byte, highest first, with one
// added for each byte that follows. Three bytes are enough for any path.
func (d *indexDecoder) readVarint() (int, error) {
	const more = 0x80
	value := 0
	for range 3 {
		b, err := d.in.ReadByte()
		if err != nil {
			return 0, errIndexCutShort
		}
		value = value<<7 | int(b&^more)
		if b&more == 0 {
			return value, nil
		}
		value++
	}
	return 0, errors.New("a number has no end")
}

// readExtensions passes over those that a reader may ignore, whose names start with a capital.
func (d *indexDecoder) readExtensions() error {
	for {
		if _, err := d.in.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		header, err := d.next(extensionHeaderSize)
		if err != nil {
			return err
		}
		name, size := string(header[:4]), binary.BigEndian.Uint32(header[4:])
		isOptional := name[0] >= 'A' && name[0] <= 'Z'
		switch {
		case name == "link":
			return d.readSplitIndexLink()
		case name == "sdir": // only says that some entries are folders
		case !isOptional:
			return &unsupportedIndexError{feature: fmt.Sprintf("has the extension %q", name)}
		}
		if _, err := d.in.Discard(int(min(size, math.MaxInt32))); err != nil {
			return errIndexCutShort
		}
	}
}

// readSplitIndexLink always fails: a split index only holds the changes to another file.
func (d *indexDecoder) readSplitIndexLink() error {
	id, err := d.next(d.hashSize)
	if err != nil {
		return err
	}
	split := &unsupportedIndexError{feature: "is split"}
	if !isAllZero(id) {
		split.sharedIndex = objectID(id)
	}
	return split
}

// verifyIndexChecksum accepts the zeros that index.skipHash writes in place of a checksum.
func verifyIndexChecksum(file io.ReaderAt, size int64, hashSize int) error {
	contentSize := size - int64(hashSize)
	stated := make([]byte, hashSize)
	if _, err := file.ReadAt(stated, contentSize); err != nil {
		return errIndexCutShort
	}
	if isAllZero(stated) {
		return nil
	}
	hash := newHash(hashSize)
	if _, err := io.CopyBuffer(hash, io.NewSectionReader(file, 0, contentSize), make([]byte, indexBufferSize)); err != nil {
		return err
	}
	if !bytes.Equal(hash.Sum(nil), stated) {
		return errors.New("its checksum is wrong")
	}
	return nil
}

func isAllZero(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}
