package source

import (
	"errors"

	"dshrules/convert/lists"
	"dshrules/convert/outcome"
	"dshrules/convert/parallel"
	"dshrules/convert/textfile"
	"dshrules/gitscan"
)

// MaxSize is the most bytes that one rule may have, with its imports.
const MaxSize = 1 << 20

var errTooLarge = &textfile.Problem{Line: 1, Cause: "the rule, with its imports, is past the limit of 1 MiB", Remedy: "split it"}

// Options say which files to read, and what to change about them.
type Options struct {
	// Personal reads the rule files that git ignores or encrypts, too.
	Personal bool
	// SetAside says why a candidate is not to be read, if it is not. It may be nil.
	SetAside func(Candidate) (why outcome.Outcome, isSetAside bool)
	// Override returns what replaces the scope in a file's header. It may be nil.
	Override func(path string) Override
}

// Reader reads rule files from one tree. It is safe for concurrent use.
type Reader struct {
	tree    *gitscan.Tree
	layout  Layout
	options Options
	claims  *claims
	// BadSettings has the tools' settings files that could not be read.
	BadSettings []Unread
}

// NewReader returns a Reader that knows the layout's places, and those that the tools' settings name.
func NewReader(tree *gitscan.Tree, layout Layout, o Options) *Reader {
	r := &Reader{tree: tree, layout: layout, options: o, claims: newClaims(tree, layout)}
	r.BadSettings = r.claimNamedPlaces()
	return r
}

// Read opens and parses candidates. One that cannot be read fails alone.
func (r *Reader) Read(candidates []Candidate) Set { return r.ReadWith(candidates, r.Parse) }

// ReadWith is Read for a format that has a parser of its own.
func (r *Reader) ReadWith(candidates []Candidate, parse func(Candidate, File) Set) Set {
	r.Prefetch(candidates)
	return Merge(parallel.Map(candidates, func(c Candidate) Set {
		file, unread := r.Open(c, MaxSize)
		if unread != nil {
			return Set{Unread: []Unread{*unread}}
		}
		return parse(c, file)
	})...)
}

// Prefetch spares a partial clone one request for each candidate.
func (r *Reader) Prefetch(candidates []Candidate) {
	wanted := lists.Filter(candidates, func(c Candidate) bool {
		if !c.Entry.OffDisk() {
			return false
		}
		_, isLeft := r.whyUnopened(c)
		return !isLeft
	})
	r.tree.Prefetch(lists.Map(wanted, func(c Candidate) gitscan.File { return c.Entry }))
}

// Open follows a candidate's symlinks and reads its text, or says why it does not.
func (r *Reader) Open(c Candidate, limit int64) (File, *Unread) {
	var file File
	leave := func(why outcome.Outcome) (File, *Unread) { return file, &Unread{c, why, file} }
	if why, ok := r.whyUnopened(c); ok {
		return leave(why)
	}
	entry := c.Entry
	if entry.Kind == gitscan.Symlink || entry.Path != c.Path {
		target, err := r.resolveFor(c, c.Path)
		entry, file.Links = target.File, target.Links
		if err != nil {
			return leave(outcome.Because(outcome.Dangling, err.Error()))
		}
		if target.IsDir {
			return leave(outcome.Outcome{Reason: outcome.LinkedFolder})
		}
	}
	if entry.Path != c.Path && !r.mayPullIn(c, entry) {
		return leave(r.whyPersonal(entry))
	}
	var err error
	file.File, err = r.readText(entry, limit)
	switch {
	case errors.Is(err, textfile.ErrBinary) && r.isEncrypted(entry):
		return leave(outcome.Outcome{Reason: outcome.Locked})
	case errors.Is(err, textfile.ErrBinary) && c.Place.IsFolder() && !HasProseSuffix(c.Path):
		return leave(outcome.Outcome{Reason: outcome.Binary})
	case err != nil:
		return leave(outcome.Failure(err))
	}
	return file, nil
}

// whyUnopened says why a candidate is left as it is, if that follows from its path and its kind.
func (r *Reader) whyUnopened(c Candidate) (why outcome.Outcome, isLeft bool) {
	if why, ok := c.strayByName(); ok {
		return why, true
	}
	if r.options.SetAside != nil {
		if why, ok := r.options.SetAside(c); ok {
			return why, true
		}
	}
	switch {
	case r.isPersonal(c.Entry) && !r.mayReadPersonal(c):
		why = r.whyPersonal(c.Entry)
	case c.Entry.Kind == gitscan.Unreadable:
		why = outcome.Failure(&textfile.Problem{Line: 1, Cause: "the folder cannot be listed", Remedy: "check its permissions"})
	case c.Entry.Kind == gitscan.Submodule:
		why.Reason = outcome.NotCheckedOut
	case c.Entry.Kind == gitscan.Project:
		why.Reason = outcome.OtherProject
	case c.Entry.Kind == gitscan.Special:
		why.Reason = outcome.Special
	}
	return why, why.Reason != ""
}

func (r *Reader) readText(entry gitscan.File, limit int64) (textfile.File, error) {
	file, err := textfile.Read(r.tree, entry, limit)
	if errors.Is(err, gitscan.ErrTooLarge) {
		return file, errTooLarge
	}
	return file, err
}
