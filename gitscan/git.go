package gitscan

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// command prepares git with fsmonitor off, so that a repository's config runs nothing.
func (r *repo) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir = r.start
	if os.Getenv("GIT_DIR") != "" {
		cmd.Dir = r.root
	}
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	cmd.Stderr = &bytes.Buffer{}
	return cmd
}

// git runs the executable for what go-git cannot read; cause says what that is.
func (r *repo) git(cause string, args ...string) (string, error) {
	cmd := r.command(args...)
	var out strings.Builder
	cmd.Stdout = &out
	if err := cmd.Run(); err != nil {
		return "", gitFailure(cmd, cause, err)
	}
	return out.String(), nil
}

var errNoGit = errors.New("reading it takes the git program, which is not on PATH")

func gitFailure(cmd *exec.Cmd, cause string, err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("%s; %w", cause, errNoGit)
	}
	said := strings.Join(strings.Fields(fmt.Sprint(cmd.Stderr)), " ")
	return fmt.Errorf("git %s: %s", cmd.Args[3], cmp.Or(said, err.Error()))
}

// parseEntry makes a File from the fields that ls-files and ls-tree print.
func parseEntry(mode, id, name string) File {
	bits, _ := strconv.ParseUint(mode, 8, 32)
	raw, _ := hex.DecodeString(id)
	return File{Path: name, id: string(raw), Kind: kindOfMode(uint32(bits))}
}

const (
	modeMask    = 0o170000
	modeTree    = 0o040000
	modeSymlink = 0o120000
	modeGitlink = 0o160000
)

func kindOfMode(mode uint32) Kind {
	switch mode & modeMask {
	case modeSymlink:
		return Symlink
	case modeGitlink:
		return Project
	case modeTree:
		return Folder
	}
	return Regular
}

// catFile is one running `git cat-file --batch`.
type catFile struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

func startCatFile(r *repo, cause string) (*catFile, error) {
	cmd := r.command("cat-file", "--batch")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return nil, gitFailure(cmd, cause, err)
	}
	return &catFile{cmd, in, bufio.NewReader(out)}, nil
}

// read returns one object. After an error the process is of no further use.
func (c *catFile) read(id string, limit int64) ([]byte, error) {
	_, sendErr := fmt.Fprintf(c.in, "%x\n", id)
	header, err := c.out.ReadString('\n')
	if err = cmp.Or(sendErr, err); err != nil {
		c.stop()
		return nil, gitFailure(c.cmd, "", err)
	}
	var name, kind string
	var size int64
	if _, err := fmt.Sscan(header, &name, &kind, &size); err != nil {
		return nil, fmt.Errorf("object %x is missing from the repository", id)
	}
	if size > limit {
		return nil, ErrTooLarge
	}
	data := make([]byte, size+1) // git ends each object with a newline
	_, err = io.ReadFull(c.out, data)
	return data[:size], err
}

func (c *catFile) stop() {
	_ = c.in.Close()
	_ = c.cmd.Process.Kill() // it may be writing an object that nobody will read
	_ = c.cmd.Wait()
}
