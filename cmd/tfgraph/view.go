package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"

	"tfgraph/analysis"
	"tfgraph/live"
	"tfgraph/report/ticket"
	"tfgraph/tui"
)

// view opens the interactive view, or without a terminal prints what it would show first.
func (a *app) view(cmd *cobra.Command, args []string, only int, follow bool) error {
	options := tui.Options{Loader: a.loader(), Paths: a.inputPaths(args), Run: only}
	if follow {
		log, err := live.Choose(args)
		if err != nil {
			return err
		}
		if only != 0 {
			return errors.New("--follow shows the latest run, so it takes no --run")
		}
		options.Follow = &log
	}
	switch {
	case a.canInteract(options.Paths):
		return a.interact(cmd.Context(), options)
	case follow:
		return a.narrate(cmd.Context(), *options.Follow)
	}
	return a.printSummary(cmd, args, only)
}

// canInteract needs a screen, and a keyboard that no input is being typed on.
func (a *app) canInteract(paths []string) bool {
	if !isTerminal(a.out) || os.Getenv("TERM") == "dumb" {
		return false
	}
	if isTerminal(a.in) {
		return !slices.Contains(paths, "-")
	}
	in, out, err := tea.OpenTTY()
	if err == nil {
		in.Close()
		out.Close()
	}
	return err == nil
}

func (a *app) interact(ctx context.Context, options tui.Options) error {
	if isTerminal(a.err) { // it would write over the view
		options.Loader.Log = hclog.NewNullLogger()
	}
	// Bubble Tea restores the terminal on SIGINT and SIGTERM by itself.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	options.WriteReport = func(results *analysis.Results) (string, error) { return ticket.Save(ctx, results, ".") }
	return tui.Run(ctx, options, tea.WithOutput(a.out))
}

// narrate says what a followed run is doing, and prints its summary when it ends or the user has had enough.
func (a *app) narrate(ctx context.Context, log live.Log) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	results, err := log.Narrate(ctx, a.loader(), a.notice)
	if results == nil {
		return err
	}
	return errors.Join(a.writeSummary(results), err)
}
