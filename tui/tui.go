// Package tui is the interactive view. It shows the results of package analysis and computes none of its own.
//
// All fields belong to Bubble Tea's goroutine. Slow work goes through background, which
// hands its result back to that goroutine.
package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis"
	"tfgraph/graphload"
	"tfgraph/live"
	"tfgraph/tui/logfile"
)

// Options say what to show.
type Options struct {
	Loader graphload.Loader
	// Paths are the inputs, unless Follow is set.
	Paths  []string
	Follow *live.Log
	// Run is the number of the run to show first, or 0 for the telling one.
	Run int
	// WriteReport saves the anonymous report. Without it the view has no key for that.
	WriteReport func(*analysis.Results) (path string, err error)
}

// Run shows the view until the user leaves it. If that is before the inputs are read, it returns context.Canceled.
func Run(ctx context.Context, options Options, terminal ...tea.ProgramOption) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a := newApp(options)
	if slices.Contains(options.Paths, "-") {
		a.log.spool = logfile.NewSpool(options.Loader.Stdin)
		defer a.log.spool.Close()
		options.Loader.Stdin = a.log.spool
	}
	program := tea.NewProgram(a, append(terminal, tea.WithContext(ctx))...)
	options.Loader.Progress = a.progress.update
	read, failed := make(chan struct{}), make(chan error, 1)
	go func() {
		defer close(read)
		show := func(in *graphload.Inputs) { program.Send(finished(func() tea.Cmd { return a.receive(in) })) }
		if err := options.read(ctx, show); err != nil {
			failed <- err
			program.Send(finished(func() tea.Cmd { return a.fail(err) }))
		}
	}()
	// A view that closed at once would flash, and leave the terminal's answers to its queries on the shell's prompt.
	const grace = 15 * time.Millisecond
	select {
	case err := <-failed:
		return err
	case <-time.After(grace):
	}
	_, err := program.Run()
	cancel()
	// The loader has to stop any Terraform that it started, but opening a named pipe can block for good.
	const patience = 2 * time.Second
	select {
	case <-read:
	case <-time.After(patience):
	}
	switch {
	case errors.Is(err, tea.ErrInterrupted), err == nil && a.failure == nil && a.study.results == nil:
		return context.Canceled
	case err != nil:
		return err
	}
	return a.failure
}

func (o Options) read(ctx context.Context, show func(*graphload.Inputs)) error {
	if o.Follow != nil {
		return o.Follow.Watch(ctx, o.Loader, func(in *graphload.Inputs) bool {
			show(in)
			return true
		})
	}
	in, err := o.Loader.Load(ctx, o.Paths...)
	if err == nil {
		show(in)
	}
	return err
}
