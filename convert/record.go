package convert

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/write"
)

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

// Migrated records a source that migrate has dealt with.
type Migrated struct {
	To   string `yaml:"to"`
	Hash string `yaml:"hash"`
	// Edited means that To had been edited, and so may lack some of the text.
	Edited bool `yaml:"edited,omitempty"`
}

// Fingerprint changes when a source or what it imports does.
func Fingerprint(f *source.File) string {
	parts := []string{strings.TrimSpace(f.Text)}
	for _, im := range f.Imports {
		parts = append(parts, strings.TrimSpace(im.Text))
	}
	return rule.ShortHash(parts...)
}

// wasMigrated reports whether migrate has dealt with a source as it is now.
func (p *Plan) wasMigrated(f *source.File) bool {
	record, found := p.Config.Migrated[f.Path]
	return p.IsMigrated() && found && f.IsRule() && record.Hash == Fingerprint(f)
}
