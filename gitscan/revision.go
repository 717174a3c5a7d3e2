package gitscan

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// ErrUnknownRevision is wrapped by Open when git has no such revision.
var ErrUnknownRevision = errors.New("unknown revision")

// listRevision returns the files of a revision, sorted by path.
func listRevision(s *store, rev string) ([]File, error) {
	id, err := resolveRevision(s.repo, rev)
	if err != nil {
		return nil, err
	}
	root, err := peelToTree(s, id)
	if err != nil {
		return nil, fmt.Errorf("cannot list the revision %q: %w", rev, err)
	}
	files, err := listTreeObject(s, root, "")
	if err != nil {
		return nil, fmt.Errorf("cannot list the revision %q: %w", rev, err)
	}
	return files, nil
}

// resolveRevision returns the object that a revision names. Forms such as "HEAD~1" take git.
func resolveRevision(r *repo, rev string) (objectID, error) {
	if strings.HasPrefix(rev, "-") { // git would take it for an option
		return "", fmt.Errorf("%w %q", ErrUnknownRevision, rev)
	}
	id, reason := resolveRef(r, rev)
	if reason == nil {
		return id, nil
	}
	out, err := r.runGit(reason.Error(), "rev-parse", "--verify", rev)
	if errors.Is(err, errNoGit) {
		return "", err
	} else if err != nil {
		return "", fmt.Errorf("%w %q: %w", ErrUnknownRevision, rev, err)
	}
	id, ok := parseObjectID(strings.TrimSpace(out), r.hashSize())
	if !ok {
		return "", fmt.Errorf("%w %q", ErrUnknownRevision, rev)
	}
	return id, nil
}

const maxNestedTags = 40

// peelToTree follows tags and a commit. The first line of each names the next
// object: "object <id>" in a tag, "tree <id>" in a commit.
func peelToTree(s *store, id objectID) (objectID, error) {
	for range maxNestedTags {
		found, err := s.read(id, maxTreeSize)
		if err != nil || found.kind == plumbing.TreeObject {
			return id, err
		}
		firstLine, _, _ := strings.Cut(string(found.data), "\n")
		_, digits, _ := strings.Cut(firstLine, " ")
		next, ok := parseObjectID(digits, len(id))
		if !ok || found.kind == plumbing.BlobObject {
			break
		}
		id = next
	}
	return "", errors.New("it does not lead to a tree")
}
