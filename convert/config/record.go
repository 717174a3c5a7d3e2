package config

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// AfterMigration returns the config's text with `target: none` and the record
// of migrated sources. The user's other keys and comments stay.
func (c Config) AfterMigration(migrated map[string]Migrated) string {
	var doc, record yaml.Node
	_ = yaml.Unmarshal(asYAML(c.File), &doc) // parseConfig has read it
	comments := ""
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		doc, comments = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}, c.File.Text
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
	set("target", &yaml.Node{Kind: yaml.ScalarNode, Value: string(None)})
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
