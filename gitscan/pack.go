package gitscan

import (
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"golang.org/x/exp/mmap"
)

// pack is one packfile with its index. It is safe for concurrent use, which
// go-git's reader is not: each read borrows a reader of its own.
type pack struct {
	path      string
	indexFile *mmap.ReaderAt
	index     *packIndex

	mu          sync.Mutex
	idleReaders []*packReader
}

// openPack opens only the index. The packfile waits for a read, as most packs get none.
func openPack(indexPath string) (*pack, error) {
	indexFile, err := mmap.Open(indexPath)
	if err != nil {
		return nil, err
	}
	index, err := newPackIndex(indexFile)
	if err != nil {
		indexFile.Close()
		return nil, err
	}
	return &pack{path: strings.TrimSuffix(indexPath, ".idx") + ".pack", indexFile: indexFile, index: index}, nil
}

func (p *pack) read(id objectID, limit int64) (object, error) {
	entry, ok := p.index.find(id)
	if !ok {
		return object{}, errNotOnDisk
	}
	reader, err := p.borrowReader()
	if err != nil {
		return object{}, errNotOnDisk // `git gc` may just have moved the object to a new pack
	}
	defer p.returnReader(reader)
	return reader.read(id, entry, limit)
}

func (p *pack) borrowReader() (*packReader, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idleReaders) - 1
	if last >= 0 {
		reader := p.idleReaders[last]
		p.idleReaders = p.idleReaders[:last]
		return reader, nil
	}
	file, err := osfs.Default.Open(p.path)
	if err != nil {
		return nil, err
	}
	return newPackReader(file, p.index), nil
}

func (p *pack) returnReader(reader *packReader) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idleReaders = append(p.idleReaders, reader)
}

func (p *pack) close() {
	p.indexFile.Close()
	for _, reader := range p.idleReaders {
		reader.packfile.Close()
	}
}
