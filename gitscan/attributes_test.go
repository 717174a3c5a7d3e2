package gitscan_test

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dshrules/gitscan"
	"dshrules/gitscan/gittest"
)

// expectFiltersOfGit compares Filter with `git check-attr`, and returns how many paths have one.
func expectFiltersOfGit(t *testing.T, dir string, o gitscan.Options, names []string) (filtered int) {
	t.Helper()
	args := []string{"check-attr", "-z"}
	if o.Staged || o.Rev != "" { // the callers keep the index equal to HEAD
		args = append(args, "--cached")
	}
	fields := strings.Split(gittest.Git(t, dir, slices.Concat(args, []string{"filter", "--"}, names)...), "\x00")
	tree := open(t, dir, o)
	for i, name := range names {
		want := fields[3*i+2]
		if want == "unspecified" || want == "unset" || want == "set" {
			want = ""
		} else {
			filtered++
		}
		if got := tree.Filter(name); got != want {
			t.Errorf("%q, %+v: got %q, want %q", name, o, got, want)
		}
	}
	return filtered
}

func TestFilterEqualsGit(t *testing.T) {
	patterns := []string{"*", "*.f", "a", "a/", "a/*", "a/**", "/a.f", "**/b/*.f", "b.f", `"c.f"`, "[a-b].f", "!a.f", "[attr]secret", "[attr]outer"}
	attributes := []string{
		"filter=one", "filter=two", "filter=three text", "-filter", "!filter", "filter", "text",
		"secret", "-secret", "secret=x", "outer", "secret filter=late", "filter=early secret", "filter=bad b@d",
	}
	filtered := 0
	for seed := range uint64(40) {
		random := newRandomPaths(seed)
		lines := func(count int) (text string) {
			for range count {
				text += random.pick(patterns) + " " + random.pick(attributes) + "\n"
			}
			return text
		}
		files := random.files(30)
		names := slices.Sorted(maps.Keys(files))
		for range 6 {
			files[path.Join(random.folder(), ".gitattributes")] += lines(2)
		}
		files[".gitattributes"] += lines(5)
		dir := gittest.Repo(t, files)
		gittest.Files{".git/info/attributes": lines(1), "../global": lines(3)}.Write(t, dir)
		gittest.Git(t, dir, "config", "core.attributesFile", filepath.Join(dir, "..", "global"))
		gittest.Files{path.Join(random.folder(), ".gitattributes"): lines(2)}.Write(t, dir) // not staged
		for _, o := range snapshots {
			filtered += expectFiltersOfGit(t, dir, o, names)
		}
		if t.Failed() {
			t.Fatalf("with the seed %d", seed)
		}
	}
	if filtered < 500 {
		t.Errorf("only %d paths had a filter, which tests too little", filtered)
	}
}

func TestFilterSyntax(t *testing.T) {
	dir := gittest.Repo(t, gittest.Files{
		".gitattributes": strings.Join([]string{
			`[attr]secret filter=crypt`, `[attr]loop loop secret`, `# comment filter=no`, `"two words" filter=quoted`,
			`"end " filter=space`, `"#hash" filter=hash`, `"\350\247\204\345\210\231" filter=octal`, `"tab\there" filter=tab`,
			`"open filter=unclosed`, `\!bang filter=bang`, "  indented\tfilter=a=b\r", `looped loop`, `UPPER filter=upper`,
			`long filter=long ` + strings.Repeat("x", 2048),
		}, "\n"),
		"macro/.gitattributes": "* secret\n", "deleted/.gitattributes": "* filter=index\n",
	})
	remove(t, dir, "deleted")
	gittest.Files{"linked/.gitattributes": "-> ../macro/.gitattributes"}.Write(t, dir)
	names := []string{
		"#", "two words", "end ", "end", "#hash", "规则", "tab\there", `"open`, "!bang", "indented", "looped", "upper", "long",
		"macro/x", "deleted/x", "linked/x",
	}
	for foldCase, want := range map[string]int{"false": 11, "true": 12} {
		gittest.Git(t, dir, "config", "core.ignoreCase", foldCase)
		for _, o := range snapshots {
			if got := expectFiltersOfGit(t, dir, o, names); got != want {
				t.Errorf("%+v: %d paths have a filter, want %d", o, got, want)
			}
		}
	}
}
