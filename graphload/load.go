package graphload

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/hashicorp/go-hclog"

	"tfgraph/graphload/engine"
	"tfgraph/graphload/source"
	"tfgraph/graphload/workdir"
)

// StdinName is the file name in positions for input from a pipe.
const StdinName = "stdin"

// Loader reads inputs. The zero value reads files and directories.
type Loader struct {
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Engine overrides the release that the inputs name.
	Engine engine.Engine
	// Binary is the program to ask for a directory's graph and state; by default terraform, else tofu.
	Binary string
	Log    hclog.Logger
	// Progress, if set, is called from another goroutine as an input is read. total is 0 if unknown.
	Progress func(name string, done, total int64)
}

// Load reads the paths: files, directories and "-".
func (l Loader) Load(ctx context.Context, paths ...string) (*Inputs, error) {
	files, config, err := l.loadAll(ctx, paths)
	if err != nil {
		return nil, err
	}
	in := l.assemble(files)
	for _, f := range files {
		if err := f.check(in); err != nil {
			return nil, err
		}
	}
	if config != nil && len(in.Graphs) == 0 && len(in.Runs) == 0 {
		answers, err := l.ask(ctx, config, in.State == nil)
		if err != nil {
			return nil, err
		}
		in = l.assemble(append(files, answers...))
	}
	in.Config = config
	return in, nil
}

// loadAll reads each path once. config is nil unless one is a directory.
func (l Loader) loadAll(ctx context.Context, paths []string) (files []*file, config *workdir.Config, err error) {
	for i, path := range paths {
		info, statErr := os.Stat(path)
		switch {
		case slices.Contains(paths[:i], path):
		case statErr != nil || !info.IsDir():
			f, err := l.loadPath(ctx, path)
			if err != nil {
				return nil, nil, err
			}
			files = append(files, f)
		case config != nil:
			return nil, nil, fmt.Errorf("%s and %s are both directories; tfgraph reads one configuration at a time", config.Dir, path)
		default:
			if config, err = workdir.ReadConfig(path); err != nil {
				return nil, nil, &Error{File: path, Err: err}
			}
		}
	}
	return files, config, nil
}

func (l Loader) log() hclog.Logger {
	if l.Log == nil {
		return hclog.NewNullLogger()
	}
	return l.Log
}

func (l Loader) loadPath(ctx context.Context, path string) (*file, error) {
	if path == "-" {
		return l.read(ctx, StdinName, l.Stdin, 0)
	}
	handle, err := os.Open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &Error{File: path, Err: pathErr.Err}
	}
	defer handle.Close()
	var size int64
	if info, err := handle.Stat(); err == nil {
		size = info.Size()
	}
	return l.read(ctx, path, handle, size)
}

func (l Loader) read(ctx context.Context, name string, r io.Reader, size int64) (*file, error) {
	l.log().Debug("reading", "input", name, "bytes", size)
	if l.Progress != nil {
		r = &progressReader{Reader: r, report: func(done int64) { l.Progress(name, done, size) }}
	}
	f := newFile(name)
	defer f.abandon()
	var scanner source.Scanner
	if err := scanner.Scan(ctx, r, f.consume); err != nil {
		return nil, locate(err, name, 0)
	}
	if scanner.Truncated {
		f.notices = append(f.notices, name+": the archive is cut short; tfgraph read what there is")
	}
	err := f.finish()
	l.log().Debug("read", "input", name, "graphs", len(f.graphs), "states", len(f.states), "plans", len(f.plans))
	return f, err
}

// ask reads what Terraform says of a directory, and notes its release in config.
func (l Loader) ask(ctx context.Context, config *workdir.Config, wantState bool) ([]*file, error) {
	if l.Progress != nil {
		l.Progress("asking Terraform for the graph and state", 0, 0)
	}
	answers, err := workdir.Ask(ctx, config.Dir, l.Binary, wantState, l.log())
	if err != nil {
		return nil, &Error{File: config.Dir, Err: cmp.Or(ctx.Err(), err)}
	}
	config.Engine = answers.Engine
	var files []*file
	for _, answer := range answers.Outputs {
		f, err := l.read(ctx, answer.Command, bytes.NewReader(answer.Text), 0)
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

type progressReader struct {
	io.Reader
	done   int64
	report func(done int64)
}

func (p *progressReader) Read(buffer []byte) (int, error) {
	n, err := p.Reader.Read(buffer)
	p.done += int64(n)
	p.report(p.done)
	return n, err
}

// Error is a fault in an input.
type Error struct {
	File string
	// Line is 0 if the fault has none.
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.File, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

func locate(err error, name string, line int) error {
	if _, located := errors.AsType[*Error](err); located || err == nil {
		return err
	}
	return &Error{File: name, Line: line, Err: err}
}
