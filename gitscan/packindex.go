package gitscan

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"io"
	"sort"
)

// packIndex searches a pack's .idx file in place, so that its cost does not grow
// with the history. The file's checksum is not verified, for the same reason:
// a wrong offset shows when the object is checked against its id.
type packIndex struct {
	file  io.ReaderAt
	count int64
}

// The layout of version 2, from gitformat-pack(5). The fan-out table holds, for
// each first byte, how many ids start with that byte or a lower one. After it
// come four tables: sorted ids, CRCs, 32-bit offsets and 64-bit offsets.
const (
	packIndexSignature = "\xfftOc\x00\x00\x00\x02"
	fanoutStart        = int64(len(packIndexSignature))
	idsStart           = fanoutStart + 256*4
	largeOffsetFlag    = 1 << 31 // the other bits are a position in the table of 64-bit offsets
)

// packEntry is what the index says of one object.
type packEntry struct {
	offset int64
	crc    uint32 // of the object's bytes as they are in the pack
}

func newPackIndex(file io.ReaderAt) (*packIndex, error) {
	index := &packIndex{file: file}
	signature := make([]byte, len(packIndexSignature))
	index.readAt(signature, 0)
	if string(signature) != packIndexSignature {
		return nil, errors.New("not a pack index of version 2")
	}
	index.count = index.uint32At(fanoutStart + 255*4)
	return index, nil
}

func (x *packIndex) find(id objectID) (packEntry, bool) {
	position, ok := x.position(id)
	if !ok {
		return packEntry{}, false
	}
	crcsStart := idsStart + x.count*sha1.Size
	offsetsStart := crcsStart + x.count*4
	largeOffsetsStart := offsetsStart + x.count*4

	offset := x.uint32At(offsetsStart + position*4)
	if offset&largeOffsetFlag != 0 {
		at := largeOffsetsStart + (offset&^largeOffsetFlag)*8
		offset = x.uint32At(at)<<32 | x.uint32At(at+4)
	}
	return packEntry{offset: offset, crc: uint32(x.uint32At(crcsStart + position*4))}, true
}

// position finds an id in the table of ids.
func (x *packIndex) position(id objectID) (int64, bool) {
	firstByte := int64(id[0])
	start, end := int64(0), x.uint32At(fanoutStart+firstByte*4)
	if firstByte > 0 {
		start = x.uint32At(fanoutStart + (firstByte-1)*4)
	}
	candidate := make([]byte, sha1.Size)
	i, ok := sort.Find(int(end-start), func(i int) int {
		x.readAt(candidate, idsStart+(start+int64(i))*sha1.Size)
		return bytes.Compare([]byte(id), candidate)
	})
	return start + int64(i), ok
}

// readAt gives zeros past the end of a damaged file, so nothing is found there.
func (x *packIndex) readAt(into []byte, offset int64) {
	n, _ := x.file.ReadAt(into, offset)
	clear(into[n:])
}

func (x *packIndex) uint32At(offset int64) int64 {
	var number [4]byte
	x.readAt(number[:], offset)
	return int64(binary.BigEndian.Uint32(number[:]))
}
