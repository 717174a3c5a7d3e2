package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dshrules/convert/plantest"
	"dshrules/gitscan/gittest"
)

func TestOutputIsStable(t *testing.T) {
	for seed := range uint64(25) {
		files := gittest.Files(plantest.RandomProject(seed).Files)
		dir := gittest.Repo(t, files)
		want := dshrules(dir, "convert", "--stdout").ok(t).stdout

		// Another order of creation, outside git, gives the same.
		other := t.TempDir()
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
			gittest.Files{name: files[name]}.Write(t, other)
		}
		for _, got := range []result{dshrules(other, "convert", "--stdout"), dshrules(dir, "convert", "--stdout", "--staged"), dshrules(dir, "convert", "--stdout", "--rev", "HEAD")} {
			if got.stdout != want {
				t.Fatalf("seed %d: got %s%s\nwant %s", seed, got.stdout, got.stderr, want)
			}
		}

		for _, target := range []string{"rules", "manifest", "rules"} {
			dshrules(dir, "convert", "--to", target).ok(t)
			before := map[string]os.FileInfo{}
			for name := range tree(t, dir) {
				before[name], _ = os.Stat(filepath.Join(dir, name))
			}
			dshrules(dir, "convert").ok(t)
			dshrules(dir, "check").ok(t)
			for name := range tree(t, dir) {
				if after, _ := os.Stat(filepath.Join(dir, name)); !os.SameFile(before[name], after) || !before[name].ModTime().Equal(after.ModTime()) {
					t.Fatalf("seed %d: a second convert wrote %s", seed, name)
				}
			}
		}
	}
}

func TestAnyChangedCharacterIsDrift(t *testing.T) {
	const text = "---\ndescription: Loops\nglobs: *.go\n---\n# Go\n\n- Use `a != b`, *always*.\n"
	for _, target := range []string{"rules", "manifest"} {
		dir := t.TempDir()
		gittest.Files{".cursor/rules/a.mdc": text}.Write(t, dir)
		dshrules(dir, "convert", "--to", target).ok(t)
		for i := range len(text) - 1 {
			// A key with one wrong letter still gives the same rule.
			if at := strings.Index(text, "globs"); at <= i && i < at+len("globs") {
				continue
			}
			gittest.Files{".cursor/rules/a.mdc": text[:i] + "%" + text[i+1:]}.Write(t, dir)
			got := dshrules(dir, "check")
			// A change to a ruler or a key can make the file unreadable, and its output is then kept.
			isInBody := i >= strings.Index(text, "# Go")
			if got.status != 1 || isInBody && !strings.Contains(got.stdout, "[drift]") {
				t.Errorf("%s: a change at byte %d passes: %s", target, i, got.stdout)
			}
		}
	}
}
