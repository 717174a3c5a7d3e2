package check

import (
	"strings"
	"testing"
)

func TestLoulanOmits(t *testing.T) {
	for _, c := range []struct {
		sizes []int
		want  string
	}{{[]int{63998}, ""}, {[]int{63999}, "a"}, {[]int{63998, 1}, "ba"}, {[]int{40000, 30000, 20000}, "b"}} {
		var files []loulanFile
		for i, size := range c.sizes {
			files = append(files, newLoulanFile(".dsh/rules/"+"abc"[i:i+1]+".md", size, ""))
		}
		if got := strings.NewReplacer(".dsh/rules/", "", ".md", "").Replace(strings.Join(loulanOmits(files), "")); got != c.want {
			t.Errorf("%v: got %q, want %q", c.sizes, got, c.want)
		}
	}
}
