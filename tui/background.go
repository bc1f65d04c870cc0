package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"
)

// finished is the end of some slow work, to be run on the drawing goroutine.
type finished func() tea.Cmd

// background runs work on another goroutine, where it must touch nothing that a view can change.
func background(work func() finished) tea.Cmd { return func() tea.Msg { return work() } }

// job is slow work of which only the newest result matters. One piece runs at a time,
// so that holding a key down does not pile them up.
type job struct {
	cancel context.CancelFunc
	next   func(context.Context) finished
}

func (j *job) busy() bool { return j.cancel != nil }

// stop drops whatever is under way.
func (j *job) stop() {
	if j.next = nil; j.busy() {
		j.cancel()
	}
}

// start replaces whatever is under way.
func (j *job) start(work func(context.Context) finished) tea.Cmd {
	j.stop()
	return j.follow(work)
}

// follow lets the work under way finish first, for updates that could come faster than they are done.
func (j *job) follow(work func(context.Context) finished) tea.Cmd {
	if j.busy() {
		j.next = work
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	j.cancel = cancel
	return background(func() finished {
		done := work(ctx)
		return func() tea.Cmd {
			wanted, next := ctx.Err() == nil, j.next
			cancel()
			j.cancel, j.next = nil, nil
			var cmds []tea.Cmd
			if next != nil {
				cmds = append(cmds, j.follow(next))
			}
			if wanted {
				cmds = append(cmds, done())
			}
			return tea.Batch(cmds...)
		}
	})
}
