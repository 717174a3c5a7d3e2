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
	type slot struct {
		own       *source.File
		generated *write.Generated
		err       error
	}
	slots := make([]*slot, len(p.Own))
	for i, f := range p.Own {
		slots[i] = &slot{own: f}
	}
	work.Each(slots, func(s *slot) {
		if s.own.Skip != "" {
			return
		}
		entry, _ := p.Snapshot.Lookup(s.own.Path)
		var data []byte
		data, s.err = p.Snapshot.Read(entry, maxGeneratedSize)
		text, _ := source.Decode(data)
		if mark, marked, edited := emit.ReadMark(text); marked {
			s.generated = &write.Generated{Path: entry.Path, Text: text, Mark: mark, Edited: edited}
		} else {
			reader.Load(s.own)
		}
	})
	p.Own, p.Existing = nil, write.Existing{Snapshot: p.Snapshot}
	for _, s := range slots {
		if damage, ok := errors.AsType[*gitscan.StoreError](s.err); ok {
			return damage
		}
		if s.generated != nil {
			p.Existing.Files = append(p.Existing.Files, *s.generated)
			continue
		}
		if p.Own = append(p.Own, s.own); s.own.IsRule() {
			p.OwnRules = append(p.OwnRules, ruleOf(s.own, s.own.Name))
		}
	}
	if entry, found := p.Snapshot.Lookup(rule.ManifestPath); found && entry.Kind == gitscan.Regular {
		m := &write.StoredManifest{}
		if m.Text, m.Err = readText(p.Snapshot, entry, maxManifestSize); m.Err == nil {
			m.Rules, m.Err = emit.ReadManifest(m.Text)
		}
		p.Existing.Manifest = m
	}
	return nil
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
		for _, r := range slices.Concat(own[g.Drafts[0].Doc.Hash], own[dedup.Parse(g.Body).Hash]) {
			if g.CoveredBy == "" && r.Mode == g.Mode && slices.Equal(r.Exclude, g.Exclude) && len(rule.Union(r.Globs, g.Globs)) == len(r.Globs) {
				g.CoveredBy = r.Sources[0].Path
			}
		}
	}
}
