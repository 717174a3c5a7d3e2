package gitscan

import (
	"slices"
	"strings"
	"sync"
)

const (
	attributesFileName = ".gitattributes"
	filterAttribute    = "filter"
)

// attributeRules finds the filter attribute of a path, as gitattributes(5) says. It
// reads each file once, when a path first needs it. go-git's matcher is not used:
// it lets a weaker line win, and has no escapes in quoted patterns.
type attributeRules struct {
	read       func(path string) string // a file of the tree, or "" if there is none
	globalFile string                   // core.attributesFile on disk, or ""
	infoFile   string                   // info/attributes on disk, or ""
	foldCase   bool

	mu           sync.Mutex
	macros       map[string][]attribute // nil unless one of them mentions the filter
	global, info []attributeRule
	byFolder     map[string][]attributeRule // nil until the first use
}

// attributeRule is a line that may bear on the filter.
type attributeRule struct {
	pattern    patternSet
	attributes []attribute
}

func (r *attributeRules) filter(path string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byFolder == nil {
		r.loadTopLevel()
	}
	// From the strongest file to the weakest.
	found := attributeValues{macros: r.macros}
	found.addMatching(r.info, path)
	for dir := parentOf(path); dir != ""; dir = parentOf(dir) {
		found.addMatching(r.rulesIn(dir), path[len(dir)+1:])
	}
	found.addMatching(r.byFolder[""], path)
	found.addMatching(r.global, path)
	return found.values[filterAttribute]
}

// loadTopLevel reads the three files that may define macros.
func (r *attributeRules) loadTopLevel() {
	global, root, info := readOptionalFile(r.globalFile), r.read(attributesFileName), readOptionalFile(r.infoFile)
	r.macros = filterMacros(global, root, info)
	r.global, r.info = r.compile(global), r.compile(info)
	r.byFolder = map[string][]attributeRule{"": r.compile(root)}
}

func (r *attributeRules) rulesIn(dir string) []attributeRule {
	rules, ok := r.byFolder[dir]
	if !ok {
		rules = r.compile(r.read(dir + "/" + attributesFileName))
		r.byFolder[dir] = rules
	}
	return rules
}

// filterMacros returns the macros of some files, weakest first, if any mentions the filter.
func filterMacros(files ...string) map[string][]attribute {
	if !slices.ContainsFunc(files, mentionsFilter) {
		return nil
	}
	macros := map[string][]attribute{}
	for _, content := range files {
		for _, line := range parseAttributesFile(content) {
			if line.macro != "" {
				macros[line.macro] = line.attributes
			}
		}
	}
	for _, attributes := range macros {
		if slices.ContainsFunc(attributes, func(a attribute) bool { return a.name == filterAttribute }) {
			return macros
		}
	}
	return nil
}

func mentionsFilter(content string) bool { return strings.Contains(content, filterAttribute) }

// compile keeps the lines of a file that mention the filter or a macro.
func (r *attributeRules) compile(content string) []attributeRule {
	if r.macros == nil && !mentionsFilter(content) {
		return nil
	}
	matters := func(a attribute) bool {
		_, isMacro := r.macros[a.name]
		return isMacro || a.name == filterAttribute
	}
	var rules []attributeRule
	for _, line := range parseAttributesFile(content) {
		if line.macro == "" && slices.ContainsFunc(line.attributes, matters) {
			rules = append(rules, attributeRule{pattern: newPatternSet(asIgnoreLine(line.pattern), r.foldCase), attributes: line.attributes})
		}
	}
	return rules
}

// asIgnoreLine hides from gitignore's syntax what a quoted pattern can hold.
func asIgnoreLine(pattern string) string {
	if strings.HasPrefix(pattern, "#") {
		pattern = `\` + pattern
	}
	// A line cannot hold a line end, so any one character stands for it.
	return asPatternLine(strings.ReplaceAll(pattern, "\n", "?"))
}

// attributeValues collects the attributes of one path. They are added from the
// strongest to the weakest, so the first mention of a name decides it.
type attributeValues struct {
	macros map[string][]attribute
	values map[string]string
}

// addMatching takes the rules of one file, in which a later line is stronger. The
// path is relative to that file's folder.
func (v *attributeValues) addMatching(rules []attributeRule, path string) {
	for _, rule := range slices.Backward(rules) {
		matched, _ := rule.pattern.match(path)
		if matched {
			v.add(rule.attributes)
		}
	}
}

// add takes the attributes of one line, in which a later word is stronger. A macro
// counts only when it is bare and undecided, so "-secret" on a stronger line
// turns off the macro "secret", and a macro that names itself ends.
func (v *attributeValues) add(attributes []attribute) {
	if v.values == nil {
		v.values = map[string]string{}
	}
	for _, a := range slices.Backward(attributes) {
		_, isDecided := v.values[a.name]
		if isDecided {
			continue
		}
		v.values[a.name] = a.value
		if a.isBare {
			v.add(v.macros[a.name])
		}
	}
}
