package migrate

import (
	"strings"

	"dshrules/convert"
	"dshrules/convert/lists"
	"dshrules/convert/paths"
	"dshrules/convert/source"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// Unmoved is a file of a skill that did not come along.
type Unmoved struct{ Path, Why string }

// copyBundles brings along the files that lie beside a skill and its twins.
func copyBundles(p *convert.Plan, skill ruleFile, book addresses) (changes []write.Change, unmoved []Unmoved) {
	folder := paths.Folder(skill.path())
	first := map[string]string{strings.ToLower(skill.path()): ""} // the bytes that each new path gets
	for _, doc := range skill.group.Docs {
		for _, file := range convert.BundleOf(doc, p.Tree) {
			to := folder + strings.TrimPrefix(file.Path, paths.Folder(doc.Entry.Path))
			bytes, why := readForCopy(p.Tree, file, doc)
			earlier, isTaken := first[strings.ToLower(to)]
			switch {
			case why != "":
				unmoved = append(unmoved, Unmoved{file.Path, why})
			case isTaken && earlier != bytes:
				unmoved = append(unmoved, Unmoved{file.Path, "the new folder has another file of that name"})
			case !isTaken:
				first[strings.ToLower(to)] = bytes
				made := create(p, to, book.relinkFile(file.Path, to, bytes))
				// Nothing says whether a copy from an earlier migration was edited, so it stays.
				if _, exists := p.Tree.Lookup(to); exists && made != nil {
					unmoved = append(unmoved, Unmoved{file.Path, "it differs from " + to})
				} else if made != nil {
					made[0].IsExecutable = p.Tree.IsExecutable(file)
					changes = append(changes, made...)
				}
			}
		}
	}
	return changes, lists.Unique(unmoved)
}

// readForCopy returns the bytes of a skill's file, or why it may not be copied.
func readForCopy(tree *gitscan.Tree, file gitscan.File, skill *source.Doc) (bytes, whyNot string) {
	target, err := tree.Resolve(file.Path)
	switch {
	case skill.Entry.IsTracked() && !file.IsTracked():
		return "", "it is not tracked"
	case err != nil:
		return "", "it is a link or a checkout whose target " + err.Error()
	case target.IsDir:
		return "", "it links to a folder"
	case source.IsEncrypted(tree, target.File):
		return "", "git keeps it encrypted"
	}
	data, err := tree.Read(target.File, maxFileSize)
	if err != nil {
		return "", "it cannot be read, or is past the limit of 64 MiB"
	}
	return string(data), ""
}
