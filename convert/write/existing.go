// Package write compares the output that is there with the output that is
// wanted. Its Apply is the only code that changes the disk.
package write

import (
	"dshrules/convert/emit"
	"dshrules/convert/rule"
	"dshrules/gitscan"
)

// Target is the form of the output.
type Target string

// The targets. None is a repository that has migrated.
const (
	Rules    Target = "rules"
	Manifest Target = "manifest"
	None     Target = "none"
)

// Generated is a file with a mark.
type Generated struct {
	Path   string
	Text   string
	Mark   emit.Mark
	Edited bool
}

// StoredManifest is the manifest that is there.
type StoredManifest struct {
	Text  string
	Rules []rule.Rule
	Err   error // why it is not ours to replace
}

// Existing is the output of earlier runs.
type Existing struct {
	Tree     *gitscan.Tree
	Files    []Generated
	Manifest *StoredManifest
}

// Target returns the form that the repository already has, or "".
func (e Existing) Target() Target {
	switch {
	case len(e.Files) > 0:
		return Rules
	case e.Manifest != nil:
		return Manifest
	}
	return ""
}
