package gitscan

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"

	"github.com/go-git/go-git/v5/plumbing"
)

// objectID is the hash that names a git object, as raw bytes.
type objectID string

func (id objectID) String() string { return hex.EncodeToString([]byte(id)) }

// parseObjectID reads a full hash that is written in hexadecimal.
func parseObjectID(digits string, hashSize int) (objectID, bool) {
	raw, err := hex.DecodeString(digits)
	return objectID(raw), err == nil && len(raw) == hashSize
}

func newHash(hashSize int) hash.Hash {
	if hashSize == sha256.Size {
		return sha256.New()
	}
	return sha1.New()
}

// object is a blob, tree, commit or tag whose content matches its id.
type object struct {
	kind plumbing.ObjectType
	data []byte
}

var errWrongHash = errors.New("its content does not match its hash")

// maxPreallocation keeps a damaged size from claiming memory that no content fills.
const maxPreallocation = 1 << 20

// objectVerifier collects an object's content and checks it against the id.
// Every object goes through one, since neither go-git nor `git cat-file` checks
// that it has read the object that was asked for.
type objectVerifier struct {
	id        objectID
	object    object
	hash      hash.Hash
	remaining int64
	tooLarge  bool
}

// newObjectVerifier expects the kind and size that the object's header states.
// Content over the limit is hashed but not kept, so that a damaged size is not
// reported as a large file.
func newObjectVerifier(id objectID, kind plumbing.ObjectType, size, limit int64) *objectVerifier {
	v := &objectVerifier{id: id, object: object{kind: kind}, hash: newHash(len(id)), remaining: max(size, 0), tooLarge: size > limit}
	if !v.tooLarge {
		v.object.data = make([]byte, 0, min(v.remaining, maxPreallocation))
	}
	fmt.Fprintf(v.hash, "%s %d\x00", kind, size)
	return v
}

// Write takes the next piece of content, and drops whatever is past the stated size.
func (v *objectVerifier) Write(piece []byte) (int, error) {
	content := piece[:min(int64(len(piece)), v.remaining)]
	v.remaining -= int64(len(content))
	v.hash.Write(content)
	if !v.tooLarge {
		v.object.data = append(v.object.data, content...)
	}
	return len(piece), nil
}

// result returns the object once all its content has been written.
func (v *objectVerifier) result() (object, error) {
	switch {
	case objectID(v.hash.Sum(nil)) != v.id:
		return object{}, errWrongHash
	case v.tooLarge:
		return object{}, ErrTooLarge
	}
	return v.object, nil
}

func damagedObject(id objectID, cause error) error {
	return fmt.Errorf("object %s is damaged: %w; run `git fsck`", id, cause)
}
