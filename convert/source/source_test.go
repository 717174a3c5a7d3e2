package source

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"dshrules/convert/rule"
	"dshrules/gitscan"
	"dshrules/gitscan/gittest"
)

func TestMismatches(t *testing.T) {
	const cursorRule, copilotRule, clineRule = ".cursor/rules/a.mdc", ".github/instructions/a.instructions.md", ".clinerules/a.md"
	for _, c := range []struct{ path, header, want string }{
		{cursorRule, "globs: **/*.ts,**/*.{js,jsx},app/(auth)/**,**/*.[ch]\nalwaysApply: false", ""},
		{cursorRule, "globs: *.ts", "root folder only"},
		{cursorRule, "globs: src/**.ts", "does not go into subfolders"},
		{cursorRule, "globs: app/[id]/*", "part of a name"},
		{cursorRule, "description: a --- b", "ends the header"},
		{copilotRule, `applyTo: "*.ts?(x)"`, "no extended globs"},
		{clineRule, `paths: ["app/(auth)/**"]`, "part of a name"},
		{cursorRule, "globs:\n  - \"a/**\"", ""},
		{cursorRule, "globs: \"src/**\"", ""},
		{cursorRule, "globs: [\"a/**\"]\nalwaysApply: true", ""},
		{cursorRule, `globs: ["a/**"]`, "bracketed lists"},
		{cursorRule, "globs: []", "reads [] as a pattern"},
		{cursorRule, `globs: "a/*","b/*"`, "outer quotes"},
		{cursorRule, "globs:\n- a/*", "not indented"},
		{cursorRule, "globs: ./a/*", "never matches"},
		{cursorRule, "globs: a/", "nothing inside"},
		{cursorRule, "globs: a/*, !a/b", "excludes nothing"},
		{cursorRule, `alwaysApply: "true"`, "bare true"},
		{cursorRule, "always_apply: true", "does not know the key"},
		{cursorRule, "description: >\n  Long", "as the text"},
		{cursorRule, "paths: a/*", "ignores paths"},
		{".cursor/rules/a/RULE.md", "alwaysApply: true", "only .mdc"},
		{copilotRule, "applyTo: **/*.ts, docs/**", ""},
		{copilotRule, `applyTo: ["*.ts"]`, "is a list"},
		{copilotRule, "applyTo: {a,b}/*", "starts with"},
		{clineRule, "paths:\n  - \"**/*.ts\"", ""},
		{clineRule, "paths: src/**", "only as a list"},
		{clineRule, "paths:\n  - **/*.ts", "cannot parse"},
		{clineRule, `paths: ["*.md"]`, "root folder only"},
		{".kiro/steering/a.md", "inclusion: fileMatch\nfileMatchPattern: '*.{a,b}'", ""},
		{".kiro/steering/a.md", "inclusion: auto", "needs a name"},
		{".kiro/steering/a.md", "inclusion: fileMatch", "no pattern"},
		{".roo/rules/a.md", "globs: *.py", "ignores globs"},
		{".roo/rules/a.md", "globs: **/*", ""},
		{".agent/rules/a.md", "trigger: alwaysOn", "does not know"},
	} {
		dir := t.TempDir()
		gittest.Files{c.path: "---\n" + c.header + "\n---\nText.\n"}.Write(t, dir)
		snap, _ := gitscan.Open(dir, gitscan.Options{})
		set, _ := NewReader(snap, Options{}).Read()
		got := set.Mismatches()
		if len(got) != min(len(c.want), 1) || c.want != "" && !strings.Contains(got[0].Message, c.want) {
			t.Errorf("%s with %q: got %+v, want %q", c.path, c.header, got, c.want)
		}
	}
}

func TestShadowedLegacyFile(t *testing.T) {
	dir := t.TempDir()
	gittest.Files{".roorules": "Old.", ".roo/rules/a.md": "New."}.Write(t, dir)
	snap, _ := gitscan.Open(dir, gitscan.Options{})
	set, _ := NewReader(snap, Options{}).Read()
	if got := set.Mismatches(); len(got) != 1 || got[0].Path != ".roorules" {
		t.Errorf("got %+v", got)
	}
}

