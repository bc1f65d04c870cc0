package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/hashicorp/go-hclog"
	"github.com/pkg/profile"
	"github.com/spf13/cobra"

	"tfgraph/analysis"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/engine"
)

// app holds the global flags and what they set up.
type app struct {
	streams
	logLevel, profileKind, engineName, binary string

	log      hclog.Logger
	engine   engine.Engine
	profiler interface{ Stop() }
}

func (a *app) bindGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&a.engineName, "engine", "", "the `release` to assume, such as terraform@0.12.31 or opentofu@1.11.5 (default: read from the log or state)")
	flags.StringVar(&a.binary, "binary", "", "the `program` to ask for a directory's graph and state (default: terraform, else tofu)")
	choiceFlag(root, flags, &a.logLevel, "log-level", "warn", "tfgraph's own log, on stderr", "trace", "debug", "info", "warn", "error", "off")
	choiceFlag(root, flags, &a.profileKind, "profile", "", "profile tfgraph itself, into cpu.pprof or mem.pprof", "cpu", "mem")
	root.PersistentPreRunE = func(*cobra.Command, []string) error { return a.start() }
}

func (a *app) start() (err error) {
	a.log = hclog.New(&hclog.LoggerOptions{Name: "tfgraph", Level: hclog.LevelFromString(a.logLevel), Output: a.err})
	if a.engineName != "" {
		if a.engine, err = engine.Parse(a.engineName); err != nil {
			return fmt.Errorf("--engine: %w", err)
		}
	}
	if a.profileKind != "" {
		mode := profile.CPUProfile
		if a.profileKind == "mem" {
			mode = profile.MemProfileAllocs
		}
		a.profiler = profile.Start(mode, profile.ProfilePath("."), profile.NoShutdownHook, profile.Quiet)
	}
	return nil
}

func (a *app) stopProfile() {
	if a.profiler != nil {
		a.profiler.Stop()
		a.notice("wrote " + a.profileKind + ".pprof; open it with `go tool pprof`")
	}
}

func (a *app) notice(message string) { fmt.Fprintln(a.err, "tfgraph:", phrase.Printable(message)) }

// interruptible ends the context on Ctrl-C, for work that has something to clean up.
// Elsewhere the signal simply ends the program.
func interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

func (a *app) loader() graphload.Loader {
	return graphload.Loader{Stdin: a.in, Engine: a.engine, Binary: a.binary, Log: a.log}
}

// inputPaths applies the defaults: a pipe if there is one, else the current directory.
func (a *app) inputPaths(args []string) []string {
	switch {
	case len(args) > 0:
		return args
	case a.inputIsPiped():
		return []string{"-"}
	}
	return []string{"."}
}

// analyze loads the inputs, showing progress and notices, and examines run number only, or all for 0.
func (a *app) analyze(ctx context.Context, args []string, only int) (*analysis.Results, error) {
	ctx, stop := interruptible(ctx)
	meter := a.startMeter()
	loader := a.loader()
	loader.Progress = meter.update
	in, err := loader.Load(ctx, a.inputPaths(args)...)
	// Some CI systems give every job an empty pipe.
	if len(args) == 0 && errors.Is(err, graphload.ErrEmpty) {
		if here, dirErr := loader.Load(ctx, "."); dirErr != nil {
			err = errors.Join(err, dirErr)
		} else {
			in, err = here, nil
			in.Notices = append(in.Notices, "stdin is empty, so this is about the current directory")
		}
	}
	meter.stop()
	stop()
	if err != nil {
		return nil, err
	}
	for _, notice := range in.Notices {
		a.notice(notice)
	}
	return analysis.Analyze(in, only)
}
