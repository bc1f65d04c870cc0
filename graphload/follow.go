package graphload

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"tfgraph/graphload/source"
	"tfgraph/graphload/workdir"
)

// pollInterval is how often a followed file is checked for more.
const pollInterval = 100 * time.Millisecond

// Follower reads a log as it grows. The file need not exist yet, and may be truncated or replaced.
type Follower struct {
	loader Loader
	path   string
	beside []*file
	config *workdir.Config

	mu       sync.Mutex
	file     *file
	revision int
	caughtUp bool
}

// Follow reads the inputs beside a log, and prepares to read the log itself. Call Run to start.
// A directory gives only source positions: Terraform is at work in it, so it is asked nothing.
func (l Loader) Follow(ctx context.Context, path string, beside ...string) (*Follower, error) {
	files, config, err := l.loadAll(ctx, beside)
	return &Follower{loader: l, path: path, beside: files, config: config, file: newFile(path)}, err
}

var errRestarted = errors.New("the file was truncated or replaced")

// Run reads until ctx ends or the log turns out to be unreadable.
func (f *Follower) Run(ctx context.Context) error {
	for {
		handle, err := os.Open(f.path)
		if err == nil {
			err = f.read(ctx, handle)
		} else if errors.Is(err, os.ErrNotExist) {
			err = pause(ctx)
		}
		if err != nil && !errors.Is(err, errRestarted) {
			return err
		}
	}
}

func (f *Follower) read(ctx context.Context, handle *os.File) error {
	defer handle.Close()
	current := newFile(f.path)
	defer current.abandon()
	f.update(func() { f.file, f.caughtUp = current, false })
	tail := &tailReader{ctx: ctx, handle: handle, atEnd: func() { f.mu.Lock(); f.caughtUp = true; f.mu.Unlock() }}
	scanner := source.Scanner{Live: true}
	err := scanner.Scan(ctx, tail, func(block source.Block) (err error) {
		f.update(func() { err = current.consume(block) })
		return err
	})
	if err == nil { // only an archive ends, and it will not grow
		<-ctx.Done()
		return ctx.Err()
	}
	return err
}

func (f *Follower) update(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
	f.revision++
}

// Revision changes whenever a Snapshot would. caughtUp is set once the end of the file has been reached.
func (f *Follower) Revision() (revision int, caughtUp bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.revision, f.caughtUp
}

// Snapshot returns what has been read so far. Later reading does not change it.
func (f *Follower) Snapshot() *Inputs {
	f.mu.Lock()
	defer f.mu.Unlock()
	in := f.loader.assemble(append(slices.Clip(f.beside), f.file))
	in.Config = f.config
	return in
}

// tailReader waits at the end of a file for more.
type tailReader struct {
	ctx    context.Context
	handle *os.File
	offset int64
	atEnd  func()
}

func (t *tailReader) Read(buffer []byte) (int, error) {
	for {
		n, err := t.handle.ReadAt(buffer, t.offset)
		if t.offset += int64(n); n > 0 {
			return n, nil
		}
		if err != io.EOF {
			return 0, err
		}
		t.atEnd()
		if err := pause(t.ctx); err != nil {
			return 0, err
		}
		opened, err := t.handle.Stat()
		if err != nil {
			return 0, err
		}
		if named, err := os.Stat(t.handle.Name()); opened.Size() < t.offset || err == nil && !os.SameFile(opened, named) {
			return 0, errRestarted
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pollInterval):
		return nil
	}
}
