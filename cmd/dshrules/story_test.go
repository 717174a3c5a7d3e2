//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestStories runs the shell scripts in testdata/stories, each of which follows a repository over time.
func TestStories(t *testing.T) {
	project, err := filepath.Abs(root)
	must(t, err)
	names, _ := filepath.Glob(project + "/testdata/stories/*.sh")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command("bash", "-c", `. "$0"; . "$1"; echo FINISHED`, project+"/testdata/prelude.sh", name)
			cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "PROJECT="+project)
			out, _ := cmd.CombinedOutput()
			if strings.Contains(string(out), "FAULT: ") || !strings.HasSuffix(string(out), "FINISHED\n") {
				t.Errorf("%s", out)
			}
		})
	}
}
