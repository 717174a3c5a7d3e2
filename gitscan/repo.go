package gitscan

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// repo is where a repository keeps its parts. go-git's own discovery misses
// GIT_DIR, core.worktree and a bare repository inside another.
type repo struct {
	root      string
	prefix    string
	gitDir    string // "" outside git
	commonDir string
	start     string // where git is run, so that it finds the same repository
	foundIn   string // the folder in which the search found it
	bare      bool
	config    config
}

func discover(dir string) (*repo, error) {
	start, err := realPath(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the folder %q: %w", dir, withoutPath(err))
	}
	if info, err := os.Stat(start); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%q is not a folder", dir)
	}
	r := &repo{root: start, start: start}
	if err := r.findGitDir(); err != nil {
		return nil, err
	}
	if r.config, err = readConfig(r); err != nil {
		return nil, err
	}
	if r.gitDir != "" {
		r.findWorktree()
	}
	if rel, err := filepath.Rel(r.root, start); err == nil && filepath.IsLocal(rel) && rel != "." && !r.bare {
		r.prefix = filepath.ToSlash(rel)
	}
	return r, nil
}

func (r *repo) findGitDir() error {
	if dir := os.Getenv("GIT_DIR"); dir != "" {
		if !r.useGitDir(followGitFile(absolute(r.start, dir))) {
			return fmt.Errorf("GIT_DIR names %q, which is not a git repository", dir)
		}
		return nil
	}
	for dir := r.start; ; dir = filepath.Dir(dir) {
		dotGit := filepath.Join(dir, ".git")
		gitDir := followGitFile(dotGit)
		switch {
		case r.useGitDir(gitDir):
			r.root, r.foundIn = dir, dir
			return nil
		case gitDir != dotGit:
			return fmt.Errorf("%s points to %s, which is not a git repository", dotGit, gitDir)
		case filepath.Base(dir) != ".git" && r.useGitDir(dir):
			r.root, r.foundIn, r.bare = dir, dir, true
			return nil
		case dir == filepath.Dir(dir):
			return nil
		}
	}
}

func (r *repo) useGitDir(dir string) bool {
	common, ok := commonDirOf(dir)
	if ok {
		r.gitDir, r.commonDir = dir, common
	}
	return ok
}

func (r *repo) findWorktree() {
	linked := r.gitDir != r.commonDir
	switch env, configured := os.Getenv("GIT_WORK_TREE"), r.config["core.worktree"]; {
	case env != "":
		r.root, r.bare = absolute(r.start, env), false
	case linked:
	case r.config.isTrue("core.bare"):
		r.root, r.bare = r.gitDir, true
	case configured != "":
		r.root, r.bare = absolute(r.gitDir, configured), false
	}
	if !r.bare && os.Getenv("GIT_DIR") != "" && os.Getenv("GIT_WORK_TREE") == "" {
		// Hooks of a linked worktree get GIT_DIR alone; -C must not move their root.
		for dir := r.root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if followGitFile(filepath.Join(dir, ".git")) == r.gitDir {
				r.root = dir
				break
			}
		}
	}
	if root, err := realPath(r.root); err == nil {
		r.root = root
	}
}

// commonDirOf returns the folder with the objects and refs, if dir is a git directory.
func commonDirOf(dir string) (string, bool) {
	if _, err := os.Lstat(filepath.Join(dir, "HEAD")); err != nil {
		return "", false
	}
	common := absolute(dir, cmp.Or(readSmallFile(filepath.Join(dir, "commondir")), "."))
	_, noObjects := os.Stat(filepath.Join(common, "objects"))
	_, noRefs := os.Stat(filepath.Join(common, "refs"))
	return common, noObjects == nil && noRefs == nil
}

// followGitFile reads the ".git" file of a worktree or submodule; any other path stays.
func followGitFile(name string) string {
	if dir, ok := strings.CutPrefix(readSmallFile(name), "gitdir:"); ok {
		return absolute(filepath.Dir(name), strings.TrimSpace(dir))
	}
	return name
}

func (r *repo) keepsRefsInFiles() bool {
	return cmp.Or(r.config["extensions.refstorage"], "files") == "files"
}

func (r *repo) hashSize() int {
	if strings.EqualFold(r.config["extensions.objectformat"], "sha256") {
		return sha256.Size
	}
	return sha1.Size
}

// excludeFiles lists the ignore files outside the tree, weakest first.
func (r *repo) excludeFiles() []string {
	global, set := r.config["core.excludesfile"]
	if !set {
		global = xdgPath("ignore")
	}
	files := []string{absolute(r.root, expandHome(global))}
	if r.gitDir != "" {
		files = append(files, filepath.Join(r.commonDir, "info", "exclude"))
	}
	return files
}

func readSmallFile(name string) string {
	data, _ := readDisk(name, Regular, maxLinkLength) // a missing file reads as empty
	return strings.TrimSpace(string(data))
}

func absolute(base, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(base, name)
}

func realPath(name string) (string, error) {
	abs, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}
