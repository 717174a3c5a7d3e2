package source

import (
	"errors"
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
	snap    *gitscan.Snapshot
	locator *locator
	damage  atomic.Pointer[gitscan.StoreError]
}

// NewReader returns a Reader for snap.
func NewReader(snap *gitscan.Snapshot, o Options) *Reader {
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
	if e.Kind == gitscan.Symlink && MayHoldRules(name) && !Within(name, DSHDir) {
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
	case strings.HasPrefix(name, DSHDir+"/") && e.Kind == gitscan.Regular && r.findOwn(set, e):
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
		return name == HomeNative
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
	if entered[dir] || Within(name, dir) {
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

// readGeminiSettings teaches the locator the names in the settings. It returns
// the settings file itself only if that failed.
func (r *Reader) readGeminiSettings(e gitscan.File) []*File {
	base := strings.TrimSuffix(e.Path, geminiSettings)
	f := &File{Path: e.Path, Tool: gemini, Place: &Place{borrows: true}, Name: "settings", entry: e}
	if base != "" && !strings.HasSuffix(base, "/") || r.Skip != nil && r.Skip(f) != "" {
		return nil
	}
	err := r.readText(f)
	if err == nil && f.Skip == "" && strings.Contains(strings.ToLower(f.Text), "filename") {
		var places []Place
		places, err = geminiPlaces(f.Text)
		for i := range places {
			if r.Global {
				places[i].Path, places[i].RootOnly = ".gemini/"+places[i].Path, true
			}
		}
		r.locator.add(gemini, places, strings.TrimSuffix(base, "/"))
	}
	if err == nil {
		return nil
	}
	f.Text = "" // settings may hold keys
	f.fail(err)
	return []*File{f}
}

// claudeImports makes a source of each file that a CLAUDE.md imports, directly
// or through an AGENTS.md. DSH loads those two, but expands nothing in them.
func (r *Reader) claudeImports(natives []*File) (files []*File) {
	byReal := map[string]*File{}
	for _, n := range natives {
		byReal[n.Real] = n
	}
	seen := map[[2]string]bool{}
	var follow func(importer *File, base string)
	follow = func(importer *File, base string) {
		for _, im := range importer.Imports {
			key := [2]string{im.Path, base}
			if seen[key] || seen[[2]string{im.Path, ""}] {
				continue
			}
			seen[key] = true
			if native := byReal[im.Path]; native != nil && Within(base, native.Base) {
				follow(native, base)
				continue
			}
			f := &File{Path: im.Path, Tool: claude, Place: claudeImport, Base: base}
			f.entry, _ = r.snap.Lookup(im.Path)
			if f.Name = ruleName(path.Base(im.Path), f); r.Skip != nil {
				f.Skip = r.Skip(f)
			}
			files = append(files, f)
		}
	}
	natives = slices.Clone(natives)
	slices.SortStableFunc(natives, func(a, b *File) int { return len(a.Base) - len(b.Base) })
	for _, n := range natives {
		if strings.HasPrefix(path.Base(n.Path), "CLAUDE") {
			follow(n, n.Base)
		}
	}
	return files
}

func (f *File) fail(err error) {
	f.Failure = &rule.Finding{Path: f.Path, Line: 1, Message: err.Error()}
	if p, ok := errors.AsType[*problem](err); ok {
		f.Failure.Line = p.line
	}
}
