// Package live turns a growing log into a series of inputs, each brought up to the present.
package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"tfgraph/graphload"
	"tfgraph/graphload/run"
)

const (
	checkInterval = 100 * time.Millisecond
	showInterval  = time.Second
)

// Log is a followed file and the inputs given beside it.
type Log struct {
	Path   string
	beside []string
}

// Choose follows the first of the paths that is a file or does not exist yet.
func Choose(paths []string) (Log, error) {
	i := slices.IndexFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return path != "-" && (err != nil || info.Mode().IsRegular())
	})
	if i < 0 {
		return Log{}, errors.New("--follow needs the path of a log, as in `tfgraph --follow run.log`; the file need not exist yet")
	}
	return Log{Path: paths[i], beside: slices.Concat(paths[:i], paths[i+1:])}, nil
}

// Latest returns the number, from 1, of the log's last run, or 0 if it has none.
func (l Log) Latest(in *graphload.Inputs) int {
	for i, r := range slices.Backward(in.Runs) {
		if r.File == l.Path {
			return i + 1
		}
	}
	return 0
}

// Quiet is how long ago the log last grew. It goes by the file, since old releases log no time zone.
func (l Log) Quiet() time.Duration {
	info, err := os.Stat(l.Path)
	if err != nil {
		return 0
	}
	return max(time.Since(info.ModTime()), 0)
}

// Watch calls show about once a second, until that returns false, ctx ends or the log turns out to be unreadable.
func (l Log) Watch(ctx context.Context, loader graphload.Loader, show func(*graphload.Inputs) (more bool)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	follower, err := loader.Follow(ctx, l.Path, l.beside...)
	if err != nil {
		return err
	}
	stopped := make(chan error, 1)
	go func() {
		defer func() {
			if fault := recover(); fault != nil { // `tfgraph run` must live to pass on Terraform's exit status
				stopped <- fmt.Errorf("reading %s: %v", l.Path, fault)
			}
		}()
		stopped <- follower.Run(ctx)
	}()
	var in *graphload.Inputs
	seen, shown, going := -1, -1, false
	for pause := checkInterval; ; {
		select {
		case err := <-stopped:
			return err
		case <-time.After(pause):
		}
		// What is there already is read first. An archive never counts as caught up; it only stops changing.
		revision, caughtUp := follower.Revision()
		if changing := revision != seen; changing && !caughtUp {
			seen, pause = revision, checkInterval
			continue
		}
		began := time.Now()
		if revision != shown || going {
			in, shown = follower.Snapshot(), revision
			going = l.extend(in)
		}
		if !show(in) {
			return nil
		}
		// Terraform shares the machine, so a large run is looked at less often.
		pause = max(showInterval, 10*time.Since(began))
	}
}

// extend brings the last run up to the present, and reports whether it is still going on.
func (l Log) extend(in *graphload.Inputs) bool {
	latest := l.Latest(in)
	if latest == 0 {
		return false
	}
	r := in.Runs[latest-1]
	r.ExtendTo(r.Duration + l.Quiet())
	return r.Outcome == run.Unfinished && !r.Stopped
}
