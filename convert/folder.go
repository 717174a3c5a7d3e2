package convert

import (
	"errors"

	"dshrules/convert/dsh"
	"dshrules/convert/emit"
	"dshrules/convert/lists"
	"dshrules/convert/parallel"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/textfile"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

const (
	// A generated file is a rule of the largest size, and its header.
	maxGeneratedSize = 4 * source.MaxSize
	maxManifestSize  = 256 << 20
)

// readFolder reads .dsh, and tells the user's own rules and skills from the output of earlier runs.
func readFolder(tree *gitscan.Tree, reader *source.Reader, candidates []source.Candidate) (own source.Set, stored write.Stored) {
	type reading struct {
		own       source.Set
		generated []write.Generated
	}
	reader.Prefetch(candidates)
	readings := parallel.Map(candidates, func(c source.Candidate) reading {
		// Git may ignore the output, or the user's own rules. DSH loads them all the same.
		c.Entry.Ignored = false
		file, unread := reader.Open(c, maxGeneratedSize)
		if unread != nil {
			return reading{own: source.Set{Unread: []source.Unread{*unread}}}
		}
		if mark, marked, edited := emit.ReadMark(file.Text); marked {
			return reading{generated: []write.Generated{{Path: c.Path, Text: file.Text, Mark: mark, Edited: edited}}}
		}
		return reading{own: dsh.ParseOwn(reader, c, file)}
	})
	stored = write.Stored{Tree: tree, Manifest: readManifest(tree)}
	for _, r := range readings {
		stored.Files = append(stored.Files, r.generated...)
	}
	return source.Merge(lists.Map(readings, func(r reading) source.Set { return r.own })...), stored
}

func readManifest(tree *gitscan.Tree) *write.StoredManifest {
	entry, found := tree.Lookup(dsh.ManifestPath)
	if !found || entry.Kind != gitscan.Regular {
		return nil
	}
	file, err := textfile.Read(tree, entry, maxManifestSize)
	if errors.Is(err, gitscan.ErrTooLarge) {
		err = errors.New("the file is past the limit of 256 MiB")
	}
	if err != nil {
		return &write.StoredManifest{Err: err}
	}
	rules, err := emit.ReadManifest(file.Text)
	return &write.StoredManifest{Text: file.Text, Rules: rules, Err: err}
}

// ownRules returns the user's own rules as the plugin sends them, each under its file's name.
func ownRules(own source.Set) []rule.Rule {
	return lists.Map(own.Docs, func(d *source.Doc) rule.Rule {
		r := d.Rule(d.Name)
		r.Body = emit.WithoutScope(r.Body)
		return r
	})
}
