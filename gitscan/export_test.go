package gitscan

import (
	"testing"
	"time"
)

// SetNixStore moves /nix/store for one test.
func SetNixStore(t *testing.T, place string) {
	before := nixStore
	nixStore = place
	t.Cleanup(func() { nixStore = before })
}

// SetGitPatience changes for one test how long git may take.
func SetGitPatience(t *testing.T, patience time.Duration) {
	before := gitPatience
	gitPatience = patience
	t.Cleanup(func() { gitPatience = before })
}
