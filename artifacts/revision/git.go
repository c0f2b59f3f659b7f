package revision

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tas-audit/tas-audit/artifacts/internal/decode"
)

type repository struct {
	dir string
	// gitDir is set only for a submodule that has no folder of its own.
	gitDir string
}

func (r repository) command(args ...string) *exec.Cmd {
	options := []string{"-c", "protocol.allow=never", "-c", "core.fsmonitor=false"}
	if r.gitDir != "" {
		options = append(options, "--git-dir", r.gitDir, "--work-tree", r.dir)
	}
	cmd := exec.Command("git", append(options, args...)...)
	cmd.Dir = r.dir
	// A hook is given these for the top of its own repository, and they would mislead git in any other folder.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		switch name, _, _ := strings.Cut(setting, "="); name {
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
			"GIT_OBJECT_DIRECTORY", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "PWD":
			return true
		}
		return false
	})
	// GIT_ALLOW_PROTOCOL overrides a protocol that the user's configuration allows by name.
	cmd.Env = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	return cmd
}

// run gives git's output. Its error is git's own complaint, if it made one.
func (r repository) run(args ...string) (string, error) {
	out, err := r.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		for line := range strings.Lines(string(exit.Stderr)) {
			if kind, complaint, _ := strings.Cut(line, ": "); kind == "fatal" || kind == "error" {
				return "", errors.New(strings.TrimSpace(complaint))
			}
		}
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// blob is the content of a file or link. Its reader's lock guards all but id and next.
type blob struct {
	id string
	// next is the Markdown file after this one, and so most likely the next to be read.
	next        *blob
	asked, done bool
	size        int64
	data        []byte
	err         error
}

// blobReader reads every file through one git cat-file process, which starts on first use.
type blobReader struct {
	repo repository
	// ref is the revision as the user named it, and commit the one that is read.
	ref, commit string

	mu      sync.Mutex
	closed  bool
	process *exec.Cmd
	stdin   io.WriteCloser
	stdout  io.ReadCloser
	answers *bufio.Reader
	// pending were asked for and are not yet answered, oldest first.
	pending []*blob
}

// readAhead keeps git busy while the caller works. This many requests fit in the smallest pipe, so asking never blocks.
const readAhead = 48

func (r *blobReader) load(b *blob) (data []byte, size int64, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for !b.done && !r.closed {
		if r.process == nil {
			if err := r.start(); err != nil {
				return nil, 0, err
			}
		}
		r.ask(b)
		r.receive()
	}
	if r.closed {
		return nil, 0, fs.ErrClosed
	}
	return b.data, b.size, b.err
}

func (r *blobReader) start() (err error) {
	process := r.repo.command("cat-file", "--batch")
	if r.stdin, err = process.StdinPipe(); err != nil {
		return err
	}
	if r.stdout, err = process.StdoutPipe(); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		// Not wrapped: a missing folder or program must not read as a file that the revision lacks.
		return errors.New("git did not start: " + err.Error())
	}
	r.process, r.answers = process, bufio.NewReaderSize(r.stdout, 64<<10)
	return nil
}

func (r *blobReader) ask(wanted *blob) {
	if wanted.asked && len(r.pending) > readAhead/2 {
		return
	}
	var requests []byte
	for b, n := wanted, 0; b != nil && n < readAhead && (b == wanted || len(r.pending) < readAhead); b, n = b.next, n+1 {
		if !b.asked {
			b.asked, r.pending = true, append(r.pending, b)
			requests = append(append(requests, b.id...), '\n')
		}
	}
	if len(requests) > 0 {
		_, _ = r.stdin.Write(requests) // If git has gone, receive finds out.
	}
}

// receive reads the oldest answer. Some versions of git die on an object that a partial clone lacks, which fails that file alone.
func (r *blobReader) receive() {
	b := r.pending[0]
	b.done, r.pending = true, r.pending[1:]
	if !r.readAnswer(b) {
		b.data, b.err = nil, fmt.Errorf("git does not have its content at the merge base with %q; %s", r.ref, refetch)
		r.stop()
	}
}

func (r *blobReader) readAnswer(b *blob) bool {
	header, err := r.answers.ReadString('\n')
	size, isBlob := strings.CutPrefix(header, b.id+" blob ")
	if err != nil || !isBlob {
		return false
	}
	if b.size, err = strconv.ParseInt(strings.TrimSpace(size), 10, 64); err != nil || b.size < 0 {
		return false
	}
	if b.size > decode.EvidenceLimit {
		b.err = fmt.Errorf("%w of %d MiB", errTooLarge, decode.EvidenceLimit>>20)
		r.stop()
		return true
	}
	withNewline := make([]byte, b.size+1)
	_, err = io.ReadFull(r.answers, withNewline)
	b.data = withNewline[:b.size]
	return err == nil
}

// stop ends git by closing both its pipes. Its exit status says nothing more than its answers did.
func (r *blobReader) stop() {
	if r.process == nil {
		return
	}
	_, _ = r.stdin.Close(), r.stdout.Close()
	_ = r.process.Wait()
	for _, b := range r.pending {
		b.asked = false
	}
	r.process, r.pending = nil, nil
}

func (r *blobReader) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	r.stop()
}
