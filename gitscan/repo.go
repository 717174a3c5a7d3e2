package gitscan

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// repo is where a repository keeps its parts, and its settings.
type repo struct {
	root      string // of the working tree; of a bare repository, its git directory
	prefix    string // the folder it was opened from, relative to root
	gitDir    string // "" outside git
	commonDir string // holds the objects and refs; differs from gitDir in a linked worktree
	start     string // the folder it was opened from
	foundIn   string // the folder where the search for it ended; "" under GIT_DIR
	bare      bool
	nested    bool // a submodule or nested checkout
	config    config
}

// locationVariables tell git where the parts of a repository are. A hook gets some
// of them, and they are not meant for a submodule.
var locationVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
}

// locationVariable returns the value of one of locationVariables for this repository.
func (r *repo) locationVariable(name string) string {
	if r.nested {
		return ""
	}
	return os.Getenv(name)
}

// environment is that of a git process for this repository.
func (r *repo) environment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return r.nested && slices.Contains(locationVariables, name)
	})
}

func (r *repo) indexFile() string {
	return absolute(r.root, cmp.Or(r.locationVariable("GIT_INDEX_FILE"), filepath.Join(r.gitDir, "index")))
}

// keepsRefsInFiles is false for reftable, which go-git cannot read.
func (r *repo) keepsRefsInFiles() bool {
	return cmp.Or(r.config["extensions.refstorage"], "files") == "files"
}

// isPartialClone reports whether a remote has promised the objects that are missing.
func (r *repo) isPartialClone() bool {
	entries, _ := os.ReadDir(filepath.Join(r.commonDir, "objects", "pack"))
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".promisor" })
}

func (r *repo) hashSize() int {
	if strings.EqualFold(r.config["extensions.objectformat"], "sha256") {
		return sha256.Size
	}
	return sha1.Size
}

// rootIgnoreScope holds the ignore files outside the tree.
func (r *repo) rootIgnoreScope() *ignoreScope {
	outsideFiles := []string{r.userFile("core.excludesfile", "ignore"), r.infoFile("exclude")}
	return newRootScope(outsideFiles, r.config.isTrue("core.ignorecase"))
}

func (r *repo) attributeRules(readFromTree func(path string) string) *attributeRules {
	return &attributeRules{
		read:       readFromTree,
		globalFile: r.userFile("core.attributesfile", "attributes"),
		infoFile:   r.infoFile("attributes"),
		foldCase:   r.config.isTrue("core.ignorecase"),
	}
}

// userFile returns the file that a setting names, or else one in ~/.config/git.
func (r *repo) userFile(key, defaultName string) string {
	name, isSet := r.config[key]
	if !isSet {
		name = xdgPath(defaultName)
	}
	return absolute(r.root, expandHome(name))
}

// infoFile returns a file in .git/info, or "" outside git.
func (r *repo) infoFile(name string) string {
	if r.gitDir == "" {
		return ""
	}
	return filepath.Join(r.commonDir, "info", name)
}
