package gitscan

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// gitCommand is one run of the git program, for what this package cannot read itself.
type gitCommand struct {
	*exec.Cmd
	subcommand string
	reason     string // why git is needed, for a user who does not have it
	stderr     strings.Builder
}

var errNoGit = errors.New("reading it takes the git program, which is not on PATH")

func (r *repo) gitCommand(reason, subcommand string, args ...string) *gitCommand {
	cmd := &gitCommand{subcommand: subcommand, reason: reason}
	// With fsmonitor on, git would run a program that the repository's config names.
	cmd.Cmd = exec.Command("git", append([]string{"-c", "core.fsmonitor=false", subcommand}, args...)...)
	cmd.Stderr = &cmd.stderr
	cmd.Dir = r.start
	if os.Getenv("GIT_DIR") != "" {
		cmd.Dir = r.root
	}
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	if r.foundIn != "" {
		// git would pass over a repository with a damaged HEAD, and answer from one around it.
		cmd.Env = append(cmd.Env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(r.foundIn))
	}
	return cmd
}

// runGit returns what git prints.
func (r *repo) runGit(reason, subcommand string, args ...string) (string, error) {
	cmd := r.gitCommand(reason, subcommand, args...)
	var stdout strings.Builder
	cmd.Stdout = &stdout
	if err := cmd.Run(); err != nil {
		return "", cmd.explain(err)
	}
	return stdout.String(), nil
}

// explain words the failure of a command that has ended, or never started.
func (c *gitCommand) explain(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s; %w", c.reason, errNoGit)
	}
	message := strings.Join(strings.Fields(c.stderr.String()), " ")
	return fmt.Errorf("git %s: %s", c.subcommand, cmp.Or(message, err.Error()))
}
