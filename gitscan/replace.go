package gitscan

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
)

// replacements maps an object to the one that git-replace(1) shows in its place.
// They are applied here, not by git, so that the hash to expect is always known.
type replacements map[objectID]objectID

const maxReplaceDepth = 5 // git's own limit

// apply returns the object to read for id. A replacement may itself be replaced.
func (r replacements) apply(id objectID) objectID {
	for range maxReplaceDepth {
		replacement, ok := r[id]
		if !ok {
			break
		}
		id = replacement
	}
	return id
}

func readReplacements(r *repo) (replacements, error) {
	_, turnedOff := os.LookupEnv("GIT_NO_REPLACE_OBJECTS")
	if turnedOff || r.config.isFalse("core.usereplacerefs") || !mayHaveReplaceRefs(r) {
		return nil, nil
	}
	out, err := r.runGit("this repository uses replace refs or reftable", "replace", "--list", "--format=medium")
	if err != nil {
		return nil, err
	}
	found := replacements{}
	for line := range strings.Lines(out) {
		left, right, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		original, isOriginalID := parseObjectID(left, r.hashSize())
		replacement, isReplacementID := parseObjectID(right, r.hashSize())
		if isOriginalID && isReplacementID {
			found[original] = replacement
		}
	}
	return found, nil
}

// mayHaveReplaceRefs spares an ordinary repository a run of git.
func mayHaveReplaceRefs(r *repo) bool {
	if !r.keepsRefsInFiles() {
		return true
	}
	// Most repositories have neither the folder nor the file.
	loose, _ := os.ReadDir(filepath.Join(r.commonDir, "refs", "replace"))
	packed, _ := os.ReadFile(filepath.Join(r.commonDir, "packed-refs"))
	return len(loose) > 0 || bytes.Contains(packed, []byte(" refs/replace/"))
}
