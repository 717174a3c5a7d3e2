package convert

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// ConfigPath is where the optional config is, relative to the root.
const ConfigPath = ".dsh/dshrules.yaml"

// Config is the content of ConfigPath.
type Config struct {
	Target    write.Target
	Sources   []string
	Exclude   []string // root-relative globs
	Overrides map[string]source.Override
	Checks    map[string][]Setting
	Migrated  map[string]Migrated

	Text string // "" where there is no file
}

// Setting gives a check a severity for some paths, or for all where Globs is nil.
type Setting struct {
	Globs    []string
	Severity rule.Severity
}

// Excludes reports whether the config leaves a path out.
func (c Config) Excludes(name string) bool { return matchAny(c.Exclude, name) }

// Severity returns the last setting of a check that covers a path, or "".
func (c Config) Severity(code, name string) rule.Severity {
	for _, s := range slices.Backward(c.Checks[code]) {
		if s.Globs == nil || matchAny(s.Globs, name) {
			return s.Severity
		}
	}
	return ""
}

func matchAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return rule.MatchGlob(glob, name) })
}

// configReader keeps the first fault, so that each key's reader needs no error path.
type configReader struct{ err error }

func parseConfig(text string, codes []string) (Config, error) {
	c := Config{Text: text, Overrides: map[string]source.Override{}, Checks: map[string][]Setting{}, Migrated: map[string]Migrated{}}
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		return c, fmt.Errorf(`%s: %s; indent with spaces, and quote a pattern that starts with "*"`, ConfigPath, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(doc.Content) == 0 {
		return c, nil
	}
	r := &configReader{}
	r.keys(doc.Content[0], map[string]func(*yaml.Node){
		"target": func(n *yaml.Node) {
			c.Target = oneOf(r, n, "target", []write.Target{write.Rules, write.Manifest, write.None})
		},
		"sources": func(n *yaml.Node) {
			for _, item := range r.list(n) {
				c.Sources = append(c.Sources, oneOf(r, item, "tool", source.Names()))
			}
		},
		"exclude": func(n *yaml.Node) { c.Exclude = r.globs(n) },
		"overrides": func(n *yaml.Node) {
			r.pairs(n, func(key, value *yaml.Node) { c.Overrides[cleanPath(key.Value)] = r.override(value) })
		},
		"checks": func(n *yaml.Node) {
			r.pairs(n, func(key, value *yaml.Node) { c.Checks[oneOf(r, key, "check", codes)] = r.settings(value) })
		},
		"migrated": func(n *yaml.Node) {
			if n.Decode(&c.Migrated) != nil {
				r.fail(n, "migrated must map each path to its to and hash")
			}
		},
	})
	return c, r.err
}

func cleanPath(typed string) string {
	return strings.TrimPrefix(path.Clean(strings.ReplaceAll(typed, `\`, "/")), "/")
}

func (r *configReader) fail(n *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", ConfigPath, n.Line, fmt.Sprintf(format, args...))
	}
}

func (r *configReader) pairs(n *yaml.Node, each func(key, value *yaml.Node)) {
	if n.Kind != yaml.MappingNode {
		if n.Tag != "!!null" {
			r.fail(n, `expected lines of "key: value"`)
		}
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		if seen[key.Value] {
			r.fail(key, "%q is set twice", key.Value)
		}
		if seen[key.Value] = true; value.Alias != nil {
			value = value.Alias
		}
		each(key, value)
	}
}

func (r *configReader) keys(n *yaml.Node, readers map[string]func(*yaml.Node)) {
	r.pairs(n, func(key, value *yaml.Node) {
		if read := readers[oneOf(r, key, "key", slices.Sorted(maps.Keys(readers)))]; read != nil && value.Tag != "!!null" {
			read(value)
		}
	})
}

// list takes a sequence, or one string with commas.
func (r *configReader) list(n *yaml.Node) (items []*yaml.Node) {
	nodes := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode {
		nodes = n.Content
	}
	for _, node := range nodes {
		if node.Kind != yaml.ScalarNode || strings.HasPrefix(node.Tag, "!") && !strings.HasPrefix(node.Tag, "!!") {
			r.fail(node, "expected a list of quoted strings")
		}
		for _, text := range rule.SplitPatterns(node.Value) {
			items = append(items, &yaml.Node{Value: text, Line: node.Line})
		}
	}
	return items
}

func (r *configReader) globs(n *yaml.Node) (globs []string) {
	for _, item := range r.list(n) {
		p := r.pattern(item)
		if p.Exclude != nil {
			r.fail(item, "the pattern %q is negated, which has no meaning here", p.Text)
		}
		globs = append(globs, p.Globs...)
	}
	return globs
}

func (r *configReader) pattern(n *yaml.Node) rule.Pattern {
	p := rule.ParsePattern(n.Value, rule.BySlash, "")
	if p.Err != nil {
		r.fail(n, "the pattern %q cannot be read: %v", p.Text, p.Err)
	}
	return p
}

func (r *configReader) override(n *yaml.Node) (o source.Override) {
	r.keys(n, map[string]func(*yaml.Node){
		"mode": func(n *yaml.Node) { o.Mode = oneOf(r, n, "mode", rule.Modes) },
		"globs": func(n *yaml.Node) {
			for _, item := range r.list(n) {
				o.Globs = append(o.Globs, r.pattern(item).Text)
			}
		},
	})
	if o.Globs != nil && o.Mode != "" && o.Mode != rule.Glob {
		r.fail(n, "globs go only with mode: glob")
	}
	o.Line = n.Line
	return o
}

func (r *configReader) settings(n *yaml.Node) (settings []Setting) {
	if n.Kind != yaml.MappingNode {
		return []Setting{{Severity: oneOf(r, n, "severity", rule.Severities)}}
	}
	r.pairs(n, func(key, value *yaml.Node) {
		settings = append(settings, Setting{r.globs(key), oneOf(r, value, "severity", rule.Severities)})
	})
	return settings
}

func oneOf[T ~string](r *configReader, n *yaml.Node, what string, valid []T) T {
	value, err := Choose(what, n.Value, valid)
	if err != nil {
		r.fail(n, "%v", err)
	}
	return value
}

// Choose finds a typed word among the valid ones, in any case, or lists them.
func Choose[T ~string](what, typed string, valid []T) (T, error) {
	names := make([]string, len(valid))
	for i, value := range valid {
		if names[i] = string(value); strings.EqualFold(names[i], strings.TrimSpace(typed)) {
			return value, nil
		}
	}
	return "", fmt.Errorf("unknown %s %q; valid: %s", what, typed, strings.Join(names, ", "))
}

func readConfig(snap *gitscan.Tree, codes []string) (Config, error) {
	target, err := snap.Resolve(ConfigPath)
	if err != nil && !target.Ignored || target.IsDir {
		misspelt := strings.TrimSuffix(ConfigPath, "aml") + "ml"
		if _, found := snap.Lookup(misspelt); found {
			return Config{}, fmt.Errorf("%s is not read; rename it to %s", misspelt, ConfigPath)
		}
		if _, found := snap.Lookup(ConfigPath); found {
			return Config{}, fmt.Errorf("%s is a symlink that leads to no file of the repository", ConfigPath)
		}
		return parseConfig("", codes)
	}
	text, err := readText(snap, target.File, maxConfigSize)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", ConfigPath, err)
	}
	// Text pasted from a web page has no-break spaces, which YAML takes for letters.
	return parseConfig(strings.ReplaceAll(text, "\u00a0", " "), codes)
}

const maxConfigSize = 16 << 20

func readText(snap *gitscan.Tree, f gitscan.File, limit int64) (string, error) {
	data, err := snap.Read(f, limit)
	if errors.Is(err, gitscan.ErrTooLarge) {
		return "", fmt.Errorf("the file is past the limit of %d MiB", limit>>20)
	} else if err != nil {
		return "", err
	}
	return source.Decode(data)
}
