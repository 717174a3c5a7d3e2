package gitscan

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// ErrUnknownRevision is wrapped by Open when git has no such revision.
var ErrUnknownRevision = errors.New("unknown revision")

func listRevision(r *repo, s *store, rev string) ([]File, error) {
	if strings.HasPrefix(rev, "-") {
		return nil, fmt.Errorf("%w %q", ErrUnknownRevision, rev)
	}
	files, cause := listWithGoGit(r, s, rev)
	if cause == nil {
		return files, nil
	}
	tree, err := r.git(cause.Error(), "rev-parse", "--verify", rev)
	if errors.Is(err, errNoGit) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w %q: %w", ErrUnknownRevision, rev, err)
	}
	out, err := r.git(cause.Error(), "ls-tree", "-r", "-z", "--full-tree", strings.TrimSpace(tree))
	if err != nil {
		return nil, fmt.Errorf("cannot list the revision %q: %w", rev, err)
	}
	for line := range strings.SplitSeq(out, "\x00") {
		info, name, _ := strings.Cut(line, "\t")
		if f := strings.Fields(info); len(f) == 3 {
			files = append(files, parseEntry(f[0], f[2], name))
		}
	}
	return files, nil
}

func listWithGoGit(r *repo, s *store, rev string) ([]File, error) {
	objects, err := s.objects()
	if err != nil {
		return nil, err
	}
	id, err := resolveRef(r, rev)
	if err != nil {
		return nil, err
	}
	if id, err = peelToTree(objects, id); err != nil {
		return nil, err
	}
	w := treeWalker{crew: newCrew(), objects: objects}
	var root listing
	w.walk(&root, "", id)
	if w.Wait(); w.err != nil {
		return nil, w.err
	}
	files := root.flatten()
	if !slices.IsSortedFunc(files, byPath) {
		slices.SortFunc(files, byPath)
	}
	return files, nil
}

// resolveRef reads a full hash or a ref's name, in git's order of precedence.
// go-git's ResolveRevision is silently wrong on other forms, so git gets those.
func resolveRef(r *repo, rev string) (string, error) {
	if id, err := hex.DecodeString(rev); err == nil && len(id) == sha1Size {
		return string(id), nil
	}
	refs := dotgit.New(dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.commonDir)))
	for _, form := range plumbing.RefRevParseRules {
		name := plumbing.ReferenceName(fmt.Sprintf(form, rev))
		for depth := 0; depth < 5 && name.Validate() == nil; depth++ {
			ref, err := refs.Ref(name)
			if err != nil {
				break
			}
			if hash := ref.Hash(); ref.Type() == plumbing.HashReference {
				return string(hash[:]), nil
			}
			name = ref.Target()
		}
	}
	return "", fmt.Errorf("%q is not a branch, a tag or a full hash", rev)
}

func hasReplaceRefs(r *repo) bool {
	loose, _ := os.ReadDir(filepath.Join(r.commonDir, "refs", "replace"))
	packed, _ := os.ReadFile(filepath.Join(r.commonDir, "packed-refs"))
	return len(loose) > 0 || bytes.Contains(packed, []byte(" refs/replace/"))
}

// peelToTree follows tags and a commit: the first line of each names the next object.
func peelToTree(objects *objects, id string) (string, error) {
	for range maxLinks {
		o, err := objects.read(id, math.MaxInt64)
		if err != nil || o.kind == plumbing.TreeObject {
			return id, err
		}
		var field string
		if _, err := fmt.Sscanf(text(o.data), "%s %x", &field, &id); err != nil || o.kind == plumbing.BlobObject {
			break
		}
	}
	return "", errors.New("the revision does not lead to a tree")
}

type treeWalker struct {
	*crew
	objects *objects
	failed  sync.Once
	err     error
}

func (w *treeWalker) walk(l *listing, prefix, id string) {
	tree, err := w.objects.read(id, math.MaxInt64)
	if err == nil {
		err = w.addEntries(l, prefix, text(tree.data))
	}
	if err != nil {
		w.failed.Do(func() { w.err = err })
	}
}

// addEntries reads a tree: "<mode> <name>\0<id>" for each entry. Names and ids
// stay views of it, where go-git's decoder would allocate for each.
func (w *treeWalker) addEntries(l *listing, prefix, tree string) error {
	count := strings.Count(tree, "\x00") // an upper bound: ids hold some too
	l.files = make([]File, 0, count)
	var paths strings.Builder
	paths.Grow(count*len(prefix) + max(0, len(tree)-count*sha1Size))
	for tree != "" {
		entry, rest, _ := strings.Cut(tree, "\x00")
		digits, name, _ := strings.Cut(entry, " ")
		if name == "" || len(rest) < sha1Size {
			return errors.New("a tree is damaged")
		}
		var mode uint32
		for _, digit := range []byte(digits) {
			mode = mode<<3 | uint32(digit-'0')
		}
		id := rest[:sha1Size]
		tree = rest[sha1Size:]
		if kindOfMode(mode) == Folder {
			sub := l.addSubfolder()
			w.run(func() { w.walk(sub, prefix+name+"/", id) })
			continue
		}
		start := paths.Len()
		paths.WriteString(prefix)
		paths.WriteString(name)
		l.files = append(l.files, File{Path: paths.String()[start:], id: id, Kind: kindOfMode(mode)})
	}
	return nil
}
