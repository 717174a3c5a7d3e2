//go:build unix

package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"dshrules/convert"
	"dshrules/gitscan/gittest"
)

func manyRules(version string) gittest.Files {
	files := gittest.Files{}
	for i := range 150 {
		files[fmt.Sprintf(".roo/rules/r%d.md", i)] = fmt.Sprintf("Rule %d, %s.\n", i, version)
	}
	files[".roo/rules/z.md"] = strings.Repeat(version+" words\n", 4000)
	return files
}

// staleRepo returns a folder whose output is old, that output, and the output that is wanted.
func staleRepo(t *testing.T) (dir string, old, wanted gittest.Files) {
	dir = t.TempDir()
	manyRules("new").Write(t, dir)
	dshrules(dir, "convert").ok(t)
	wanted = tree(t, dir+"/.dsh")
	manyRules("old").Write(t, dir)
	dshrules(dir, "convert").ok(t)
	manyRules("new").Write(t, dir)
	return dir, tree(t, dir+"/.dsh"), wanted
}

func assertRepaired(t *testing.T, dir string, old, wanted gittest.Files) {
	t.Helper()
	rules := tree(t, dir+"/.dsh/rules")
	if len(rules) != len(old) {
		t.Fatalf("%d files are left of %d", len(rules), len(old))
	}
	for name, text := range rules {
		if text != old["rules/"+name] && text != wanted["rules/"+name] {
			t.Fatalf("%s is neither old nor new", name)
		}
	}
	dshrules(dir, "convert").ok(t)
	if entries, _ := os.ReadDir(dir + "/.dsh"); !maps.Equal(tree(t, dir+"/.dsh"), wanted) || len(entries) != 1 {
		t.Fatalf("the next run left %v", entries)
	}
}

func TestFullDiskChangesNothing(t *testing.T) {
	dir, old, wanted := staleRepo(t)
	out, err := exec.Command("sh", "-c", `ulimit -f 8; exec dshrules convert -C "$0"`, dir).CombinedOutput()
	if exitStatus(err) != 2 || !strings.Contains(string(out), "nothing was written") || !maps.Equal(tree(t, dir+"/.dsh"), old) {
		t.Fatalf("%v: %s", err, out)
	}
	assertRepaired(t, dir, old, wanted)
}

func TestKillInMidWrite(t *testing.T) {
	// A round in which the program ends first shows nothing, so this goes on until some have not.
	for round, interrupted := 0, 0; interrupted < 4; round++ {
		if round == 100 {
			t.Fatal("the program was never killed in time")
		}
		dir, old, wanted := staleRepo(t)
		cmd := exec.Command("dshrules", "convert", "-C", dir)
		must(t, cmd.Start())
		for range 50000 {
			if staging, _ := filepath.Glob(dir + "/.dsh/.dshrules-*"); staging != nil {
				break
			}
		}
		time.Sleep(time.Duration(round%6) * time.Millisecond)
		_ = cmd.Process.Kill()
		if cmd.Wait() != nil {
			interrupted++
		}
		assertRepaired(t, dir, old, wanted)
	}
}

