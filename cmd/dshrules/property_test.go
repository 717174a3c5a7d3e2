package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dshrules/convert/rule"
	"dshrules/gitscan/gittest"
)

// claim is one paragraph, and the paths for which its author meant it.
type claim struct {
	text    string
	applies func(name string) bool
	flat    bool
	whole   string
}

var probes = []string{"a.go", "a.ts", "a_test.go", "web/a.go", "web/a.ts", "web/ui/a.ts", "api/a.go"}

// randomRules draws rule files from few sections, so that much is said twice.
func randomRules(seed uint64) (files gittest.Files, claims []claim) {
	r, files := rand.New(rand.NewPCG(seed, 2)), gittest.Files{}
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for i := range 3 + r.IntN(8) {
		var body string
		var texts []string
		for _, n := range r.Perm(4)[:1+r.IntN(2)] {
			texts = append(texts, fmt.Sprintf("Say thing %d.", n))
			body += fmt.Sprintf("%s Topic %d\n\n%s\n\n", pick("##", "##", "###"), n, texts[len(texts)-1])
		}
		base, suffix, excluded := pick("", "", "web", "web/ui", "api"), "", "none"
		name, header, flat := fmt.Sprintf(".cursor/rules/r%d.mdc", i), "---\nalwaysApply: true\n---\n", false
		switch r.IntN(7) {
		case 0:
			name, header = pick("AGENTS.md", "CLAUDE.md"), ""
		case 1:
			name, header, flat = pick("GEMINI.md", ".windsurfrules", ".roo/rules/a.md"), "", true
		case 2, 3:
			suffix = pick(".go", ".ts")
			header = "---\nglobs: *" + suffix + "\n---\n"
		case 4:
			suffix, excluded = ".go", "_test.go"
			name, header = fmt.Sprintf(".kiro/steering/r%d.md", i), "---\ninclusion: fileMatch\nfileMatchPattern: [\"*.go\", \"!*_test.go\"]\n---\n"
		case 5:
			suffix, header = "never", "---\ndescription: On request\n---\n"
		}
		if name = path.Join(base, name); files[name] != "" {
			continue
		}
		files[name] = header + body
		for _, text := range texts {
			claims = append(claims, claim{text, func(probe string) bool {
				return (base == "" || strings.HasPrefix(probe, base+"/")) && strings.HasSuffix(probe, suffix) && !strings.HasSuffix(probe, excluded)
			}, flat, strings.ReplaceAll(body, "###", "##")})
		}
	}
	return files, claims
}

// contextFor joins all that the model is told for a path.
func contextFor(probe string, rules []rule.Rule, files gittest.Files) (text string) {
	for name, native := range files {
		if dir, base := path.Split(name); (base == "AGENTS.md" || base == "CLAUDE.md") && strings.HasPrefix(probe, dir) {
			text += native
		}
	}
	for _, r := range rules {
		if _, ok := r.Match(probe); ok || r.Mode == rule.Always {
			text += r.Body
		}
	}
	return text
}

func TestDedupNeitherTakesNorAddsText(t *testing.T) {
	for seed := range uint64(400) {
		files, claims := randomRules(seed)
		dir := t.TempDir()
		files.Write(t, dir)
		rules := dshrules(dir, "convert", "--stdout").ok(t).parse(t).Rules
		for _, probe := range probes {
			context := contextFor(probe, rules, files)
			for _, c := range claims {
				isFlattened := c.flat && slices.ContainsFunc(claims, func(twin claim) bool { return !twin.flat && twin.whole == c.whole })
				if c.applies(probe) && !isFlattened && !strings.Contains(context, c.text) {
					t.Fatalf("seed %d: %s lost %q in %q", seed, probe, c.text, files)
				}
				if strings.Contains(context, c.text) && !slices.ContainsFunc(claims, func(o claim) bool { return o.text == c.text && o.applies(probe) }) {
					t.Fatalf("seed %d: %s gained %q in %q", seed, probe, c.text, files)
				}
			}
		}
	}
}

func TestOutputIsStable(t *testing.T) {
	for seed := range uint64(25) {
		files, _ := randomRules(seed)
		dir := gittest.Repo(t, files)
		want := dshrules(dir, "convert", "--stdout").ok(t).stdout

		// Another order of creation, outside git, gives the same.
		other := t.TempDir()
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
			gittest.Files{name: files[name]}.Write(t, other)
		}
		for _, got := range []result{dshrules(other, "convert", "--stdout"), dshrules(dir, "convert", "--stdout", "--staged"), dshrules(dir, "convert", "--stdout", "--rev", "HEAD")} {
			if got.stdout != want {
				t.Fatalf("seed %d: got %s%s\nwant %s", seed, got.stdout, got.stderr, want)
			}
		}

		for _, target := range []string{"rules", "manifest", "rules"} {
			dshrules(dir, "convert", "--to", target).ok(t)
			before := map[string]os.FileInfo{}
			for name := range tree(t, dir) {
				before[name], _ = os.Stat(filepath.Join(dir, name))
			}
			dshrules(dir, "convert").ok(t)
			dshrules(dir, "check").ok(t)
			for name := range tree(t, dir) {
				if after, _ := os.Stat(filepath.Join(dir, name)); !os.SameFile(before[name], after) || !before[name].ModTime().Equal(after.ModTime()) {
					t.Fatalf("seed %d: a second convert wrote %s", seed, name)
				}
			}
		}
	}
}

func TestAnyChangedCharacterIsDrift(t *testing.T) {
	const text = "---\ndescription: Loops\nglobs: *.go\n---\n# Go\n\n- Use `a != b`, *always*.\n"
	for _, target := range []string{"rules", "manifest"} {
		dir := t.TempDir()
		gittest.Files{".cursor/rules/a.mdc": text}.Write(t, dir)
		dshrules(dir, "convert", "--to", target).ok(t)
		for i := range len(text) - 1 {
			gittest.Files{".cursor/rules/a.mdc": text[:i] + "%" + text[i+1:]}.Write(t, dir)
			if got := dshrules(dir, "check"); got.status != 1 {
				t.Errorf("%s: a change at byte %d passes: %s", target, i, got.stdout)
			}
		}
	}
}
