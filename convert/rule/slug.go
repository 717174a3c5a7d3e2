package rule

import (
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"
	"golang.org/x/text/unicode/norm"
)

// Slug returns a name in kebab case. Other scripts are spelt out: "数据库" is "shu-ju-ku".
func Slug(name string) string {
	// The library unpacks its table on first use, which would add to the start-up of every run.
	if strings.ContainsFunc(name, func(c rune) bool { return c > unicode.MaxASCII }) {
		name = spellOut(norm.NFC.String(name))
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') }), "-")
}

func spellOut(name string) string {
	var out strings.Builder
	for _, c := range name {
		switch {
		case unicode.Is(unicode.Han, c):
			out.WriteString(" " + unidecode.Unidecode(string(c)))
		case unicode.IsLetter(c) || unicode.IsDigit(c):
			out.WriteString(strings.ReplaceAll(unidecode.Unidecode(string(c)), "'", ""))
		case !unicode.IsMark(c):
			out.WriteByte(' ')
		}
	}
	return out.String()
}
