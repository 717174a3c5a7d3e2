package convert

import (
	"errors"
	"slices"

	"dshrules/convert/dedup"
	"dshrules/convert/emit"
	"dshrules/convert/rule"
	"dshrules/convert/source"
	"dshrules/convert/work"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

const (
	// A generated file is a rule of the largest size, and its header.
	maxGeneratedSize = 4 * rule.MaxSize
	maxManifestSize  = 256 << 20
)

// readDSHFolder tells earlier output from the user's own rules and skills.
func (p *Plan) readDSHFolder(reader *source.Reader) error {
	files := p.Own
	generated, errs := make([]*write.Generated, len(files)), make([]error, len(files))
	work.Count(len(files), func(i int) { generated[i], errs[i] = p.readOwn(reader, files[i]) })
	p.Own, p.Existing = nil, write.Existing{Tree: p.Tree}
	for i, f := range files {
		if damage, ok := errors.AsType[*gitscan.StoreError](errs[i]); ok {
			return damage
		}
		if generated[i] != nil {
			p.Existing.Files = append(p.Existing.Files, *generated[i])
			continue
		}
		if p.Own = append(p.Own, f); f.IsRule() {
			p.OwnRules = append(p.OwnRules, ruleOf(f, f.Name))
		}
	}
	if entry, found := p.Tree.Lookup(rule.ManifestPath); found && entry.Kind == gitscan.Regular {
		m := &write.StoredManifest{}
		if m.Text, m.Err = readText(p.Tree, entry, maxManifestSize); m.Err == nil {
			m.Rules, m.Err = emit.ReadManifest(m.Text)
		}
		p.Existing.Manifest = m
	}
	return nil
}

// readOwn returns a file that has the mark, and loads any other as the user's.
func (p *Plan) readOwn(reader *source.Reader, f *source.File) (*write.Generated, error) {
	if f.Skip != "" {
		return nil, nil
	}
	entry, _ := p.Tree.Lookup(f.Path)
	data, err := p.Tree.Read(entry, maxGeneratedSize)
	text, _ := source.Decode(data)
	if mark, marked, edited := emit.ReadMark(text); marked {
		return &write.Generated{Path: entry.Path, Text: text, Mark: mark, Edited: edited}, err
	}
	reader.Load(f)
	return nil, err
}

// coverByOwnRules finds the sources whose text a migrated repository already has, in any mode.
func (p *Plan) coverByOwnRules() {
	if len(p.Groups) == 0 {
		return
	}
	own := map[dedup.Hash][]rule.Rule{}
	for _, r := range p.OwnRules {
		hash := dedup.Parse(emit.WithoutScope(r.Body)).Hash
		own[hash] = append(own[hash], r)
	}
	for _, g := range p.Groups {
		if g.CoveredBy != "" {
			continue
		}
		for _, r := range slices.Concat(own[g.Drafts[0].Doc.Hash], own[dedup.Parse(g.Body).Hash]) {
			if r.Mode == g.Mode && slices.Equal(r.Exclude, g.Exclude) && rule.HasAll(r.Globs, g.Globs) {
				g.CoveredBy = r.Sources[0].Path
				break
			}
		}
	}
}
