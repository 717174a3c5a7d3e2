package source

import (
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"dshrules/convert/rule"
	"dshrules/convert/work"
	"dshrules/gitscan"
)

// Options say which files to read, and what to change about them.
type Options struct {
	Global    bool // the snapshot is of a home folder
	Ignored   bool // read personal rule files too
	Overrides map[string]Override
	// Skip returns why a file is left out unread, or "".
	Skip func(*File) string
}

// Set is every file that says something to an agent, each list in path order.
type Set struct {
	Files   []*File // other tools' rules
	Natives []*File // AGENTS.md and CLAUDE.md
	Own     []*File // in .dsh/rules and .dsh/skills, unread: some may be generated
}

// Reader reads rule files from one snapshot.
type Reader struct {
	Options
	snap    *gitscan.Tree
	locator *locator
	damage  atomic.Pointer[gitscan.StoreError]
}

// NewReader returns a Reader for snap.
func NewReader(snap *gitscan.Tree, o Options) *Reader {
	has := func(dir string) bool { return len(gitscan.WithPrefix(snap.Files, dir+"/")) > 0 }
	return &Reader{Options: o, snap: snap, locator: newLocator(o.Global, has)}
}

// Read finds the files and reads them. A file that cannot be read fails alone;
// the error is for a repository that cannot be.
func (r *Reader) Read() (Set, error) {
	var set Set
	for _, entries := range [][]gitscan.File{r.snap.Files, r.snap.Others} {
		for _, e := range entries {
			if strings.HasSuffix(e.Path, geminiSettings) && (!e.Ignored || r.Ignored) {
				set.Files = append(set.Files, r.readGeminiSettings(e)...)
			}
		}
	}
	for _, entries := range [][]gitscan.File{r.snap.Files, r.snap.Others} {
		for _, e := range entries {
			r.find(&set, e.Path, e, nil)
		}
	}
	var wanted []gitscan.File
	for _, f := range slices.Concat(set.Natives, set.Files, set.Own) {
		if f.Skip == "" && f.entry.OffDisk() {
			wanted = append(wanted, f.entry)
		}
	}
	r.snap.Prefetch(wanted)
	work.Each(slices.Concat(set.Natives, set.Files), r.Load)
	deliver(set.Natives)
	imported := r.claudeImports(set.Natives)
	work.Each(imported, r.Load)
	set.Files = append(set.Files, imported...)
	for _, files := range [][]*File{set.Files, set.Natives, set.Own} {
		slices.SortStableFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	}
	if damage := r.damage.Load(); damage != nil {
		return set, damage
	}
	return set, nil
}

// find adds what stands at name: e itself, or e seen through a linked folder.
func (r *Reader) find(set *Set, name string, e gitscan.File, entered map[string]bool) {
	if e.Kind == gitscan.Symlink && MayHoldRules(name) && !rule.Within(name, rule.DSHDir) {
		if target, err := r.snap.Resolve(e.Path); target.IsDir && (err == nil || r.Ignored) {
			r.findThroughLink(set, name, target.Path, entered)
			return
		}
	}
	f := r.locator.locate(name)
	if f == nil && e.Kind != gitscan.Regular && e.Kind != gitscan.Special {
		f = r.locateFolder(name, e)
	}
	switch {
	case f != nil:
		if f.entry = e; r.Skip != nil && f.Skip == "" {
			f.Skip = r.Skip(f)
		}
		set.Files = append(set.Files, f)
	case e.Kind > gitscan.Symlink:
	case strings.HasPrefix(name, rule.DSHDir+"/") && e.Kind == gitscan.Regular && r.findOwn(set, e):
	case strings.HasSuffix(name, ".md") && r.isNative(name) && (!e.Ignored || r.Ignored):
		f = &File{Path: name, Tool: dsh, Place: nativePlace, Base: folderOf(name), entry: e}
		if r.Global {
			f.Base = ""
		}
		set.Natives = append(set.Natives, f)
	}
}

func (r *Reader) isNative(name string) bool {
	if r.Global {
		return name == rule.HomeNative
	}
	return slices.Contains(nativeNames, path.Base(name))
}

func (r *Reader) findOwn(set *Set, e gitscan.File) bool {
	place, name := ownPlace(e.Path)
	if place != nil {
		f := &File{Path: e.Path, Tool: dsh, Place: place, entry: e}
		f.Name = ruleName(name, f)
		f.skipByName(name)
		set.Own = append(set.Own, f)
	}
	return place != nil
}

// findThroughLink enters each linked folder once, which ends loops.
func (r *Reader) findThroughLink(set *Set, name, dir string, entered map[string]bool) {
	if entered[dir] || rule.Within(name, dir) {
		return
	}
	if entered == nil {
		entered = map[string]bool{}
	}
	entered[dir] = true
	for _, e := range r.snap.Under(dir) {
		r.find(set, name+e.Path[len(dir):], e, entered)
	}
}

// locateFolder accounts for a rule folder that cannot be entered: a dangling
// link, a submodule, or one that cannot be listed.
func (r *Reader) locateFolder(name string, e gitscan.File) *File {
	if e.Kind == gitscan.Folder || !MayHoldRules(name) {
		return nil
	}
	for _, c := range r.locator.claims {
		_, below, _ := strings.Cut(c.place.Path, "/")
		for _, probe := range []string{name + "/rule", name + "/" + below + "rule"} {
			// Only an unlisted tool folder hides rules for certain; a linked one may hold none.
			if f := r.locator.locate(probe); f != nil && (probe == name+"/rule" || e.Kind == gitscan.Unreadable) {
				f.Path, f.Skip = name, ""
				return f
			}
		}
	}
	return nil
}
