package convert

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/write"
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

// Migrated records a source that migrate has dealt with.
type Migrated struct {
	To   string `yaml:"to"`
	Hash string `yaml:"hash"`
	// Edited means that To had been edited, and so may lack some of the text.
	Edited bool `yaml:"edited,omitempty"`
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

// AfterMigration returns the config's text with `target: none` and the record
// of migrated sources. The user's other keys and comments stay.
func (c Config) AfterMigration(migrated map[string]Migrated) string {
	var doc, record yaml.Node
	_ = yaml.Unmarshal([]byte(c.Text), &doc) // parseConfig has read it
	comments := ""
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		doc, comments = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}, c.Text
	}
	top := doc.Content[0]
	set := func(key string, value *yaml.Node) {
		at := 0
		for at < len(top.Content) && !strings.EqualFold(top.Content[at].Value, key) {
			at += 2
		}
		switch {
		case value == nil:
			top.Content = slices.Delete(top.Content, at, min(at+2, len(top.Content)))
		case at == len(top.Content):
			top.Content = append(top.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
		default:
			value.LineComment, top.Content[at+1] = top.Content[at+1].LineComment, value
		}
	}
	set("target", &yaml.Node{Kind: yaml.ScalarNode, Value: string(write.None)})
	if set("migrated", nil); len(migrated) > 0 {
		_ = record.Encode(migrated) // a map of strings always encodes
		for i := 1; i < len(record.Content); i += 2 {
			record.Content[i].Style = yaml.FlowStyle
		}
		set("migrated", &record)
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(&doc)
	return strings.TrimLeft(strings.TrimSpace(comments)+"\n", "\n") + out.String()
}
