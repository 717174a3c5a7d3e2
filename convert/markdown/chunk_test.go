package markdown

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"dshrules/convert/textfile"
)

func TestChunksParseAsTheWholeDoes(t *testing.T) {
	lines := []string{
		"", "", "", "", "# A", "## B", "## B", "#", "text `a", "b` text", "---", "===", "- item", "1. item", "  more", "    deep", "\ttab", "> quote",
		"```", "```", "```go", "````", "~~~", "  ```", "   ```", "    ```", "\t```", "- ```", "> ```", "``` ", "```a`",
		"<div>", "</div>", "<pre>", "</pre>", "<!--", "-->", "<!-- c -->", "- <!--", "<?x", "[a]: b", "[a]", "[a", "b]: c", "x[i]: y",
	}
	random := rand.New(rand.NewPCG(1, 2))
	cuts := 0
	for range 60_000 {
		var typed strings.Builder
		for range random.IntN(14) {
			typed.WriteString(lines[random.IntN(len(lines))] + "\n")
		}
		text := typed.String() + "\n# End\n`x` [a]\n"
		cuts += len(independentChunks(text)) - 1
		var code []textfile.Span
		for _, c := range CodeIn(text) {
			code = append(code, c.Lines...)
		}
		if !reflect.DeepEqual(Sections(text), sectionsOf(text)) || withoutCode(text, func(textfile.Span) bool { return true }) != hide(text, code) {
			t.Fatalf("%q parses otherwise in the chunks %v", text, independentChunks(text))
		}
	}
	if cuts < 10_000 {
		t.Errorf("only %d cuts were tried", cuts)
	}
}
