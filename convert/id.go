package convert

import (
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dshrules/convert/lists"
	"dshrules/convert/rule"
	"dshrules/convert/source"
)

const maxIDLength = 64

// assignIDs names each file's rule by its tool, folder and name. Where that is
// not unique, or loses letters, a hash of the path tells them apart.
func assignIDs(sources source.Set) map[source.Key]string {
	named := lists.Map(sources.Docs, func(d *source.Doc) source.Candidate { return d.Candidate })
	// A file that is unreadable for now keeps its claim, so that no other rule's id changes meanwhile.
	for _, u := range sources.Unread {
		if u.Outcome.MayReturn() {
			named = append(named, u.Candidate)
		}
	}
	ids := make(map[source.Key]string, len(named))
	for _, namesakes := range lists.GroupBy(named, plainID) {
		id := plainID(namesakes[0])
		isUnique := len(namesakes) == 1 || len(lists.Unique(lists.Map(namesakes, identity))) == 1
		for _, c := range namesakes {
			ids[c.Key()] = id
			if !isUnique || losesLetters(c.Base+c.Name) || len(id) > maxIDLength {
				ids[c.Key()] = withHash(id, identity(c))
			}
		}
	}
	return ids
}

func plainID(c source.Candidate) string { return rule.Slug(c.Tool.Name + " " + c.Base + " " + c.Name) }

// identity is the same for the files that make one rule, as those of an agent mode do.
func identity(c source.Candidate) string {
	if c.AgentMode != "" {
		return path.Join(c.Tool.Name, c.Base, c.AgentMode)
	}
	return path.Join(c.Tool.Name, c.Base, c.Place.Path, c.Path)
}

func withHash(id, identity string) string {
	const digits = 8
	return strings.TrimRight(id[:min(len(id), maxIDLength-digits-1)], "-") + "-" + rule.ShortHash(norm.NFC.String(identity))[:digits]
}

func losesLetters(name string) bool {
	return strings.ContainsFunc(norm.NFD.String(name), func(c rune) bool { return c > unicode.MaxASCII && unicode.IsLetter(c) })
}
