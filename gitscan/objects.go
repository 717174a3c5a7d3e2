package gitscan

import (
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
)

type object struct {
	kind plumbing.ObjectType
	data []byte
}

// objects finds an object in the packs and loose files of a repository and its
// alternates. go-git's storage would first load and verify every pack's whole
// index, which takes longer than the rest of a run where history is long.
type objects struct {
	dirs    []string
	packs   []*pack
	partial bool // a remote has promised the rest
}

func openObjects(commonDir string) *objects {
	o := &objects{}
	o.addDir(filepath.Join(commonDir, "objects"), 0)
	return o
}

const maxAlternateDepth = 5

// addDir passes over what it cannot open: an object that is then missing goes to git.
func (o *objects) addDir(dir string, depth int) {
	o.dirs = append(o.dirs, dir)
	entries, _ := os.ReadDir(filepath.Join(dir, "pack"))
	for _, e := range entries {
		o.partial = o.partial || strings.HasSuffix(e.Name(), ".promisor")
		if name, ok := strings.CutSuffix(e.Name(), ".idx"); ok {
			if p, err := openPack(filepath.Join(dir, "pack", name)); err == nil {
				o.packs = append(o.packs, p)
			}
		}
	}
	for line := range strings.Lines(readLine(filepath.Join(dir, "info", "alternates"))) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && depth < maxAlternateDepth {
			o.addDir(absolute(dir, line), depth+1)
		}
	}
}

func (o *objects) read(id string, limit int64) (object, error) {
	for _, p := range o.packs {
		if offset, ok := p.find(id); ok {
			return p.read(offset, limit, 0)
		}
	}
	name := hex.EncodeToString([]byte(id))
	for _, dir := range o.dirs {
		if f, err := os.Open(filepath.Join(dir, name[:2], name[2:])); err == nil {
			return readLoose(f, limit)
		}
	}
	return object{}, fmt.Errorf("object %s is not on disk, as in a partial clone", name)
}

func readLoose(f *os.File, limit int64) (object, error) {
	defer f.Close()
	r, err := objfile.NewReader(f)
	if err != nil {
		return object{}, err
	}
	defer r.Close()
	kind, size, err := r.Header()
	if err != nil {
		return object{}, err
	}
	data, err := readSized(r, size, limit)
	return object{kind, data}, err
}

// maxObjectSize keeps a damaged header from asking for all memory.
const maxObjectSize = 1 << 30

func readSized(r io.Reader, size, limit int64) ([]byte, error) {
	if size < 0 || size > min(limit, maxObjectSize) {
		return nil, ErrTooLarge
	}
	// One byte more makes zlib reach the end of its stream, and check the sum there.
	data := make([]byte, size+1)
	n, err := 0, error(nil)
	for err == nil && n < len(data) {
		var more int
		more, err = r.Read(data[n:])
		n += more
	}
	if int64(n) != size || err != io.EOF { //nolint:errorlint // a reader returns io.EOF itself
		return nil, fmt.Errorf("an object is damaged: %d of %d bytes: %w", n, size, err)
	}
	return data[:size], nil
}

func (o *objects) close() {
	for _, p := range o.packs {
		p.close()
	}
}
