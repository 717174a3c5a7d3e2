package gitscan

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"

	"github.com/go-git/go-git/v5/plumbing"
)

// catFile is one running `git cat-file --batch`.
type catFile struct {
	cmd      *gitCommand
	requests io.WriteCloser
	answers  *bufio.Reader

	// endMark is a name that no object has. It is asked for after each object, and
	// git's "missing" then shows where that object ends. Counting bytes would wait
	// for ever where a damaged object is shorter than git says.
	endMark string
}

func startCatFile(r *repo, reason string) (*catFile, error) {
	cmd := r.gitCommand(reason, "cat-file", "--batch")
	cmd.Env = append(cmd.Env, "GIT_NO_REPLACE_OBJECTS=1") // the store has applied them already
	requests, requestsErr := cmd.StdinPipe()
	answers, answersErr := cmd.StdoutPipe()
	if err := cmp.Or(requestsErr, answersErr, cmd.Start()); err != nil {
		return nil, cmd.explain(err)
	}
	return &catFile{cmd: cmd, requests: requests, answers: bufio.NewReader(answers), endMark: "end " + rand.Text()}, nil
}

// read returns one object. After any error but ErrTooLarge, the caller must stop the process.
func (c *catFile) read(id objectID, limit int64) (object, error) {
	if _, err := fmt.Fprintf(c.requests, "%s\n%s\n", id, c.endMark); err != nil {
		return object{}, c.explainExit(err)
	}
	answered := c.cmd.awaitAnswer()
	header, err := c.answers.ReadString('\n')
	answered()
	if err != nil {
		return object{}, c.explainExit(err)
	}
	var name, kindName string
	var size int64
	if _, err := fmt.Sscan(header, &name, &kindName, &size); err != nil {
		return object{}, fmt.Errorf("object %s is missing from the repository; run `git fsck`", id)
	}
	kind, _ := plumbing.ParseObjectType(kindName) // an unknown kind gives a wrong hash
	verifier := newObjectVerifier(id, kind, size, limit)
	if err := c.copyToEndMark(verifier); err != nil {
		return object{}, c.explainExit(err)
	}
	found, err := verifier.result()
	if errors.Is(err, errWrongHash) {
		return object{}, damagedObject(id, err)
	}
	return found, err
}

// copyToEndMark copies an object's content and the line end that git adds to it.
func (c *catFile) copyToEndMark(to io.Writer) error {
	lastLine := c.endMark + " missing\n"
	for {
		line, err := c.answers.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
		if string(line) == lastLine {
			return nil
		}
		if _, err := to.Write(line); err != nil {
			return err
		}
	}
}

// explainExit waits for a process that has closed its pipes, to report what it said.
func (c *catFile) explainExit(err error) error {
	c.stop()
	return c.cmd.explain(err)
}

func (c *catFile) stop() {
	_ = c.requests.Close()
	_ = c.cmd.Process.Kill() // it may be writing an answer that nobody will read
	_ = c.cmd.Wait()
}
