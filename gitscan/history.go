package gitscan

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// HistoryLimit is how many commits are searched, along first parents.
const HistoryLimit = 3000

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
	if len(paths) == 0 || t.store == nil || t.store.repo.gitDir == "" {
		return nil
	}
	h := history{tree: t, repo: t.store.repo}
	h.steps = h.listSteps()
	const mostRenames = 4
	return h.fates(paths, mostRenames)
}

// history asks git, whose walk and whose rename detection are both far quicker than go-git's.
type history struct {
	tree *Tree
	repo *repo
	// steps are the commits, newest first, each with its parent after a space.
	steps []string
}

// ask returns what git prints, or as much as it printed before it failed. It never lets a partial clone fetch.
func (h history) ask(input, subcommand string, args ...string) (output string, ok bool) {
	cmd := h.repo.gitCommand("", subcommand, args...)
	cmd.mayFetch, cmd.Dir = false, h.repo.root
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_LITERAL_PATHSPECS=1", "GIT_FLUSH=0")
	var stdout strings.Builder
	cmd.Stdin, cmd.Stdout = strings.NewReader(input), &stdout
	if cmd.Start() != nil {
		return "", false
	}
	defer cmd.awaitAnswer()()
	err := cmd.Wait()
	return stdout.String(), err == nil
}

func (h history) listSteps() []string {
	start := cmp.Or(h.tree.snapshot.Rev, "HEAD")
	out, _ := h.ask("", "rev-list", "--first-parent", "--parents", "--max-count="+strconv.Itoa(HistoryLimit), "--end-of-options", start, "--")
	var steps []string
	for line := range strings.Lines(out) {
		ids := strings.Fields(line)
		if len(ids) > 1 {
			steps = append(steps, ids[0]+" "+ids[1])
		}
	}
	return steps
}

// uncommitted is the step from HEAD to the index or the working tree.
const uncommitted = ""

// fileChange is one line of what git's diff commands print.
type fileChange struct {
	step       string // the commit
	from, to   string // to is "" for a deletion
	similarity int
}

func (h history) fates(paths []string, renamesLeft int) map[string]Fate {
	// The files that the newest step to touch each path has removed from it.
	removed := map[string][]fileChange{}
	isWanted := map[string]bool{}
	for _, path := range paths {
		isWanted[path] = true
	}
	steps := map[string]bool{}
	for _, c := range h.deletions(paths) {
		for path := c.from; path != ""; path = parentOf(path) {
			if isWanted[path] && (removed[path] == nil || removed[path][0].step == c.step) {
				removed[path], steps[c.step] = append(removed[path], c), true
			}
		}
	}
	renames := h.renamesIn(steps)
	fates := make(map[string]Fate, len(removed))
	var goneAgain []string
	for path, files := range removed {
		fates[path] = h.fateOf(path, files, renames)
		next := fates[path].NewPath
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
			fates[path] = Fate{fate.Commit, next.NewPath, fate.IsCertain && next.IsCertain}
		}
	}
	return fates
}

func (h history) exists(path string) bool {
	_, err := h.tree.Resolve(path)
	return err == nil
}

// deletions returns the deleted files at or below some paths, newest first.
func (h history) deletions(paths []string) []fileChange {
	const batchSize = 200 // a command line has a limit
	var all []fileChange
	for batch := range slices.Chunk(paths, batchSize) {
		args := append([]string{"--no-renames", "--diff-filter=D", "--"}, batch...)
		var wait sync.WaitGroup
		// Two halves of the history take half the time.
		var found [3][]fileChange
		wait.Go(func() { found[0], _ = h.diff([]string{uncommitted}, args) })
		wait.Go(func() { found[1], _ = h.diff(h.steps[:len(h.steps)/2], args) })
		found[2], _ = h.diff(h.steps[len(h.steps)/2:], args)
		wait.Wait()
		all = append(all, slices.Concat(found[:]...)...)
	}
	return all
}

// renamesIn returns the renames of some commits, by the commit and the old path.
func (h history) renamesIn(commits map[string]bool) map[[2]string]fileChange {
	const mostCommits = 50
	steps := slices.DeleteFunc(slices.Clone(h.steps), func(step string) bool { return !commits[step[:strings.IndexByte(step, ' ')]] })
	groups := [][]string{steps[:min(len(steps), mostCommits)]}
	if commits[uncommitted] {
		groups = append(groups, []string{uncommitted})
	}
	renames := map[[2]string]fileChange{}
	for _, group := range groups {
		found, ok := h.diff(group, []string{"-M", "-l300", "--diff-filter=R"})
		if !ok { // a partial clone lacks the texts, and can tell only exact renames
			found, _ = h.diff(group, []string{"-M100%", "--diff-filter=R"})
		}
		for _, c := range found {
			renames[[2]string{c.step, c.from}] = c
		}
	}
	return renames
}

func (h history) diff(steps, args []string) (changes []fileChange, ok bool) {
	args = append([]string{"-z", "--name-status"}, args...)
	var out string
	switch {
	case len(steps) == 0 || steps[0] == uncommitted && h.tree.snapshot.Rev != "":
		return nil, true
	case steps[0] == uncommitted && h.tree.snapshot.Staged:
		out, ok = h.ask("", "diff-index", append([]string{"--cached", "HEAD"}, args...)...)
	case steps[0] == uncommitted:
		out, ok = h.ask("", "diff-index", append([]string{"HEAD"}, args...)...)
	default:
		out, ok = h.ask(strings.Join(steps, "\n")+"\n", "diff-tree", append([]string{"--stdin", "-r"}, args...)...)
	}
	return parseChanges(strings.Split(out, "\x00")), ok
}

// parseChanges reads "COMMIT", "D PATH" and "R087 OLD NEW".
func parseChanges(fields []string) []fileChange {
	var changes []fileChange
	step := uncommitted
	for len(fields) > 1 {
		status := fields[0]
		switch {
		case status == "D":
			changes, fields = append(changes, fileChange{step: step, from: fields[1]}), fields[2:]
		case strings.HasPrefix(status, "R") && len(fields) > 2:
			similarity, _ := strconv.Atoi(status[1:])
			changes, fields = append(changes, fileChange{step, fields[1], fields[2], similarity}), fields[3:]
		default:
			step, fields = status, fields[1:]
		}
	}
	return changes
}

// fateOf says what one step did to a path, given the files that it removed there.
func (h history) fateOf(path string, removed []fileChange, renames map[[2]string]fileChange) Fate {
	step := removed[0].step
	fate := Fate{Commit: step[:min(len(step), 7)]}
	if removed[0].from == path {
		const nearlySame = 80
		rename := renames[[2]string{step, path}]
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
			fate.NewPath, fate.IsCertain = folder, len(movedTo) == 1 && !h.existedBefore(step, folder)
		}
	}
	return fate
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