// The sizes are those at which DSH 0.1.0-rc.8 starts to cut and to leave out.
func TestNativeBudget(t *testing.T) {
	for _, c := range []struct {
		agents, claude int
		want           Delivery
	}{{65232, 0, Whole}, {65233, 0, Truncated}, {35200, 30000, Whole}, {35201, 30000, Omitted}} {
		natives := []*File{{Path: "AGENTS.md", Text: strings.Repeat("a", c.agents)}}
		if c.claude > 0 {
			natives = append(natives, &File{Path: "CLAUDE.md", Text: strings.Repeat("c", c.claude)})
		}
		if deliver(natives); natives[0].Delivery != c.want {
			t.Errorf("%+v: got %v", c, natives[0].Delivery)
		}
	}
}

func TestValidateSkill(t *testing.T) {
	for header, valid := range map[string]bool{
		"name: a-1\ndescription: x": true, "name: 123\ndescription: x": false, "name: A\ndescription: x": false, "name: a": false,
		"name: a\ndescription: a: b": false, "name: a\ndescription: x\ndisableModelInvocation: true": false,
		"name: a\ndescription: x\nuser-invocable: maybe": false,
	} {
		if err := ValidateSkill("---\n" + header + "\n---\nText."); (err == nil) != valid {
			t.Errorf("%q: %v", header, err)
		}
	}
}

// A header ends at a "---", and its fields know their lines.
func FuzzHeader(f *testing.F) {
	for _, seed := range []string{
		"---\nglobs: *.ts\n---\nText", "\n--- \ndescription: >-\n  a\n  ---\n---\n---\nglobs: [\"a\",\n \"b\"]\n---\n", "---\nProse\n---\n",
		"<!-- x -->\n---\npaths:\n- 'a'\n---", "---\n---", "---\na: b", "---\nglobs:\n  [a]\ndescription: \"\\x\" # c\n---\n",
	} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, expected bool) {
		h, offset, err := splitHeader(text, expected)
		if (h.Line > 0) != (offset > 0) || err != nil && offset > 0 || offset > 0 && !strings.HasSuffix(strings.TrimSpace(text[:offset]), "---") {
			t.Fatalf("header %+v ends at %d, %v", h, offset, err)
		}
		lines := strings.Split(text, "\n")
		for _, field := range h.Fields {
			if _, _, _ = field.patterns(), field.exactPatterns(), field.sentence(); !strings.Contains(lines[field.Line-1], field.Key) {
				t.Fatalf("%+v is not on its line", field)
			}
		}
	})
}

// Imports keep every marked word of the importing text, and never bring in what is outside.
func FuzzImports(f *testing.F) {
	for _, seed := range []string{
		"@./a.md", "KEEP @a.md, KEEP\n\nKEEP", "`@a.md`\n```\n@a.md\n```\n@b.json\n@a.md", "[x](<a.md>) [y](../a.md#z)\n[r]: a.md", "@../secret.md KEEP",
		"#[[file:a.md]]\n@[l](a.md) #file:a.md", "x @a.md\n@b.json\ny @a.md",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	gittest.Files{"r/a.md": "A. @b.json @GEMINI.md", "r/b.json": "{}", "r/GEMINI.md": "", "secret.md": "S3CR3T"}.Write(f, dir)
	snap := gitscan.OpenMounts(dir, map[string]string{"r": filepath.Join(dir, "r")})
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r") {
			return
		}
		for _, syntax := range []*importSyntax{atImports, kiroImports, labelledImports, copilotImports} {
			file := &File{Path: "r/GEMINI.md", Real: "r/GEMINI.md", Base: "r", Tool: gemini, Place: &Place{imports: syntax}, Text: text}
			if err := NewReader(snap, Options{}).expand(file, 0); err != nil {
				t.Fatal(err)
			}
			body := rule.Join(file.Pieces)
			lost := strings.Count(body, "KEEP") < strings.Count(text, " KEEP ") && !strings.Contains(text, "[")
			if lost || strings.Count(body, "S3CR3T") > strings.Count(text, "S3CR3T") || strings.Contains(body, "\x00") {
				t.Fatalf("%q gives %q", text, body)
			}
		}
	})
}
