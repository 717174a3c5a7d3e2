package source

import (
	"path"
	"slices"
	"strings"

	"dshrules/convert/rule"
	"dshrules/gitscan"
)

// File is one rule file, as far as it could be read.
type File struct {
	Path      string
	Tool      *Tool
	Place     *Place
	Base      string // the folder that it covers; "" for the root
	Name      string // what tells it from the tool's other rules there
	AgentMode string // the tool's mode that it is for, such as Roo's "architect"

	Real  string   // where its text is, past any symlinks
	Links []string // those symlinks

	Skip    string        // why it is no rule
	Failure *rule.Finding // why it could not be read
	Dangles bool          // it is skipped, but its text may come back

	Text   string // the whole file, with LF line ends
	Header Header
	Scope
	Pieces  []rule.Piece
	Imports []Import
	Broken  []rule.Finding // links, imports and symlinks that lead nowhere

	Delivery Delivery // of a native file
	Repeats  *File    // the native file that is sent in its place

	entry       gitscan.File
	stray       bool
	wrongSuffix bool
	mention     Line // the first "@word" that is prose
}

// Import is a file that another inlines.
type Import struct {
	Path  string
	Links []string
	Text  string
}

// IsRule reports whether the file gave a rule.
func (f *File) IsRule() bool { return f.Skip == "" && f.Failure == nil }

// IsBorrowed reports whether the file has a life of its own beside being a rule.
func (f *File) IsBorrowed() bool { return f.Place.borrows }

// Source names the file in a rule.
func (f *File) Source() rule.Source { return rule.Source{Path: f.Path, Tool: f.Tool.Name} }

// IsShared reports whether a native file speaks for the whole team. One in a
// hidden folder is a template, or another tool's.
func (f *File) IsShared() bool {
	return !strings.HasSuffix(f.Path, ".local.md") && !strings.Contains("/"+f.Base, "/.")
}

// Suffixes of what lies in rule folders without being a rule.
var (
	litter = strings.Fields(`.ds_store thumbs.db desktop.ini .gitkeep .keep .gitignore .gitattributes ~ .bak .cache .crdownload
		.db .dmp .dump .eslintcache .lock .log .old .orig .rej .part .partial .pyc .pyo .stackdump .swo .swp .temp .tmp`)
	scripts  = strings.Fields(".sh .bash .zsh .ps1 .bat .cmd .py .js .mjs .cjs .ts .rb .pl")
	binaries = strings.Fields(".png .jpg .jpeg .gif .webp .svg .ico .pdf .zip .gz .docx .xlsx .exe")
	prose    = strings.Fields(".md .mdc .mdx .markdown .txt")
)

func hasSuffix(name string, suffixes []string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// skipByName judges a file by its path below its place.
func (f *File) skipByName(rest string) {
	name := path.Base(f.Path)
	folder, _, nested := strings.Cut(rest, "/")
	switch {
	case hasSuffix(name, litter) || strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "#"):
		f.Skip = "left by an editor or another program"
	case nested && slices.Contains(f.Place.Except, folder):
		f.Skip = f.Tool.Title + " keeps " + folder + " here, not rules"
	case rest == "" || hasSuffix(name, f.Place.Suffixes):
	case hasSuffix(name, scripts):
		f.Skip = "a script"
	case hasSuffix(name, binaries):
		f.Skip = "not a text file"
	case f.Place.Suffixes != nil:
		f.Skip = f.Tool.Title + " reads only " + f.Place.Suffixes[0] + " files here"
		f.wrongSuffix = hasSuffix(name, prose) && !isReadme(name)
	}
	f.stray = f.Skip != ""
}

func isReadme(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return strings.EqualFold(stem, "readme")
}

// folderOf is path.Dir with "" for the root.
func folderOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// IsSource reports whether the file shows that its tool is still in use: it is
// in the project, and is not litter, a README or the like.
func (f *File) IsSource() bool { return !f.entry.Ignored && !f.stray }
