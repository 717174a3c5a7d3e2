// Package safeyaml decodes YAML in time and memory that grow only with its length.
package safeyaml

import (
	"errors"

	"go.yaml.in/yaml/v3"
)

const (
	// MaxKeys bounds one mapping, since the library compares each of its keys with all the others.
	MaxKeys = 1000
	// maxSize bounds all the values together, counting one again for each alias of it.
	maxSize = 4 << 20
)

// ErrLimit is the error for a text that is valid, but too costly to decode.
var ErrLimit = errors.New("it is past the limit of 1,000 keys in one mapping, or of 4 MiB with its aliases")

// Decode is yaml.Unmarshal within those limits.
func Decode(text string, into any) error {
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil || doc.IsZero() {
		return err
	}
	if sizeOf(&doc, map[*yaml.Node]int{}) > maxSize {
		return ErrLimit
	}
	return doc.Decode(into)
}

// sizeOf gives a number past maxSize for a node that is past either limit. known has the sizes of the anchors so far.
func sizeOf(n *yaml.Node, known map[*yaml.Node]int) int {
	if n.Kind == yaml.MappingNode && len(n.Content) > 2*MaxKeys {
		return maxSize + 1
	}
	size := 1 + len(n.Value) + known[n.Alias]
	for _, child := range n.Content {
		size = min(size+sizeOf(child, known), maxSize+1)
	}
	if n.Anchor != "" {
		known[n] = size
	}
	return size
}
