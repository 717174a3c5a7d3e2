package emit

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"dshrules/convert/rule"
)

// ManifestVersion is the version of the manifest's format.
const ManifestVersion = 1

type manifest struct {
	Version int     `json:"version"`
	Rules   []entry `json:"rules"`
}

type entry struct {
	rule.Rule
	Hash string `json:"hash"`
	Seal string `json:"seal"`
}

func entryOf(r rule.Rule) entry {
	sum := sha256.Sum256([]byte(r.Body))
	return entry{r, "sha256:" + hex.EncodeToString(sum[:]), r.Seal()}
}

// Manifest returns the JSON that the plugin loads.
func Manifest(rules []rule.Rule) []byte {
	m := manifest{ManifestVersion, make([]entry, len(rules))}
	size := 0
	for i, r := range rules {
		m.Rules[i], size = entryOf(r), size+len(r.Body)+1024
	}
	out := bytes.NewBuffer(make([]byte, 0, size))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(m) // strings and lists of them always encode
	return out.Bytes()
}

// ReadManifest returns the rules of a manifest that dshrules wrote and nobody has edited.
func ReadManifest(text string) ([]rule.Rule, error) {
	var m manifest
	err := json.Unmarshal([]byte(text), &m)
	switch {
	case m.Version > ManifestVersion:
		return nil, fmt.Errorf("it is of version %d, from a newer dshrules", m.Version)
	case err != nil:
		return nil, fmt.Errorf("it is not a valid manifest: %w", err)
	case m.Version != ManifestVersion || m.Rules == nil:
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
