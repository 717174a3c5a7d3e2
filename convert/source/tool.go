// Package source finds and reads the files that instruct other coding agents.
//
// Locate gives a Candidate for each path that looks like one. Read turns a
// Candidate into a Doc, or says why it is left Unread. What each tool does is
// data, in the package tools.
package source

import (
	"strings"
	"unicode/utf16"

	"dshrules/convert/finding"
	"dshrules/convert/glob"
	"dshrules/convert/header"
	"dshrules/convert/rule"
)

// Tool declares where one tool keeps its rules, and what their headers mean.
type Tool struct {
	Name    string // in flags, ids and output
	Title   string // for people
	Page    string // the vendor's own account of the format
	Checked string // when the declaration was last compared with that page

	Places   []Place // in a project
	Home     []Place // below the home folder
	Settings []Settings
	// ImportsOf names files that DSH loads itself, but without the imports
	// that this tool expands in them. Each of those imports is a rule.
	ImportsOf []string

	// Mode reads a rule's header. It is nil for a tool whose rules have none.
	Mode ModeFunc
	// ModeDoc says in words what Mode does, for the manual.
	ModeDoc        string
	GlobKeys       []string
	DescriptionKey string // where it is not "description"
	Globs          Dialect

	Limit, DescriptionLimit Limit
	// WrongSuffix is how much it matters that a file has a suffix which the tool
	// does not read. It is a warning, unless other tools share the folder.
	WrongSuffix finding.Severity
	// Audit reports where the tool reads a file otherwise than its author meant.
	Audit func(*Audit)
}

// ModeFunc returns the mode that a header gives its rule, or ByFields or AlwaysByDefault.
type ModeFunc func(header.Header) rule.Mode

// What a ModeFunc may return beside a mode.
const (
	// ByFields is glob with globs, else requested with a description, else manual.
	ByFields rule.Mode = "by fields"
	// AlwaysByDefault is always, though nothing in the header says so.
	AlwaysByDefault rule.Mode = "always by default"
)

// Dialect says how a tool reads patterns.
type Dialect struct {
	Anchoring  glob.Anchoring
	Everywhere []string // patterns that make a rule always apply
	WholeItems bool     // an item of a list is one pattern, whatever commas or spaces it has
}

// Place is a file that holds a rule, or a folder of them where Path ends in a slash.
// A "*" in Path stands for the name of one of the tool's agent modes.
type Place struct {
	Path     string
	Suffixes []string // of the files in a folder; none means any
	Except   []string // subfolders that hold other things than rules
	Needs    string   // a folder at the root without which the place is not this tool's
	RootOnly bool

	// NoHeader means that the tool sends the file as it is, so it cannot state a scope.
	NoHeader bool
	// Syntax is how the text names other files, beside Markdown links.
	Syntax *Syntax
	// HasOtherUse marks a file that is more than a rule, such as a README that a setting names.
	HasOtherUse bool

	// The rest are for DSH's own files, which reach the model as they are.
	LinksStay      bool // links start at the root already
	ImportsStay    bool // imports are listed, and not inlined
	AnyFileIsARule bool // a README too
	NeverPersonal  bool // it loads whether or not git ignores it
}

// IsFolder reports whether the place is a folder of files.
func (p *Place) IsFolder() bool { return strings.HasSuffix(p.Path, "/") }

// Settings is a tool's file that may name more places.
type Settings struct {
	Path string // below the folder that it is for
	Read func(text string) ([]Place, error)
}

// Limit is how much of one text a tool reads.
type Limit struct {
	Size         int
	InCharacters bool // UTF-16 units, where the tool does not count bytes
}

// Measure returns a text's size in the limit's unit.
func (l Limit) Measure(text string) (size int, unit string) {
	if !l.InCharacters {
		return len(text), "bytes"
	}
	for _, c := range text {
		size += utf16.RuneLen(c)
	}
	return size, "characters"
}
