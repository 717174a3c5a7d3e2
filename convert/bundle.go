package convert

import (
	"strings"

	"dshrules/convert/lists"
	"dshrules/convert/paths"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/gitscan"
)

// BundleOf returns the files that lie beside a skill, and are no one's personal ones.
func BundleOf(doc *source.Doc, tree *gitscan.Tree) []gitscan.File {
	if doc.Folder() == "" {
		return nil
	}
	return lists.Filter(tree.Under(paths.Folder(doc.Entry.Path)), func(f gitscan.File) bool {
		return f.Path != doc.Entry.Path && (!f.Ignored || doc.Entry.Ignored)
	})
}

// MaxBundleFileSize is the largest file of a skill that is read.
const MaxBundleFileSize = 64 << 20

// HashOfBundle changes when any file beside a skill does, its line ends aside. It is "" where there is none.
func HashOfBundle(skill *source.Doc, tree *gitscan.Tree) string {
	var parts []string
	for _, file := range BundleOf(skill, tree) {
		bytes, _ := tree.Read(file, MaxBundleFileSize) // one that cannot be read counts by its name
		parts = append(parts, strings.TrimPrefix(file.Path, paths.Folder(skill.Entry.Path)), rule.Hash(strings.ReplaceAll(string(bytes), "\r\n", "\n")))
	}
	if parts == nil {
		return ""
	}
	return rule.ShortHash(parts...)
}
