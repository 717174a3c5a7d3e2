package markdown

import (
	"slices"
	"strings"
	"sync"

	"dshrules/convert/textfile"
)

// chunksOf cuts a text at headings, into parts that each parse alone as they do in the whole.
// So only the parts that matter need parsing, and a part that many files have is parsed once.
// Where the lines alone leave any doubt, it cuts no more.
func chunksOf(text string) []textfile.Span {
	var chunks []textfile.Span
	var open openBlock
	start, at, afterBlank := 0, 0, false
	for line := range strings.Lines(text) {
		if afterBlank && open == (openBlock{}) && isHeadingLine(line) && strings.Trim(line, "# \t\n") != "" {
			chunks, start = append(chunks, textfile.Span{Start: start, End: at}), at
		}
		var isCertain bool
		open, isCertain = open.after(line)
		if !isCertain {
			break
		}
		at, afterBlank = at+len(line), line == "\n"
	}
	return append(chunks, textfile.Span{Start: start, End: len(text)})
}

// openBlock is what may go on past a blank line, and so hold a line that only looks like a heading.
type openBlock struct {
	fence     string
	indent    int // of the fence
	inComment bool
	inHTML    bool // until the next blank line, in which a fence is none
}

func (b openBlock) after(line string) (next openBlock, isCertain bool) {
	indent := prefixLength(line, &isSpace)
	rest := line[indent:]
	switch {
	case rest == "" || rest == "\n":
		b.inHTML = false
		return b, true
	case b.fence != "" && strings.HasPrefix(strings.TrimLeft(rest, "\t"), b.fence) && strings.Trim(rest, b.fence[:1]+" \t\n") == "":
		return openBlock{}, indent == b.indent && strings.Trim(rest, b.fence[:1]) == "\n"
	case b.fence != "":
		return b, indent >= b.indent
	}
	content := rest[prefixLength(rest, &isContainerMark):]
	isFence := strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~")
	switch {
	case isFence:
		info := strings.TrimLeft(content, content[:1])
		isPlain := content == rest && !b.inHTML && !b.inComment && !strings.Contains(info, "`")
		return openBlock{fence: content[:len(content)-len(info)], indent: indent}, isPlain
	case strings.HasPrefix(content, "<!--") || b.inComment:
		b.inComment = !strings.Contains(content, "-->")
	case strings.HasPrefix(content, "<"):
		b.inHTML = true
	}
	return b, !strings.HasPrefix(content, "<") || !opensLongHTML(content)
}

// opensLongHTML is true for the blocks of HTML, beside comments, that a blank line does not end.
func opensLongHTML(line string) bool {
	start := strings.ToLower(line[:min(len(line), len("<textarea"))])
	opens := func(tag string) bool { return strings.HasPrefix(start, tag) }
	return !opens("<!--") && slices.ContainsFunc([]string{"<!", "<?", "<pre", "<script", "<style", "<textarea"}, opens)
}

var isSpace, isContainerMark = byteSet(" "), byteSet(" \t>*+-.)0123456789")

func byteSet(members string) (set [256]bool) {
	for _, b := range []byte(members) {
		set[b] = true
	}
	return set
}

func prefixLength(text string, set *[256]bool) int {
	n := 0
	for n < len(text) && set[text[n]] {
		n++
	}
	return n
}

// independentChunks returns a text's chunks, or the whole as one where a part may depend on another.
func independentChunks(text string) []textfile.Span {
	if isTooDense(text) || mayDefineLink(text) {
		return []textfile.Span{{End: len(text)}}
	}
	return chunksOf(text)
}

// mayDefineLink finds "[name]: target", which changes how "[name]" parses anywhere in the text.
func mayDefineLink(text string) bool {
	for rest := text; ; {
		before, after, found := strings.Cut(rest, "]:")
		if !found {
			return false
		}
		line := before[strings.LastIndexByte(before, '\n')+1:]
		if !strings.Contains(line, "[") || line[prefixLength(line, &isContainerMark)] == '[' {
			return true
		}
		rest = after
	}
}

// remembered makes a function run once for each text. A run is short, so nothing is forgotten.
func remembered[T any](of func(chunk string) T) func(chunk string) T {
	var known sync.Map
	return func(chunk string) T {
		result, isKnown := known.Load(chunk)
		if !isKnown {
			result = of(chunk)
			known.Store(chunk, result)
		}
		return result.(T)
	}
}
