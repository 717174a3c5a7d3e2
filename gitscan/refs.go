package gitscan

import (
	"crypto/sha1"
	"errors"
	"fmt"

	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-billy/v5/util"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

// resolveRef reads a full hash or a ref's name, in git's order of precedence. An
// error says why the revision is left to git. go-git's ResolveRevision is not
// used, since it is silently wrong on forms such as "HEAD@{1}".
func resolveRef(r *repo, rev string) (objectID, error) {
	if id, ok := parseObjectID(rev, r.hashSize()); ok {
		return id, nil
	}
	if r.hashSize() != sha1.Size || !r.keepsRefsInFiles() {
		return "", errors.New("this repository uses SHA-256 or reftable")
	}
	gitFiles := dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.commonDir))
	for _, form := range plumbing.RefRevParseRules {
		id, err := followRef(gitFiles, plumbing.ReferenceName(fmt.Sprintf(form, rev)))
		if !errors.Is(err, plumbing.ErrReferenceNotFound) {
			return id, err
		}
	}
	return "", fmt.Errorf("%q is not a branch, a tag or a full hash", rev)
}

const maxSymbolicRefDepth = 5 // git's own limit

// followRef follows symbolic refs, such as HEAD. A name that no ref can have is not found.
func followRef(gitFiles billy.Filesystem, name plumbing.ReferenceName) (objectID, error) {
	for range maxSymbolicRefDepth {
		if name.Validate() != nil {
			break
		}
		if isBrokenLooseRef(gitFiles, name) {
			return "", fmt.Errorf("the ref %s is damaged", name)
		}
		ref, err := dotgit.New(gitFiles).Ref(name)
		if errors.Is(err, dotgit.ErrReferenceNameEscape) {
			break
		} else if err != nil {
			return "", err
		}
		if ref.Type() == plumbing.HashReference {
			hash := ref.Hash()
			return objectID(hash[:]), nil
		}
		name = ref.Target()
	}
	return "", plumbing.ErrReferenceNotFound
}

// isBrokenLooseRef reports a ref's file that is empty or unreadable, as after a
// crash. go-git would pass over it, and give the older value in packed-refs.
func isBrokenLooseRef(gitFiles billy.Filesystem, name plumbing.ReferenceName) bool {
	info, err := gitFiles.Stat(name.String())
	if err != nil || info.IsDir() {
		return false
	}
	content, err := util.ReadFile(gitFiles, name.String())
	return err != nil || len(content) == 0
}
