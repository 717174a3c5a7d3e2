package emit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"dshrules/convert/parallel"
	"dshrules/convert/rule"
)

// manifestVersion is the version of the manifest's format.
const manifestVersion = 1

type manifest struct {
	Version int     `json:"version"`
	Rules   []entry `json:"rules"`
}

type entry struct {
	rule.Rule
	Hash string `json:"hash"`
	Seal string `json:"seal"`
}

func entryOf(r rule.Rule) entry { return entry{r, "sha256:" + rule.Hash(r.Body), r.Seal()} }

// WriteManifest writes the JSON that the plugin loads. It encodes the rules in
// batches, since one call for them all holds three copies and uses one core.
func WriteManifest(w io.Writer, rules []rule.Rule) error {
	const batchSize = 64
	type batch struct {
		rules []rule.Rule
		text  bytes.Buffer
	}
	var batches []*batch
	for chunk := range slices.Chunk(rules, batchSize) {
		batches = append(batches, &batch{rules: chunk})
	}
	parallel.Map(batches, func(b *batch) bool {
		size := 0
		for _, r := range b.rules {
			size += len(r.Body) + len(r.Body)/16 + 512
		}
		b.text.Grow(size)
		encoder := json.NewEncoder(&b.text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("    ", "  ")
		for _, r := range b.rules {
			b.text.WriteString(",\n    ")
			_ = encoder.Encode(entryOf(r)) // strings and lists of them always encode
			b.text.Truncate(b.text.Len() - len("\n"))
		}
		return true
	})
	parts, end := []io.Reader{strings.NewReader(fmt.Sprintf("{\n  \"version\": %d,\n  \"rules\": [", manifestVersion))}, "]\n}\n"
	for i, b := range batches {
		if i == 0 {
			b.text.Next(len(","))
		}
		parts, end = append(parts, &b.text), "\n  ]\n}\n"
	}
	_, err := io.Copy(w, io.MultiReader(append(parts, strings.NewReader(end))...))
	return err
}

// Manifest returns what WriteManifest writes.
func Manifest(rules []rule.Rule) string {
	var text strings.Builder
	_ = WriteManifest(&text, rules) // a Builder never fails
	return text.String()
}

// ReadManifest returns the rules of a manifest that dshrules wrote and nobody has edited.
func ReadManifest(text string) ([]rule.Rule, error) {
	var m manifest
	err := json.Unmarshal([]byte(text), &m)
	switch {
	case m.Version > manifestVersion:
		return nil, fmt.Errorf("it is of version %d, from a newer dshrules", m.Version)
	case err != nil:
		return nil, fmt.Errorf("it is not a valid manifest: %w", err)
	case m.Version != manifestVersion || m.Rules == nil:
		return nil, errors.New("it is not a manifest that dshrules wrote")
	}
	rules := make([]rule.Rule, len(m.Rules))
	for i, e := range m.Rules {
		want := entryOf(e.Rule)
		if want.Hash != e.Hash || want.Seal != e.Seal || !e.IsValid() {
			return nil, fmt.Errorf("its rule %q was edited by hand", e.ID)
		}
		rules[i] = e.Rule
	}
	return rules, nil
}
