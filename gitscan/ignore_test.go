package gitscan_test

import (
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"dshrules/gitscan"
	"dshrules/gitscan/gittest"
)

// randomPaths makes paths from so few names that patterns often fit them.
type randomPaths struct{ *rand.Rand }

func newRandomPaths(seed uint64) randomPaths { return randomPaths{rand.New(rand.NewPCG(seed, 1))} }

var folderNames = []string{"a", "b", "a.b", "a-b", "c"}

func (r randomPaths) pick(choices []string) string { return choices[r.IntN(len(choices))] }

func (r randomPaths) folder() (dir string) {
	for range r.IntN(4) {
		dir = path.Join(dir, r.pick(folderNames))
	}
	return dir
}

func (r randomPaths) files(count int) gittest.Files {
	files := gittest.Files{}
	for range count {
		files[path.Join(r.folder(), r.pick(folderNames)+".f")] = "x"
	}
	return files
}

func TestIgnoreRulesEqualGit(t *testing.T) {
	patterns := []string{
		"a", "b/", "/a", "*.f", "!a", "!b/", "!*.f", "a/**", "**/b", "a*", "!/c/", "c/*", "*", "!*/",
		"a/**/", "*/", "b/ ", "!b/\r", "a /", "/", "!**/a/", "a.f/", "#a/",
	}
	for seed := range uint64(60) {
		random := newRandomPaths(seed)
		tracked, untracked := random.files(8), random.files(30)
		for range 12 {
			untracked[path.Join(random.folder(), ".gitignore")] += random.pick(patterns) + "\n"
		}
		dir := gittest.Repo(t, tracked)
		untracked.Write(t, dir)
		listed := slices.Sorted(strings.FieldsSeq(gittest.Git(t, dir, "ls-files", "-co", "--exclude-standard")))

		onDisk := open(t, dir, gitscan.Options{})
		expectPaths(t, onDisk.Files, listed...)
		expectPaths(t, open(t, dir, gitscan.Options{Enter: func(string) bool { return true }}).Files, listed...)
		inMemory := gitscan.InMemory(untracked)
		for name := range maps.Keys(untracked) {
			want := !slices.Contains(listed, name)
			f, _ := inMemory.Lookup(name)
			if tracked[name] == "" && (onDisk.WouldIgnore(name) != want || f.Ignored != want) {
				t.Errorf("%s: git ignores it: %v; WouldIgnore: %v; in memory: %v", name, want, onDisk.WouldIgnore(name), f.Ignored)
			}
		}
		if t.Failed() {
			t.Fatalf("with the seed %d", seed)
		}
	}
}

func TestNestedIgnoreFileTakesAFolderBack(t *testing.T) {
	dir := gittest.Repo(t, gittest.Files{".gitignore": "out/\n*.log\n", "p/.gitignore": "!out/\n"})
	gittest.Files{"out/a": "", "p/out/a": "", "p/out/a.log": "", "p/out/deep/a": ""}.Write(t, dir)
	expectPaths(t, open(t, dir, gitscan.Options{}).Files, ".gitignore", "p/.gitignore", "p/out/a", "p/out/deep/a")
}
