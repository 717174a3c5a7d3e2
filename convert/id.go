package convert

import (
	"cmp"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dshrules/convert/rule"
	"dshrules/convert/source"
)

const maxIDLength = 64

// assignIDs names each file's rule by its tool, folder and name. Where that is
// not unique, or loses letters, a hash of the path tells them apart. The files
// of one agent mode share an id.
func assignIDs(files []*source.File) map[*source.File]string {
	identity := func(f *source.File) string {
		if f.AgentMode != "" {
			return path.Join(f.Tool.Name, f.Base, f.AgentMode)
		}
		return path.Join(f.Tool.Name, f.Base, f.Place.Path, f.Path)
	}
	ids := make(map[*source.File]string, len(files))
	owners, shared := make(map[string]string, len(files)), map[string]bool{}
	for _, f := range files {
		if f.Skip != "" && !f.Dangles {
			continue
		}
		id, who := rule.Slug(f.Tool.Name+" "+f.Base+" "+f.Name), identity(f)
		owners[id] = cmp.Or(owners[id], who)
		ids[f], shared[id] = id, shared[id] || owners[id] != who || losesLetters(f.Base+f.Name) || len(id) > maxIDLength
	}
	for f, id := range ids {
		if shared[id] {
			ids[f] = withHash(id, identity(f))
		}
	}
	return ids
}

func withHash(id, identity string) string {
	const digits = 8
	return strings.TrimRight(id[:min(len(id), maxIDLength-digits-1)], "-") + "-" + rule.ShortHash(norm.NFC.String(identity))[:digits]
}

func losesLetters(name string) bool {
	return strings.ContainsFunc(norm.NFD.String(name), func(c rune) bool { return c > unicode.MaxASCII && unicode.IsLetter(c) })
}
