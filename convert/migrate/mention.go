package migrate

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"dshrules/convert/config"
	"dshrules/convert/lists"
	"dshrules/convert/parallel"
	"dshrules/convert/source"
	"dshrules/convert/write"
	"dshrules/gitscan"
)

// Mention is a line of a file that stays which names a source that goes.
type Mention struct {
	Path   string
	Line   int
	Source string
}

func (m *Migration) findMentions(removed map[string]bool) []Mention {
	if len(removed) == 0 {
		return nil
	}
	// Each source's name from its tool's folder on, and where those start.
	var names, starts []string
	for _, move := range m.Moves {
		if move.Removed {
			name := strings.TrimPrefix(move.Path, move.Base+"/")
			start, _, _ := strings.Cut(name, "/")
			names, starts = append(names, name), append(starts, start)
		}
	}
	names, starts = lists.Unique(names), lists.Unique(starts)
	type search struct {
		file  gitscan.File
		text  []byte
		found []Mention
	}
	var searches []*search
	changed := map[string]bool{config.Path: true}
	for _, c := range m.Net() {
		if changed[c.Path] = true; c.Kind != write.Remove && c.Path != config.Path {
			searches = append(searches, &search{file: gitscan.File{Path: c.Path}, text: []byte(c.New)})
		}
	}
	for _, f := range m.plan.Tree.Files {
		if !changed[f.Path] && f.Kind == gitscan.Regular && !f.OffDisk() {
			searches = append(searches, &search{file: f})
		}
	}
	parallel.Map(searches, func(s *search) bool {
		text := s.text
		if text == nil {
			text, _ = m.plan.Tree.Read(s.file, source.MaxSize) // a larger file is not prose
		}
		if !slices.ContainsFunc(starts, func(start string) bool { return bytes.Contains(text, []byte(start)) }) {
			return false
		}
		for _, name := range names {
			if at := bytes.Index(text, []byte(name)); at >= 0 && (strings.Contains(name, "/") || !m.stillExists(name, s.file.Path, removed)) {
				s.found = append(s.found, Mention{s.file.Path, 1 + bytes.Count(text[:at], []byte("\n")), name})
			}
		}
		return true
	})
	var mentions []Mention
	for _, s := range searches {
		mentions = append(mentions, s.found...)
	}
	slices.SortStableFunc(mentions, func(a, b Mention) int { return strings.Compare(a.Path, b.Path) })
	return mentions
}

// stillExists reports whether a bare name can mean a file beside the one that has it.
func (m *Migration) stillExists(name, from string, removed map[string]bool) bool {
	beside := path.Join(path.Dir(from), name)
	_, found := m.plan.Tree.Lookup(beside)
	return found && !removed[beside]
}
