package gitscan

import (
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// packReader reads objects with go-git's Packfile, and is that Packfile's index.
//
// A Packfile follows a chain of deltas with no bound on its length or on the
// memory that it takes. But it asks its index about each base before it reads
// it, so FindOffset and FindHash are where those bounds are kept.
type packReader struct {
	idxfile.Index // an empty one, for the methods that reading an object never calls

	index    *packIndex
	packfile *packfile.Packfile
	scanner  *packfile.Scanner // looks at an object without moving the Packfile

	// Of the current read.
	limit      int64
	chain      map[int64]bool // the offsets visited: the object's own, and its bases'
	chainBytes int64          // the sum of their objects' sizes
}

// Objects beyond these bounds are left to git.
const (
	maxPackedSize  = 64 << 20
	maxChainBytes  = 256 << 20
	maxChainLength = 4096 // git makes none longer
)

var (
	errTooCostly   = errors.New("is too large for go-git to unpack")
	errDeltaLoop   = errors.New("its deltas form a loop")
	errDeltaHeader = errors.New("a delta does not state its size")
	errWrongCRC    = errors.New("the pack does not match its index")
)

func newPackReader(file billy.File, index *packIndex) *packReader {
	r := &packReader{
		Index:   idxfile.NewMemoryIndex(),
		index:   index,
		scanner: packfile.NewScanner(io.NewSectionReader(file, 0, math.MaxInt64)),
		chain:   map[int64]bool{},
	}
	// No cache: go-git's is keyed by id, and a base's id is not known here. See FindHash.
	r.packfile = packfile.NewPackfileWithCache(r, nil, file, nil, 0)
	return r
}

// read unpacks the object that the index puts at entry, and checks that it is the one named id.
func (r *packReader) read(id objectID, entry packEntry, limit int64) (object, error) {
	r.limit, r.chainBytes = limit, 0
	clear(r.chain)
	unpacked, err := r.packfile.GetByOffset(entry.offset)
	if errors.Is(err, ErrTooLarge) {
		return object{}, r.confirmTooLarge(entry)
	}
	if err != nil {
		return object{}, err
	}
	content, err := unpacked.Reader()
	if err != nil {
		return object{}, err
	}
	defer content.Close()
	verifier := newObjectVerifier(id, unpacked.Type(), unpacked.Size(), limit)
	if _, err := io.Copy(verifier, content); err != nil {
		return object{}, err
	}
	return verifier.result()
}

// confirmTooLarge returns ErrTooLarge, unless the size came from damage. To check
// the hash it would have to unpack the object, so it checks the index's CRC.
func (r *packReader) confirmTooLarge(entry packEntry) error {
	if _, err := r.scanner.SeekObjectHeader(entry.offset); err != nil {
		return err
	}
	_, crc, err := r.scanner.NextObject(io.Discard)
	switch {
	case err != nil:
		return err
	case crc != entry.crc:
		return errWrongCRC
	}
	return ErrTooLarge
}

// FindOffset is called for a base that a delta names by its id.
func (r *packReader) FindOffset(base plumbing.Hash) (int64, error) {
	entry, ok := r.index.find(objectID(base[:]))
	if !ok {
		return 0, plumbing.ErrObjectNotFound
	}
	return entry.offset, r.visit(entry.offset)
}

// FindHash is called for the object itself, and for a base that a delta names by
// its offset. The answer would only be a key for the cache, and a true one takes
// a table of the whole pack.
func (r *packReader) FindHash(offset int64) (plumbing.Hash, error) {
	return plumbing.ZeroHash, r.visit(offset)
}

// visit adds an object to the current chain, if that stays within bounds.
func (r *packReader) visit(offset int64) error {
	if r.chain[offset] {
		return errDeltaLoop
	}
	size, err := r.sizeAt(offset)
	if err != nil {
		return err
	}
	isBase := len(r.chain) > 0
	if !isBase && size > r.limit {
		return ErrTooLarge
	}
	r.chain[offset] = true
	r.chainBytes += size
	if size > maxPackedSize || r.chainBytes > maxChainBytes || len(r.chain) > maxChainLength {
		return errTooCostly
	}
	return nil
}

// sizeAt returns the size that the object at an offset has once it is unpacked.
func (r *packReader) sizeAt(offset int64) (int64, error) {
	header, err := r.scanner.SeekObjectHeader(offset)
	if err != nil {
		return 0, err
	}
	if !header.Type.IsDelta() {
		return header.Length, nil
	}
	delta, err := r.scanner.ReadObject()
	if err != nil {
		return 0, err
	}
	defer delta.Close()
	start := make([]byte, min(header.Length, 2*binary.MaxVarintLen64))
	if _, err := io.ReadFull(delta, start); err != nil {
		return 0, err
	}
	return deltaResultSize(start)
}

// deltaResultSize reads the start of a delta: the size of its base, then that of its result.
func deltaResultSize(delta []byte) (int64, error) {
	_, baseWidth := binary.Uvarint(delta)
	if baseWidth <= 0 {
		return 0, errDeltaHeader
	}
	size, width := binary.Uvarint(delta[baseWidth:])
	if width <= 0 || size > math.MaxInt64 {
		return 0, errDeltaHeader
	}
	return int64(size), nil
}
