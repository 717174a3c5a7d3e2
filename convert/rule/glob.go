package rule

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Anchoring says where a tool's patterns start.
type Anchoring int

// The ways of anchoring. A leading "./" or "/" anchors in all of them.
const (
	BySlash  Anchoring = iota // a pattern with no slash matches at any depth
	Floating                  // every pattern matches at any depth
	Rooted                    // none does, and a name is only itself: DSH's own rules
)

// Pattern is a glob as typed, and the root-relative globs that it stands for.
type Pattern struct {
	Text           string
	Line           int
	Globs, Exclude []string
	Err            error
}

// ParsePattern reads one glob of a rule that covers the folder base.
func ParsePattern(text string, anchoring Anchoring, base string) Pattern {
	p := Pattern{Text: text}
	text, negated := strings.CutPrefix(text, "!")
	if negated && strings.HasPrefix(text, "(") && strings.Contains(text, "|") {
		text, negated = p.Text, false
	}
	include, exclude := splitNegatedGroup(forwardSlashes(strings.TrimSpace(text)))
	switch {
	case negated && exclude != "":
		p.Err = errors.New("it is negated twice")
	case negated:
		p.Exclude, p.Err = compile(include, anchoring, base)
	default:
		if p.Globs, p.Err = compile(include, anchoring, base); p.Err == nil && exclude != "" {
			p.Exclude, p.Err = compile(exclude, anchoring, base)
		}
	}
	if p.Err != nil {
		p.Globs, p.Exclude = nil, nil
	}
	return p
}

// forwardSlashes reads the backslashes of a Windows path as separators.
func forwardSlashes(text string) string {
	if strings.Contains(text, "/") {
		return text
	}
	out := []byte(text)
	for i, c := range out {
		if c == '\\' && i+1 < len(out) && !strings.ContainsRune(`[](){}|!"`, rune(out[i+1])) {
			out[i] = '/'
		}
	}
	return string(out)
}

// splitNegatedGroup turns "!(a|b).ts" into all of "*.ts" but "@(a|b).ts".
func splitNegatedGroup(text string) (include, exclude string) {
	at := strings.Index(text, "!(")
	if at < 0 || at > 0 && text[at-1] == '\\' {
		return text, ""
	}
	end := closer(text, at+1)
	if end < 0 {
		return text, ""
	}
	return text[:at] + "*" + text[end+1:], text[:at] + "@" + text[at+1:]
}

func compile(text string, anchoring Anchoring, base string) ([]string, error) {
	alternatives, err := expand(text)
	if err != nil {
		return nil, err
	}
	var globs []string
	for _, alternative := range alternatives {
		anchored, err := anchor(alternative, anchoring, base)
		if err != nil {
			return nil, err
		}
		globs = append(globs, anchored...)
	}
	return globs, nil
}

func anchor(text string, anchoring Anchoring, base string) ([]string, error) {
	if text == "" {
		return nil, errors.New("it is empty")
	}
	var segments []string
	if base != "" {
		segments = strings.Split(Escape(base), "/")
	}
	add := func(segment string) {
		if segment != "**" || len(segments) == 0 || segments[len(segments)-1] != "**" {
			segments = append(segments, segment)
		}
	}
	typed := strings.Split(text, "/")
	anchored := slices.Contains([]string{"", ".", ".."}, typed[0])
	if !anchored && (anchoring == Floating || anchoring == BySlash && len(typed) == 1) {
		add("**")
	}
	wild := false
	for _, segment := range typed {
		switch {
		case segment == "" || segment == ".":
			continue
		case segment == ".." && (len(segments) == 0 || segments[len(segments)-1] == "**"):
			return nil, errors.New("it leaves the repository")
		case segment == "..":
			segments = segments[:len(segments)-1]
			continue
		case strings.HasPrefix(segment, "**"):
			if add("**"); strings.Trim(segment, "*") == "" {
				wild = true
				continue
			}
		}
		var err error
		if segment, wild, err = portableSegment(segment); err != nil {
			return nil, err
		}
		add(segment)
	}
	itself, last := strings.Join(segments, "/"), typed[len(typed)-1]
	add("**")
	switch inside := strings.Join(segments, "/"); {
	case last == "" || last == "." || last == "..":
		return []string{inside}, nil
	case wild && strings.HasSuffix(last, "**") && inside != itself:
		return []string{itself, inside}, nil
	case wild || anchoring == Rooted || slices.Contains(fileSuffixes, path.Ext(last)):
		return []string{itself}, nil
	default:
		return []string{itself, inside}, nil
	}
}

// fileSuffixes end the names of files, and not of folders.
var fileSuffixes = strings.Fields(".json .md .yml .yaml .toml .xml .txt .lock .ini .cfg .mod .sum .ts .tsx .mjs .cjs .php .gradle")

// Everything returns the glob for all that is in a folder.
func Everything(dir string) string { return path.Join(Escape(dir), "**") }

// MatchGlob matches a glob that ParsePattern made.
func MatchGlob(glob, name string) bool {
	// doublestar lets a negated class match a slash, and "a/**" match the file "a".
	if strings.Contains(glob, "[^") {
		glob = strings.ReplaceAll(glob, "[^", "[^/")
		glob = strings.ReplaceAll(glob, `\[^/`, `\[^`)
	}
	if strings.HasSuffix(glob, "/**") {
		glob += "/*"
	}
	return doublestar.MatchUnvalidated(glob, name)
}
