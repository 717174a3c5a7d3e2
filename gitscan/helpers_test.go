package gitscan_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"dshrules/gitscan"
	"dshrules/gitscan/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

var snapshots = []gitscan.Options{{}, {Staged: true}, {Rev: "HEAD"}}

func open(t *testing.T, dir string, o gitscan.Options) *gitscan.Tree {
	t.Helper()
	tree, err := gitscan.Open(dir, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	return tree
}

func read(t *testing.T, tree *gitscan.Tree, path string) string {
	t.Helper()
	f, ok := tree.Lookup(path)
	if !ok {
		t.Fatalf("%s is not in the tree", path)
	}
	data, err := tree.Read(f, 1<<20)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return string(data)
}

// contents returns a whole snapshot in the form of gittest.Files.
func contents(dir string, o gitscan.Options) (map[string]string, error) {
	tree, err := gitscan.Open(dir, o)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	tree.Prefetch(tree.Files)
	files := map[string]string{}
	for _, f := range tree.Files {
		found, _ := tree.Lookup(f.Path)
		data, err := tree.Read(found, 1<<20)
		if err != nil {
			return nil, err
		}
		files[f.Path] = string(data)
		if f.Kind == gitscan.Symlink {
			files[f.Path] = "-> " + string(data)
		}
	}
	return files, nil
}

func paths(files []gitscan.File) (names []string) {
	for _, f := range files {
		names = append(names, f.Path)
	}
	return names
}

func expectPaths(t *testing.T, files []gitscan.File, want ...string) {
	t.Helper()
	if got := paths(files); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func remove(t *testing.T, dir, name string) {
	t.Helper()
	if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
		t.Fatal(err)
	}
}

func sha256Repo(t *testing.T, files gittest.Files) string {
	t.Helper()
	t.Setenv("GIT_DEFAULT_HASH", "sha256")
	return gittest.Repo(t, files)
}
