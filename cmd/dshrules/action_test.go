//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"dshrules/gitscan/gittest"
)

// runner does what GitHub's runner does with the steps of action.yml that are scripts.
type runner struct {
	t    *testing.T
	temp string
}

func (r runner) run(workspace string, inputs map[string]string) (log string, status int) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run, If string
				Env     map[string]string
			}
		}
	}
	must(r.t, yaml.Unmarshal([]byte(read(r.t, root+"/action.yml")), &action))
	path, _ := filepath.Abs(root)
	for _, name := range []string{"/output", "/summary"} {
		must(r.t, os.WriteFile(r.temp+name, nil, 0o666))
	}
	for _, step := range action.Runs.Steps {
		if _, err := os.Stat(r.temp + "/dshrules/dshrules"); step.Run == "" || step.If != "" && err == nil {
			continue // another Action, or the cache has the program
		}
		cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Dir, cmd.Env = workspace, append(os.Environ(), "GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH="+path, "GITHUB_WORKSPACE="+workspace,
			"RUNNER_TEMP="+r.temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "GITHUB_OUTPUT="+r.temp+"/output", "GITHUB_STEP_SUMMARY="+r.temp+"/summary")
		for variable, expression := range step.Env {
			name := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
			value, given := inputs[name]
			if !given {
				value = action.Inputs[name].Default
			}
			cmd.Env = append(cmd.Env, variable+"="+value)
		}
		out, err := cmd.CombinedOutput()
		if log += string(out); err != nil {
			return log, exitStatus(err)
		}
	}
	return log, 0
}

func TestAction(t *testing.T) {
	origin := gittest.Repo(t, gittest.Files{
		".cursor/rules/old.mdc": "---\nglobs: gone/**\n---\nOld.\n", "pkg/.cursor/rules/go.mdc": "---\nglobs: **/*.go\n---\nGo.\n",
		"pkg/.cursorrules": "Package.\n", "pkg/a.go": "", "docs/a.md": "",
	})
	gittest.Git(t, origin, "config", "uploadpack.allowFilter", "true")
	gittest.Git(t, origin, "config", "uploadpack.allowAnySHA1InWant", "true")
	dshrules(origin, "convert").ok(t)
	gittest.Commit(t, origin)
	gittest.Git(t, origin, "checkout", "-qb", "change")
	gittest.Git(t, origin, "mv", "pkg/a.go", "pkg/a.rs")
	gittest.Files{"pkg/.cursorrules": "Changed.\n"}.Write(t, origin)
	gittest.Commit(t, origin)
	clone := func(branch string, flags ...string) string {
		dir := t.TempDir()
		gittest.Git(t, dir, append([]string{"clone", "-q", "--depth=1", "-b", branch, "file://" + origin, "."}, flags...)...)
		return dir
	}
	r := runner{t, t.TempDir()}
	for name, c := range map[string]struct {
		workspace string
		inputs    map[string]string
		status    int
		want      string
	}{
		"no inputs":    {clone("main"), nil, 0, "errors=0\nwarnings=1\nnotes=1\n"},
		"strict":       {clone("main"), map[string]string{"strict": "true"}, 1, "::warning file=.cursor/rules/old.mdc,line=2,title=dshrules dead-glob::"},
		"sparse":       {clone("change", "--filter=blob:none", "--sparse"), nil, 1, "::error file=.dsh/rules/cursor-pkg-rules.md,line=1,title=dshrules drift::"},
		"base":         {clone("change"), map[string]string{"base": "origin/main"}, 1, "errors=1\nwarnings=1\nnotes=0\n"},
		"parent":       {clone("change"), map[string]string{"base": "HEAD~1"}, 1, "| warning | pkg/.cursor/rules/go.mdc:2 |"},
		"unknown base": {clone("change"), map[string]string{"base": "$(echo main)"}, 2, "fetch-depth: 0"},
		"sarif":        {clone("change"), map[string]string{"sarif-file": "out/a.sarif", "working-directory": "pkg"}, 1, `"ruleId": "drift"`},
		"target":       {clone("main"), map[string]string{"target": "manifest", "sources": "cursor, kiro"}, 1, "the manifest is missing"},
	} {
		log, status := r.run(c.workspace, c.inputs)
		sarif, _ := os.ReadFile(c.workspace + "/out/a.sarif")
		if all := log + read(t, r.temp+"/output") + read(t, r.temp+"/summary") + string(sarif); status != c.status || !strings.Contains(all, c.want) {
			t.Errorf("%s: exit status %d:\n%s", name, status, all)
		}
	}
}
