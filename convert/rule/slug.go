package rule

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Slug returns a name in kebab case: its ASCII letters and digits, without accents.
func Slug(name string) string {
	kept := strings.Map(func(c rune) rune {
		switch {
		case unicode.Is(unicode.Mn, c):
			return -1
		case c >= 'a' && c <= 'z' || c >= '0' && c <= '9':
			return c
		}
		return ' '
	}, strings.ToLower(norm.NFD.String(name)))
	return strings.Join(strings.Fields(kept), "-")
}
