// Package rule holds the types that every step shares, and globs.
package rule

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Mode says when a rule reaches the model.
type Mode string

// The modes.
const (
	Always    Mode = "always"
	Glob      Mode = "glob"      // when a matching file is touched
	Requested Mode = "requested" // when the model picks it by its description
	Manual    Mode = "manual"    // when the user asks for it
)

// Modes lists the modes, widest first.
var Modes = []Mode{Always, Glob, Requested, Manual}

// IsSkill reports whether DSH loads rules of this mode itself, as skills.
func (m Mode) IsSkill() bool { return m == Requested || m == Manual }

// Source is a file that a rule came from.
type Source struct {
	Path string `json:"path"`
	Tool string `json:"tool"`
}

// Rule is one text, and when it applies.
type Rule struct {
	ID          string   `json:"id"`
	Mode        Mode     `json:"mode"`
	Globs       []string `json:"globs,omitempty"`
	Exclude     []string `json:"exclude,omitempty"`
	Description string   `json:"description,omitempty"`
	Sources     []Source `json:"sources"`
	Body        string   `json:"body"`
}

// Match returns the first glob that brings the rule in for a path.
func (r Rule) Match(path string) (glob string, ok bool) {
	matches := func(glob string) bool { return MatchGlob(glob, path) }
	if i := slices.IndexFunc(r.Globs, matches); i >= 0 && !slices.ContainsFunc(r.Exclude, matches) {
		return r.Globs[i], true
	}
	return "", false
}

// Seal is a short hash of everything that gives the rule its meaning.
func (r Rule) Seal() string {
	return ShortHash(r.ID, string(r.Mode), strings.Join(r.Globs, "\n"), strings.Join(r.Exclude, "\n"), r.Description, r.Body)
}

// ShortHash returns twelve hex digits of the SHA-256 of parts.
func ShortHash(parts ...string) string {
	return Hash(parts...)[:12]
}

// Hash returns the SHA-256, in hex, of parts with a NUL between them.
func Hash(parts ...string) string {
	h := sha256.New()
	var chunk [512]byte // a conversion would copy each part to the heap
	for i, part := range parts {
		if i > 0 {
			h.Write([]byte{0})
		}
		for part != "" {
			n := copy(chunk[:], part)
			h.Write(chunk[:n])
			part = part[n:]
		}
	}
	return hex.EncodeToString(h.Sum(chunk[:0]))
}

// Piece is a run of a rule's text. Imports are pieces of their own, so that one
// which is in context anyway can be left out.
type Piece struct {
	Text    string
	From    string // the imported file; "" for the rule's own text
	StandIn string // what to say in its place
}

// Join makes one body of pieces.
func Join(pieces []Piece) string {
	if len(pieces) == 1 {
		return Trim(pieces[0].Text)
	}
	var body strings.Builder
	for _, p := range pieces {
		if text := Trim(p.Text); text != "" {
			body.WriteString(text + "\n\n")
		}
	}
	return Trim(body.String())
}

// Trim removes the blank lines around a text, and keeps its first line's indent.
func Trim(text string) string {
	blank := len(text) - len(strings.TrimLeft(text, " \t\n"))
	return strings.TrimRight(text[strings.LastIndexByte(text[:blank], '\n')+1:], " \t\n")
}

// Union returns a, then the items of b, each once.
func Union[T comparable](a, b []T) []T {
	var all []T
	seen := make(map[T]bool, len(a)+len(b))
	for _, item := range slices.Concat(a, b) {
		if !seen[item] {
			seen[item], all = true, append(all, item)
		}
	}
	return all
}

// HasAll reports whether b adds nothing to a, which has no item twice.
func HasAll[T comparable](a, b []T) bool { return len(Union(a, b)) == len(a) }

// ByFileName orders rules as a loader orders their files, so that both targets load alike.
func ByFileName(a, b Rule) int {
	shared := min(len(a.ID), len(b.ID))
	if order := strings.Compare(a.ID[:shared], b.ID[:shared]); order != 0 {
		return order
	}
	return strings.Compare(a.ID[shared:]+".md", b.ID[shared:]+".md")
}

// IsValid reports whether a rule that was read back can be written as a file.
func (r Rule) IsValid() bool {
	return r.ID != "" && Slug(r.ID) == r.ID && len(r.Sources) > 0 && slices.Contains(Modes, r.Mode) && (r.Mode == Glob) == (len(r.Globs) > 0)
}
