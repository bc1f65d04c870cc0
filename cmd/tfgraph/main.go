// Command tfgraph profiles the dependency graphs of Terraform and OpenTofu, and explains slow, stuck and failing runs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"tfgraph/analysis/phrase"
)

// Exit statuses.
const (
	exitOK          = 0
	exitLimit       = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// exitStatus ends the program with a status and no further message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	// A closed pipe then gives an error, and does not end the program before a gate's verdict or a clean-up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(execute(os.Args[1:], systemStreams()))
}

func execute(args []string, streams streams) int {
	a := &app{streams: streams}
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(context.Background())
	a.stopProfile()

	status, silent := errors.AsType[exitStatus](err)
	switch {
	case silent:
		return int(status)
	case err == nil, errors.Is(err, syscall.EPIPE): // the reader has seen enough
		return exitOK
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	for i := range lines { // errors quote inputs
		lines[i] = phrase.Printable(lines[i])
	}
	fmt.Fprintln(streams.err, "tfgraph:", strings.Join(lines, "\n  │ "))
	return exitUsage
}
