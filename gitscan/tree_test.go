package gitscan_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dshrules/gitscan"
	"dshrules/gitscan/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

func open(t *testing.T, dir string, o gitscan.Options) *gitscan.Tree {
	t.Helper()
	snap, err := gitscan.Open(dir, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(snap.Close)
	return snap
}

func paths(files []gitscan.File) (names []string) {
	for _, f := range files {
		names = append(names, f.Path)
	}
	return names
}

func TestIgnoreRulesEqualGit(t *testing.T) {
	names := []string{"a", "b", "a.b", "a-b", "c"}
	patterns := []string{"a", "b/", "/a", "*.f", "!a", "!b/", "!*.f", "a/**", "**/b", "a*", "!/c/", "c/*", "*", "!*/"}
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		folder := func() (dir string) {
			for range r.IntN(4) {
				dir = path.Join(dir, names[r.IntN(len(names))])
			}
			return dir
		}
		files := func(n int) gittest.Files {
			made := gittest.Files{}
			for range n {
				made[path.Join(folder(), names[r.IntN(len(names))]+".f")] = "x"
			}
			return made
		}
		dir := gittest.Repo(t, files(8))
		untracked := files(30)
		for range 8 {
			untracked[path.Join(folder(), ".gitignore")] += patterns[r.IntN(len(patterns))] + "\n"
		}
		untracked.Write(t, dir)
		want := slices.Sorted(strings.FieldsSeq(gittest.Git(t, dir, "ls-files", "-co", "--exclude-standard")))
		if got := paths(open(t, dir, gitscan.Options{}).Files); !slices.Equal(got, want) {
			t.Errorf("seed %d:\n got %q\nwant %q", seed, got, want)
		}
	}
}

func TestResolveStaysInsideTheSnapshot(t *testing.T) {
	dir := gittest.Repo(t, gittest.Files{
		".gitignore": ".env\nbuild/\n", ".env": "secret", "build/x": "x", "docs/a.md": "a", "../outside": "secret",
		"link": "-> docs/a.md", "chain": "-> link", "folder": "-> docs", "docs/up": "-> ../folder/../link",
		"loop": "-> loop", "out": "-> ../outside", "absolute": "-> /etc/passwd", "env": "-> .env", "config": "-> .git/config",
	})
	snap := open(t, dir, gitscan.Options{})
	for name, want := range map[string]error{
		"chain": nil, "folder/a.md": nil, "docs/up": nil, "loop": gitscan.ErrLoop, "out": gitscan.ErrOutside,
		"absolute": gitscan.ErrOutside, "env": gitscan.ErrPrivate, "config": gitscan.ErrPrivate, "build/x": gitscan.ErrPrivate,
		"docs/gone": gitscan.ErrMissing, "link/x": gitscan.ErrMissing,
	} {
		if target, err := snap.Resolve(name); !errors.Is(err, want) || err == nil && target.Path != "docs/a.md" {
			t.Errorf("%s: got %q, %v; want %v", name, target.Path, err, want)
		}
	}
}

func TestReadStopsAtTheLimit(t *testing.T) {
	large := strings.Repeat("some words\n", 500)
	dir := gittest.Repo(t, gittest.Files{"a": large, "b": large + "more"})
	for _, packed := range []bool{false, true} {
		if packed {
			gittest.Git(t, dir, "repack", "-qadf")
		}
		for _, o := range []gitscan.Options{{}, {Staged: true}, {Rev: "HEAD"}} {
			snap := open(t, dir, o)
			for _, f := range snap.Files {
				if _, err := snap.Read(f, int64(len(large))-1); !errors.Is(err, gitscan.ErrTooLarge) {
					t.Errorf("%s, %+v, packed %v: got %v", f.Path, o, packed, err)
				}
			}
		}
	}
}

func TestLargeFolder(t *testing.T) {
	files := gittest.Files{}
	for i := range 3000 {
		files[fmt.Sprintf("file-with-a-rather-long-name-%04d", i)] = ""
	}
	dir := t.TempDir()
	files.Write(t, dir)
	got := paths(open(t, dir, gitscan.Options{}).Files)
	if len(got) != len(files) || !slices.IsSorted(got) || got[2999] != "file-with-a-rather-long-name-2999" {
		t.Errorf("got %d files, the last %q", len(got), got[len(got)-1])
	}
}

func TestDamagedIndexIsAnError(t *testing.T) {
	dir := gittest.Repo(t, gittest.Files{"a": "a", "b/c": "c"})
	name := filepath.Join(dir, ".git", "index")
	whole, _ := os.ReadFile(name)
	t.Setenv("PATH", "")
	for size := range 160 { // up to the end of the entries
		if err := errors.Join(os.Remove(name), os.WriteFile(name, whole[:size], 0o666)); err != nil {
			t.Fatal(err)
		}
		if _, err := gitscan.Open(dir, gitscan.Options{Staged: true}); err == nil || !strings.Contains(err.Error(), "not on PATH") {
			t.Fatalf("cut to %d bytes: got %v", size, err)
		}
	}
}
