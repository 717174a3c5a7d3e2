package markdown

import (
	"hash/maphash"
	"slices"
	"strings"

	"dshrules/convert/words"

	"golang.org/x/text/unicode/norm"
)

// Sketch is a quick, rough stand-in for a section's text: a hash of its letters.
//
// Most texts have no twin, and parsing them all would be most of a run. Two
// sections that say the same have the same sketch, so only texts whose sketches
// meet need parsing. Equal sketches prove nothing; a sketch that is wrong can
// only keep text that might have been dropped.
type Sketch struct {
	Letters uint64
	Size    int // of the text, in bytes
}

var sketchSeed = maphash.MakeSeed()

// Sketches returns the sketch of each section that has a letter under its heading.
func Sketches(text string) []Sketch { return sketchesOfText(text) }

var sketchesOfText = remembered(sketchesOf)

func sketchesOf(text string) []Sketch {
	var sketches []Sketch
	var open fence
	letters := make([]byte, 0, min(len(text), 2048))
	size, lastLineAt := 0, 0 // lastLineAt is where the previous line's letters start
	finish := func() {
		if len(letters) > 0 {
			sketches = append(sketches, Sketch{maphash.Bytes(sketchSeed, letters), size})
		}
		letters, size, lastLineAt = letters[:0], 0, 0
	}
	for line := range strings.Lines(WithoutComments(text)) {
		inProse := open == ""
		open = open.after(line)
		switch {
		case inProse && isHeadingLine(line):
			finish()
		case inProse && lastLineAt < len(letters) && isUnderline(line):
			letters = letters[:lastLineAt]
			finish()
		default:
			lastLineAt, size = len(letters), size+len(line)
			letters = appendLetters(letters, line)
		}
	}
	finish()
	return sketches
}

func isHeadingLine(line string) bool {
	rest := strings.TrimLeft(line, "#")
	return len(rest) < len(line) && len(line)-len(rest) <= 6 && (rest == "" || rest[0] <= ' ')
}

func isUnderline(line string) bool {
	return (line[0] == '=' || line[0] == '-') && strings.TrimRight(strings.TrimLeft(line, line[:1]), " \t\n") == ""
}

// What a byte of a line can be.
const (
	letter     = 1 << iota // an ASCII letter, or a byte of any character outside ASCII
	mayCompose             // it may start an accent, a no-break space or another character that has two spellings
	startsKana             // with endsVoicing, the line may have a Japanese voicing mark apart from its letter
	endsVoicing
)

var classOf = func() (table [256]byte) {
	for b := range table {
		if b >= 0x80 || words.IsASCIILetter(byte(b)) {
			table[b] = letter
		}
	}
	for _, b := range []byte{0xc2, 0xcc, 0xcd, 0xd6, 0xd9, 0xe0, 0xe1} {
		table[b] |= mayCompose
	}
	table[0xe3] |= startsKana
	table[0x99], table[0x9a] = letter|endsVoicing, letter|endsVoicing
	return table
}()

// appendLetters leaves out digits too, since a list's numbers are layout.
func appendLetters(letters []byte, line string) []byte {
	all, seen := withLetters(letters, line)
	hasVoicing := seen&startsKana != 0 && seen&endsVoicing != 0 && (strings.Contains(line, "\u3099") || strings.Contains(line, "\u309a"))
	if seen&mayCompose != 0 || hasVoicing {
		all, _ = withLetters(letters, norm.NFC.String(strings.ReplaceAll(line, noBreakSpace, " ")))
	}
	return all
}

// withLetters has no branch in its loop, which all of every text goes through.
func withLetters(letters []byte, line string) (all []byte, seen byte) {
	n := len(letters)
	all = slices.Grow(letters, len(line))[:n+len(line)]
	for i := range len(line) {
		class := classOf[line[i]]
		all[n] = line[i]
		n, seen = n+int(class&letter), seen|class
	}
	return all[:n], seen
}