func TestTwoRunsAtOnce(t *testing.T) {
	for range 4 {
		dir, old, wanted := staleRepo(t)
		first, second := exec.Command("dshrules", "convert", "-C", dir), exec.Command("dshrules", "convert", "-C", dir)
		must(t, errors.Join(first.Start(), second.Start(), first.Wait(), second.Wait()))
		assertRepaired(t, dir, old, wanted)
	}
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

// unprivileged runs dshrules with no git, as a user whom permissions bind.
// Under root that is another user, who does not own the checkout.
func unprivileged(t *testing.T, dir string, args ...string) (string, int) {
	program, err := exec.LookPath("dshrules")
	must(t, err)
	copied := filepath.Join(t.TempDir(), "dshrules")
	must(t, os.WriteFile(copied, []byte(read(t, program)), 0o777))
	must(t, os.Chmod(filepath.Dir(filepath.Dir(copied)), 0o755))
	cmd := exec.Command(copied, append(args, "-C", dir)...)
	cmd.Env = []string{"PATH="}
	if os.Getuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	out, err := cmd.CombinedOutput()
	return string(out), exitStatus(err)
}

func chmod(t *testing.T, name string, mode os.FileMode) {
	must(t, os.Chmod(name, mode))
	t.Cleanup(func() { _ = os.Chmod(name, 0o777) })
}

func TestReadOnlyOutput(t *testing.T) {
	dir, old, wanted := staleRepo(t)
	chmod(t, dir+"/.dsh", 0o777)
	chmod(t, dir+"/.dsh/rules", 0o555)
	if out, status := unprivileged(t, dir, "convert"); status != 2 || !strings.Contains(out, "permission denied") || !maps.Equal(tree(t, dir+"/.dsh"), old) {
		t.Fatalf("exit status %d: %s", status, out)
	}
	must(t, os.Chmod(dir+"/.dsh/rules", 0o777))
	assertRepaired(t, dir, old, wanted)
}

func TestAnotherUsersCheckoutWithUnreadableFolders(t *testing.T) {
	dir := gittest.Repo(t, gittest.Files{".cursorrules": "Still read.", ".kiro/steering/a.md": "Hidden.", "data/x": ""})
	if out, status := unprivileged(t, dir, "convert", "--stdout", "--rev", "HEAD"); status != 0 || !strings.Contains(out, "Hidden.") {
		t.Fatalf("exit status %d: %s", status, out)
	}
	chmod(t, dir+"/.kiro/steering", 0)
	chmod(t, dir+"/data", 0)
	out, status := unprivileged(t, dir, "convert", "--stdout")
	if status != 1 || !strings.Contains(out, "Still read.") || !strings.Contains(out, "cannot list the folder data") || !strings.Contains(out, ".kiro/steering/a.md:1: error") {
		t.Fatalf("exit status %d: %s", status, out)
	}
}

func TestFilesPastALimitFailAlone(t *testing.T) {
	dir := t.TempDir()
	files := gittest.Files{
		".windsurfrules": "Still converted.", ".cursorrules": "", "GEMINI.md": "@./0.md", "5.md": "The end.",
		".cursor/rules/braces.mdc": "---\nglobs: " + strings.Repeat("{a,b}", 40) + "\n---\nText.",
		".cursor/rules/self":       "-> .", ".cursor/rules/up": "-> ..", ".roorules": "-> .roorules",
		// goldmark alone needs minutes for each of these.
		"WARP.md": strings.Repeat("*a_ ", 250000), "QWEN.md": strings.Repeat("> ", 500000), ".rules": strings.Repeat("[a](", 250000),
	}
	for i := range 5 {
		files[fmt.Sprint(i, ".md")] = strings.Repeat(fmt.Sprintf("Text.\n\n@./%d.md\n\n", i+1), 50)
	}
	files.Write(t, dir)
	must(t, errors.Join(os.Truncate(dir+"/.cursorrules", 2<<30), syscall.Mkfifo(dir+"/.clinerules", 0o666), syscall.Mkfifo(dir+"/.gitignore", 0o666)))
	got := map[string]convert.Row{}
	for _, a := range dshrules(dir, "scan", "--json").parse(t).Files {
		got[a.Path] = a
	}
	for name, want := range map[string]string{
		".cursorrules": "failed 1 MiB", "GEMINI.md": "failed 1 MiB", ".cursor/rules/braces.mdc": "failed 1,024",
		".clinerules": "skipped regular", ".roorules": "skipped loop", ".windsurfrules": "converted ", "WARP.md": "converted ",
		"QWEN.md": "converted ", ".rules": "converted ",
	} {
		if status, reason, _ := strings.Cut(want, " "); string(got[name].Status) != status || !strings.Contains(got[name].Reason, reason) {
			t.Errorf("%s: got %s, %q", name, got[name].Status, got[name].Reason)
		}
	}
}

func TestHostileNamesStayText(t *testing.T) {
	const hostile = "::error::x\n::error::y\x1b[31m##[error]\u202e<img src=x>|"
	dir, summary := t.TempDir(), filepath.Join(t.TempDir(), "summary")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	files := gittest.Files{hostile + "/.cursor/rules/a.mdc": "---\nglobs: \x1b[0m]##[error]*\n---\nOld.\n", hostile + "/.kiro/steering/a.md": "---\na: b"}
	files.Write(t, dir)
	dshrules(dir, "convert")
	gittest.Files{hostile + "/.cursor/rules/a.mdc": "---\nglobs: *.x\n---\n" + hostile}.Write(t, dir)
	for _, line := range []string{
		"check", "check --format json", "check --format github", "check --format sarif", "scan", "scan --json",
		"convert --dry-run", "migrate --dry-run", "explain " + hostile[:10] + "/a.x",
	} {
		got := dshrules(dir, strings.Fields(line)...)
		for printed := range strings.Lines(got.stdout + got.stderr) {
			isCommand := strings.HasPrefix(strings.TrimSpace(printed), "::")
			isOurs := line == "check --format github" && strings.Contains(printed, ",title=dshrules ")
			if isCommand && !isOurs || strings.ContainsAny(printed, "\x1b\u202e") || strings.Contains(printed, "##[") {
				t.Errorf("%s printed %q", line, printed)
			}
		}
	}
	if text := read(t, summary); strings.Contains(text, "<img") || !strings.Contains(text, `&#60;img src=x&#62;\|`) {
		t.Errorf("the summary is %s", text)
	}
}
