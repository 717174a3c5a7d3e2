package gitscan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"golang.org/x/exp/mmap"
)

// pack is one packfile with its index, which is searched where it lies.
type pack struct {
	index    *mmap.ReaderAt
	data     *os.File
	count    int64
	scanners sync.Pool // go-git's scanner is not safe to share

	cache      sync.Map // offset -> object: deltas share their bases
	cacheBytes atomic.Int64
}

// The layout of an index, from gitformat-pack(5).
const (
	packIndexMagic = "\xfftOc\x00\x00\x00\x02"
	fanoutOffset   = 8
	namesOffset    = fanoutOffset + 256*4
	largeOffsetBit = 1 << 31

	maxDeltaDepth = 4095
	maxCacheBytes = 64 << 20
	maxBaseSize   = 32 << 20
)

var errPack = errors.New("a pack is damaged or beyond what go-git reads")

func openPack(name string) (*pack, error) {
	index, err := mmap.Open(name + ".idx")
	if err != nil {
		return nil, err
	}
	p := &pack{index: index}
	if p.data, err = os.Open(name + ".pack"); err != nil || string(p.bytesAt(0, make([]byte, 8))) != packIndexMagic {
		p.close()
		return nil, errPack
	}
	p.count = p.numberAt(fanoutOffset + 255*4)
	p.scanners.New = func() any { return packfile.NewScanner(io.NewSectionReader(p.data, 0, math.MaxInt64)) }
	return p, nil
}

func (p *pack) bytesAt(offset int64, into []byte) []byte {
	n, _ := p.index.ReadAt(into, offset) // past the end of a damaged index, nothing is found
	clear(into[n:])
	return into
}

func (p *pack) numberAt(offset int64) int64 {
	return int64(binary.BigEndian.Uint32(p.bytesAt(offset, make([]byte, 4))))
}

func (p *pack) find(id string) (offset int64, found bool) {
	var first int64
	if id[0] > 0 {
		first = p.numberAt(fanoutOffset + 4*int64(id[0]-1))
	}
	var name [sha1Size]byte
	i, found := sort.Find(int(p.numberAt(fanoutOffset+4*int64(id[0]))-first), func(i int) int {
		return bytes.Compare([]byte(id), p.bytesAt(namesOffset+(first+int64(i))*sha1Size, name[:]))
	})
	if !found {
		return 0, false
	}
	offsets := namesOffset + p.count*(sha1Size+4)
	if offset = p.numberAt(offsets + 4*(first+int64(i))); offset&largeOffsetBit != 0 {
		at := offsets + 4*p.count + 8*(offset&^largeOffsetBit)
		offset = p.numberAt(at)<<32 | p.numberAt(at+4)
	}
	return offset, true
}

func (p *pack) read(offset, limit int64, depth int) (object, error) {
	if cached, ok := p.cache.Load(offset); ok && int64(len(cached.(object).data)) <= limit {
		return cached.(object), nil
	}
	header, data, err := p.inflate(offset, limit)
	if err != nil {
		return object{}, err
	}
	o := object{header.Type, data}
	if header.Type.IsDelta() {
		if o, err = p.patch(header, data, limit, depth); err != nil {
			return object{}, err
		}
	}
	if (depth > 0 || o.kind == plumbing.TreeObject) && p.cacheBytes.Add(int64(len(o.data))) < maxCacheBytes {
		p.cache.Store(offset, o)
	}
	return o, nil
}

func (p *pack) inflate(offset, limit int64) (*packfile.ObjectHeader, []byte, error) {
	scanner := p.scanners.Get().(*packfile.Scanner)
	defer p.scanners.Put(scanner)
	header, err := scanner.SeekObjectHeader(offset)
	if err != nil {
		return nil, nil, err
	}
	if header.Type.IsDelta() {
		limit = max(limit, maxLinkLength) // a delta has a few bytes of its own
	}
	r, err := scanner.ReadObject()
	if err != nil {
		return nil, nil, err
	}
	defer r.Close()
	data, err := readSized(r, header.Length, limit)
	return header, data, err
}

func (p *pack) patch(header *packfile.ObjectHeader, delta []byte, limit int64, depth int) (object, error) {
	// A delta opens with the sizes of its base and of its result.
	baseSize, n := binary.Uvarint(delta)
	size, _ := binary.Uvarint(delta[max(n, 0):])
	if size > uint64(limit) {
		return object{}, ErrTooLarge
	}
	offset, found := header.OffsetReference, true
	if header.Type == plumbing.REFDeltaObject {
		offset, found = p.find(string(header.Reference[:]))
	}
	if !found || depth > maxDeltaDepth || baseSize > maxBaseSize {
		return object{}, errPack
	}
	base, err := p.read(offset, maxBaseSize, depth+1)
	if err != nil {
		return object{}, errPack
	}
	base.data, err = packfile.PatchDelta(base.data, delta)
	return base, err
}

func (p *pack) close() {
	_, _ = p.index.Close(), p.data.Close()
}
