// Package write compares the output that is there with the output that is
// wanted. Its Apply is the only code that changes the disk.
package write

import (
	"dshrules/convert/config"
	"dshrules/convert/emit"
	"dshrules/convert/rule"
	"dshrules/gitscan"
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

// Stored is the output of earlier runs.
type Stored struct {
	Tree     *gitscan.Tree
	Files    []Generated
	Manifest *StoredManifest
}

// Target returns the form that the repository already has, or "".
func (e Stored) Target() config.Target {
	switch {
	case len(e.Files) > 0:
		return config.Rules
	case e.Manifest != nil:
		return config.Manifest
	}
	return ""
}
