package markdown

import (
	"hash/maphash"
	"strings"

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
func Sketches(text string) []Sketch {
	var sketches []Sketch
	var open fence
	letters := make([]byte, 0, 1024)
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

// isLetter is true for the ASCII letters, and for the bytes of every character outside ASCII.
var isLetter = func() (table [256]bool) {
	for b := range table {
		table[b] = b >= 0x80 || 'a' <= b|0x20 && b|0x20 <= 'z'
	}
	return table
}()

// appendLetters leaves out digits too, since a list's numbers are layout.
func appendLetters(letters []byte, line string) []byte {
	start := len(letters)
	var seen byte
	for i := range len(line) {
		seen |= line[i]
		if isLetter[line[i]] {
			letters = append(letters, line[i])
		}
	}
	if seen < 0x80 {
		return letters
	}
	normal := norm.NFC.String(strings.ReplaceAll(line, noBreakSpace, " "))
	letters = letters[:start]
	for i := range len(normal) {
		if isLetter[normal[i]] {
			letters = append(letters, normal[i])
		}
	}
	return letters
}
