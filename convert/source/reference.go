package source

import (
	"errors"
	"net/url"
	"path"
	"strings"

	"dshrules/convert/paths"
	"dshrules/convert/textfile"
	"dshrules/gitscan"
)

// ReferenceKind says what a tool does with a reference.
type ReferenceKind int

// The kinds of reference.
const (
	Link    ReferenceKind = iota // the destination of a Markdown link
	Mention                      // a tool's own way to name a file
	Import                       // the tool puts the file's text here
	AtWord                       // "@name": an import if the file exists, and else prose
)

// Reference is a place in a text that names a file of the project.
type Reference struct {
	Kind   ReferenceKind
	In     string        // the file whose text has it
	Span   textfile.Span // in that text
	Line   int
	Typed  string
	Target string // the file that it leads to; "" where it leads to none
	Err    error  // why it is broken; nil for one that only may be a path, such as "@types/node"
}

// finder looks for the files that one rule names.
type finder struct {
	*Reader
	candidate Candidate
	file      File
}

// lookup is a path as typed, and where to look for it.
type lookup struct {
	name string
	in   string // the file that has it
	// fromBase tries the rule's folder first.
	fromBase bool
	// anywhere tries the rule's folder and the root after the file's own folder, since people write links from each.
	anywhere bool
}

// find resolves a path.
func (f finder) find(l lookup) (gitscan.Target, error) {
	name, starts, err := f.startsFor(l)
	if err != nil {
		return gitscan.Target{}, err
	}
	var firstErr error
	for _, start := range starts {
		target, err := f.resolveFor(f.candidate, path.Join(start, name))
		if l.anywhere && (err == nil || errors.Is(err, gitscan.ErrProject)) {
			// A link keeps the name that its author chose, not that of a symlink's target.
			target.Path = path.Join(start, name)
			return target, err
		}
		if err == nil {
			return target, nil
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return gitscan.Target{}, firstErr
}

// startsFor lists the folders that a path may start at, likeliest first.
func (f finder) startsFor(l lookup) (name string, starts []string, err error) {
	if inTree, ok := f.tree.FromAbsolute(l.name); ok {
		return inTree, []string{""}, nil
	}
	starts = []string{paths.Folder(l.in), f.candidate.Base, ""}
	if l.in == f.file.Path {
		starts = append(starts, paths.Folder(f.candidate.Path))
	}
	switch {
	case strings.HasPrefix(l.name, "~/") || strings.HasPrefix(l.name, "/") && !l.anywhere:
		return "", nil, gitscan.ErrOutside
	case strings.HasPrefix(l.name, "/"):
		return l.name[1:], []string{""}, nil
	case l.fromBase:
		return l.name, append([]string{f.candidate.Base}, starts...), nil
	case !l.anywhere && f.file.Path == f.candidate.Path:
		return l.name, starts[:1], nil
	}
	return l.name, starts, nil
}

// followLink finds a link's target, and returns the destination as the agent needs it: from the root.
// One with no target stays as it was typed.
func (f finder) followLink(ref Reference) (Reference, string) {
	link, isPath := parseDestination(ref.Typed)
	if !isPath {
		return ref, ref.Typed
	}
	keepsLinks := f.candidate.Place.LinksStay
	target, err := f.find(lookup{name: link.name, in: ref.In, fromBase: link.isCursors || keepsLinks, anywhere: true})
	switch {
	case err == nil || errors.Is(err, gitscan.ErrProject):
		ref.Target = target.Path
	case link.mayBePlaceholder():
		return ref, ref.Typed
	case !link.isInDependency():
		ref.Err = err
	}
	fromRoot := f.tree.Spell(target.Path)
	if target.Path == "" || keepsLinks || fromRoot == path.Clean(link.name) && !link.isCursors {
		return ref, ref.Typed
	}
	return ref, link.pointingAt(fromRoot)
}

// destination is the part of a link that says where it leads.
type destination struct {
	name      string // the path, decoded
	fragment  string // with its "#" or "?"
	isCursors bool   // it had Cursor's "mdc:" in front
	isEncoded bool
}

// parseDestination reports false for what is no file's path: a URL, an anchor or a template.
func parseDestination(typed string) (d destination, isPath bool) {
	name, isCursors := strings.CutPrefix(typed, "mdc:")
	end := strings.IndexAny(name+"#", "#?")
	d = destination{name: name[:end], fragment: name[end:], isCursors: isCursors}
	if d.name == "" || strings.HasPrefix(d.name, "//") || strings.HasPrefix(d.name, "www.") || strings.ContainsAny(d.name, ":<>{}$*\\") {
		return d, false
	}
	if decoded, err := url.PathUnescape(d.name); err == nil && decoded != d.name {
		d.name, d.isEncoded = decoded, true
	}
	return d, true
}

// mayBePlaceholder knows "(url)" and "(path/to/x)", and that "/docs" may be a page of a site.
func (d destination) mayBePlaceholder() bool {
	return !strings.ContainsAny(d.name, "./") || strings.Contains(d.name, "path/to/") || strings.Contains(d.name, "...") || d.name[0] == '/'
}

// isInDependency knows the files that are there once dependencies are installed.
func (d destination) isInDependency() bool {
	return strings.Contains("/"+d.name, "/node_modules/") || strings.Contains("/"+d.name, "/vendor/")
}

// pointingAt writes the destination again, for another path.
func (d destination) pointingAt(name string) string {
	if strings.HasSuffix(d.name, "/") {
		name += "/"
	}
	if d.isEncoded || strings.Contains(name, " ") && !strings.Contains(d.name+d.fragment, " ") {
		name = (&url.URL{Path: name}).EscapedPath()
	}
	return name + d.fragment
}

// followName finds the target of a reference in a tool's own syntax. ok is false where there is none.
func (f finder) followName(ref Reference, name string) (_ Reference, target gitscan.Target, ok bool) {
	target, err := f.find(lookup{name: name, in: ref.In, fromBase: f.candidate.Place.Syntax.fromBase, anywhere: ref.Kind == Mention})
	isProse := ref.Kind == AtWord && (target.IsDir || err != nil && !looksLikeImport(name))
	switch {
	case isProse || errors.Is(err, gitscan.ErrProject) && !strings.HasPrefix(ref.Typed, "@"):
		return ref, target, false
	case err != nil:
		ref.Err = err
		return ref, target, false
	}
	ref.Target = target.Path
	return ref, target, true
}

func looksLikeImport(name string) bool {
	return strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") || strings.HasPrefix(name, "~/") || HasProseSuffix(name)
}
