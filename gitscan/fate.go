package gitscan

import (
	"path"
	"strings"
)

// Fate is what became of a path that git once had.
type Fate struct {
	Commit string // that removed it, abbreviated; "" for a change that is not committed yet
	// NewPath is what it is called now, or "".
	NewPath string
	// IsCertain means that NewPath has taken its place beyond doubt, and is nothing more than it was.
	IsCertain bool
}

// Fates finds what became of some files and folders that the tree lacks. It leaves out
// those that it finds no trace of, and so finds none without the git program.
func (t *Tree) Fates(paths []string) map[string]Fate {
	if len(paths) == 0 || !t.hasHistory() {
		return nil
	}
	h := t.history(HistoryLimit)
	const mostRenames = 4
	return h.fates(paths, mostRenames)
}

// Removal is a file that a commit removed or moved.
type Removal struct{ Path, Commit string }

// RecentLimit is how many commits RecentRemovals goes through, each in full.
const RecentLimit = 100

// RecentRemovals returns the files that have lately gone from some folders, newest first. "." is the root.
func (t *Tree) RecentRemovals(folders []string) []Removal {
	if len(folders) == 0 || !t.hasHistory() {
		return nil
	}
	var removals []Removal
	for _, c := range t.history(RecentLimit).deletions(folders) {
		removals = append(removals, Removal{c.from, abbreviated(c.step)})
	}
	return removals
}

func abbreviated(commit string) string { return commit[:min(len(commit), 7)] }

func (h history) fates(paths []string, renamesLeft int) map[string]Fate {
	// The files that the newest step to touch each path has removed from it.
	removed := map[string][]fileChange{}
	isWanted := map[string]bool{}
	for _, path := range paths {
		isWanted[path] = true
	}
	steps, removedEarlier := map[string]bool{}, map[string]int{}
	for _, c := range h.deletions(paths) {
		for path := c.from; path != ""; path = parentOf(path) {
			switch {
			case !isWanted[path]:
			case removed[path] == nil || removed[path][0].step == c.step:
				removed[path], steps[c.step] = append(removed[path], c), true
			case path != c.from:
				removedEarlier[path]++
			}
		}
	}
	renames := h.renamesIn(steps)
	fates := make(map[string]Fate, len(removed))
	var goneAgain []string
	for path, files := range removed {
		fate := h.fateOf(path, files, renames)
		// A folder that lost most of its files before may have gone to several places.
		fate.IsCertain = fate.IsCertain && removedEarlier[path] <= len(files)
		fates[path] = fate
		next := fate.NewPath
		if next != "" && !h.exists(next) {
			goneAgain = append(goneAgain, next)
		}
	}
	var later map[string]Fate
	if goneAgain != nil && renamesLeft > 1 {
		later = h.fates(goneAgain, renamesLeft-1)
	}
	for path, fate := range fates {
		if fate.NewPath != "" && !h.exists(fate.NewPath) {
			next := later[fate.NewPath]
			_, isKnown := later[fate.NewPath]
			if isKnown && next.NewPath == "" {
				fate.Commit = next.Commit
			}
			fates[path] = Fate{fate.Commit, next.NewPath, fate.IsCertain && next.IsCertain}
		}
	}
	return fates
}

func (h history) exists(path string) bool {
	_, err := h.tree.Resolve(path)
	return err == nil
}

// fateOf says what one step did to a path, given the files that it removed there.
func (h history) fateOf(path string, removed []fileChange, renames map[[2]string]fileChange) Fate {
	step := removed[0].step
	fate := Fate{Commit: abbreviated(step)}
	if removed[0].from == path {
		const nearlySame = 80
		rename := renames[[2]string{step, path}]
		if h.isNearlyEmpty(rename.to) && parentOf(rename.to) != parentOf(path) {
			return fate
		}
		fate.NewPath = rename.to
		fate.IsCertain = rename.to != "" && (rename.similarity >= nearlySame || stemOf(rename.to) == stemOf(path))
		return fate
	}
	// A folder has gone where most of its files have, under their old names.
	movedTo := map[string]int{}
	for _, file := range removed {
		if folder, ok := strings.CutSuffix(renames[[2]string{step, file.from}].to, file.from[len(path):]); ok {
			movedTo[folder]++
		}
	}
	for folder, count := range movedTo {
		if 2*count > len(removed) {
			fate.NewPath, fate.IsCertain = folder, len(movedTo) == 1 && !isFedFromElsewhere(folder, path, step, renames) && !h.existedBefore(step, folder)
		}
	}
	return fate
}

// isNearlyEmpty is true for a file such as __init__.py, which git takes for a rename of any other like it.
func (h history) isNearlyEmpty(name string) bool {
	f, isThere := h.tree.Lookup(name)
	if !isThere {
		return false
	}
	_, err := h.tree.Read(f, 1) // it fails for more than one byte
	return err == nil
}

// isFedFromElsewhere reports whether a step moved files into a folder from outside another one too.
func isFedFromElsewhere(folder, from, step string, renames map[[2]string]fileChange) bool {
	for _, c := range renames {
		if c.step == step && strings.HasPrefix(c.to, folder+"/") && !strings.HasPrefix(c.from, from+"/") {
			return true
		}
	}
	return false
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (h history) existedBefore(step, folder string) bool {
	before := step + "^"
	if step == uncommitted {
		before = "HEAD"
	}
	_, exists := h.ask("", "cat-file", "-e", before+":"+folder)
	return exists
}
