package main

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"dshrules/convert/finding"
	"dshrules/gitscan"
	"dshrules/gitscan/gittest"
)

// leftBy010 lays down a repository as release 0.1.0 left it.
func leftBy010(t *testing.T, name string, change func(text string) string) string {
	archive, err := txtar.ParseFile(root + "/testdata/upgrade/" + name + ".txtar")
	must(t, err)
	files := filesOf(archive, "")
	for name, text := range files {
		if strings.HasPrefix(name, ".dsh/") {
			files[name] = change(text)
		}
	}
	return gittest.Repo(t, files)
}

func asItWas(text string) string { return text }

func assertNothingIsLost(t *testing.T, dir string) {
	t.Helper()
	output := strings.Join(slices.Collect(maps.Values(tree(t, dir+"/.dsh"))), "")
	for _, r := range plan(t, dir, gitscan.Options{}).Loaded {
		output += r.Body // with the files that it includes
	}
	for _, text := range []string{"lines < 80", "Keep them thin", "Rotate them", "先备份", "Name every index", "Only answer", "Be brief"} {
		if !strings.Contains(output, text) {
			t.Errorf("%q is lost", text)
		}
	}
	for _, f := range dshrules(dir, "check", "--format", "json").parse(t).Findings {
		if f.Severity == finding.Error || f.Code == "not-loaded" {
			t.Errorf("%+v", f)
		}
	}
}

func TestOneConvertTakesOverTheOutputOf010(t *testing.T) {
	windowsCheckout := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for _, target := range []string{"rules", "manifest"} {
		for _, checkout := range []func(string) string{asItWas, windowsCheckout} {
			dir := leftBy010(t, target, checkout)
			dshrules(dir, "convert").ok(t)
			assertNothingIsLost(t, dir)
		}
		dir := leftBy010(t, target, asItWas)
		if account := dshrules(dir, "migrate", "--remove-sources").ok(t).stdout; strings.Contains(account, "edited") {
			t.Errorf("%s: %s", target, account)
		}
		assertNothingIsLost(t, dir)
	}
}

func TestEditsThat010DidNotNoticeAreKept(t *testing.T) {
	for _, edit := range [][2]string{{"lines < 80", "lines > 80"}, {`"**/*.sql"`, `"*.sql"`}, {"paths:", "tags: []\npaths:"}} {
		dir := leftBy010(t, "rules", func(text string) string { return strings.ReplaceAll(text, edit[0], edit[1]) })
		if got := dshrules(dir, "convert"); got.status != 2 || !strings.Contains(got.stderr, "move the edit to its source") {
			t.Errorf("%q: %+v", edit, got)
		}
	}
}

func TestForceReplacesWhatOnlyAFormatterMayHaveChanged(t *testing.T) {
	formatted := leftBy010(t, "rules", func(text string) string { return strings.ReplaceAll(text, "lines < 80", `lines \< 80`) })
	dshrules(formatted, "convert", "--force").ok(t)
	assertNothingIsLost(t, formatted)
	reworded := leftBy010(t, "rules", func(text string) string { return strings.ReplaceAll(text, "lines < 80", "lines < 90") })
	if got := dshrules(reworded, "convert", "--force"); got.status != 2 {
		t.Errorf("%+v", got)
	}
}

func TestAMigrationBy010StaysAsItIs(t *testing.T) {
	dir := leftBy010(t, "migrated", asItWas)
	assertNothingIsLost(t, dir)
	before := tree(t, dir)
	dshrules(dir, "migrate").ok(t)
	if after := tree(t, dir); !maps.Equal(before, after) {
		t.Errorf("another migrate changed it:\n%q", after)
	}
	dshrules(dir, "migrate", "--remove-sources").ok(t)
	assertNothingIsLost(t, dir)
}
