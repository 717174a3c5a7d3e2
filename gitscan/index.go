package gitscan

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// index is what git's index holds.
type index struct {
	files     []File                // sorted by path, with one entry for each
	conflicts map[string][]objectID // the blobs of each path in an unresolved merge, by rising stage
	isSparse  bool                  // some entries are folders

	// Of the entry that was added last.
	lastPath  string
	lastStage int
}

// A path is at stageMerged, or else at some of the stages 1 to 3: base, ours and theirs.
const (
	stageMerged = 0
	stageOurs   = 2
)

var errIndexOrder = errors.New("its entries are out of order")

// add appends the next entry. Of the stages of a conflict, ours stands for the path.
func (x *index) add(f *File, stage int) error {
	isNextStage := x.lastStage != stageMerged && stage > x.lastStage && f.Path == x.lastPath
	switch {
	case f.Path > x.lastPath:
		x.files = append(x.files, *f)
	case !isNextStage:
		return errIndexOrder
	case stage == stageOurs:
		x.files[len(x.files)-1] = *f
	}
	x.lastPath, x.lastStage = f.Path, stage
	x.isSparse = x.isSparse || f.Kind == Folder
	if stage != stageMerged && f.Kind.hasContent() {
		if x.conflicts == nil {
			x.conflicts = map[string][]objectID{}
		}
		x.conflicts[f.Path] = append(x.conflicts[f.Path], f.id)
	}
	return nil
}

// stagedFiles lists what a commit would hold. It reuses the index's own list.
func (x *index) stagedFiles() []File {
	staged, _ := extract(x.files, func(f *File) bool { return f.intentToAdd })
	return staged
}

// withIndex reads the index and calls use with it. The checksum is verified on
// another core meanwhile, so what use has made counts only if there is no error.
func withIndex(s *store, use func(*index)) error {
	r := s.repo
	if r.gitDir == "" {
		use(&index{})
		return nil
	}
	file, size, err := openRegularFile(r.indexFile())
	if errors.Is(err, fs.ErrNotExist) { // nothing has been added yet
		use(&index{})
		return nil
	} else if err != nil {
		return fmt.Errorf("reading the index: %w", err)
	}
	defer file.Close()

	checksum := make(chan error, 1)
	go func() { checksum <- verifyIndexChecksum(file, size, r.hashSize()) }()
	decoded, err := decodeIndex(file, size, r.hashSize())
	if unsupported, ok := errors.AsType[*unsupportedIndexError](err); ok {
		// git verifies no checksum, so it is only given an index that has passed.
		if err := cmp.Or(<-checksum, verifySharedIndex(r, unsupported.sharedIndex)); err != nil {
			return damagedIndex(err)
		}
		return withIndexFromGit(r, unsupported.Error(), use)
	} else if err != nil {
		return damagedIndex(err)
	}
	if err := decoded.expandSparseFolders(s); err != nil {
		return cmp.Or(damagedIndex(<-checksum), err)
	}
	use(decoded)
	return damagedIndex(<-checksum)
}

// damagedIndex words a fault of the index. It returns nil for nil.
func damagedIndex(cause error) error {
	if cause == nil {
		return nil
	}
	return &StoreError{fmt.Errorf("git's index is damaged: %w; delete it and run `git reset`, which unstages all changes", cause)}
}

// verifySharedIndex checks the second file of a split index, if there is one.
func verifySharedIndex(r *repo, id objectID) error {
	if id == "" {
		return nil
	}
	name := "sharedindex." + id.String()
	file, size, err := openRegularFile(filepath.Join(r.gitDir, name))
	if err == nil {
		defer file.Close()
		err = verifyIndexChecksum(file, size, r.hashSize())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// expandSparseFolders puts files in place of the folders in a sparse index, each
// of which stands for a whole tree outside the sparse checkout.
func (x *index) expandSparseFolders(s *store) error {
	if !x.isSparse {
		return nil
	}
	var expanded []File
	for _, entry := range x.files {
		if entry.Kind != Folder {
			expanded = append(expanded, entry)
			continue
		}
		if !strings.HasSuffix(entry.Path, "/") {
			return damagedIndex(fmt.Errorf("%q has the mode of a folder", entry.Path))
		}
		inside, err := listTreeObject(s, entry.id, entry.Path)
		if err != nil {
			return err
		}
		for _, f := range inside {
			f.skipWorktree = true
			expanded = append(expanded, f)
		}
	}
	if !slices.IsSortedFunc(expanded, byPath) {
		return damagedIndex(errIndexOrder)
	}
	x.files = expanded
	return nil
}

// withIndexFromGit is withIndex for one that only git can decode.
func withIndexFromGit(r *repo, reason string, use func(*index)) error {
	out, err := r.runGit(reason, "ls-files", "--stage", "-t", "-z", "--full-name", "--", ":/")
	if err != nil {
		return err
	}
	listed := &index{}
	for record := range strings.SplitSeq(out, "\x00") {
		if record == "" {
			continue
		}
		f, stage, ok := parseStageRecord(record, r.hashSize())
		if !ok {
			return fmt.Errorf("git ls-files printed %q, which is not an entry", record)
		}
		if err := listed.add(&f, stage); err != nil {
			return damagedIndex(err)
		}
	}
	use(listed)
	return nil
}

// parseStageRecord reads "<tag> <mode> <id> <stage>\t<path>".
func parseStageRecord(record string, hashSize int) (f File, stage int, ok bool) {
	info, path, _ := strings.Cut(record, "\t")
	fields := strings.Fields(info)
	if len(fields) != 4 {
		return File{}, 0, false
	}
	mode, modeErr := strconv.ParseUint(fields[1], 8, 32)
	id, isID := parseObjectID(fields[2], hashSize)
	stage, stageErr := strconv.Atoi(fields[3])
	f = File{Path: path, skipWorktree: fields[0] == "S"}
	f.track(id, uint32(mode))
	return f, stage, modeErr == nil && isID && stageErr == nil
}
