//go:build linux

// Command peers times tfgraph side by side with igraph, Graphviz and lnav, and prints Markdown tables.
//
//	peers TFGRAPH IGRAPH_REACH LOG PLOT.svg
package main

import (
	"fmt"
	"os"
)

type bench struct{ tfgraph, igraph, scratch string }

func main() {
	if len(os.Args) != 5 {
		fmt.Fprintln(os.Stderr, "usage: peers TFGRAPH IGRAPH_REACH LOG PLOT.svg")
		os.Exit(2)
	}
	if err := compare(bench{tfgraph: os.Args[1], igraph: os.Args[2]}, os.Args[3], os.Args[4]); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func compare(b bench, log, plot string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "tfgraph-peers"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if err := b.compareLogs(log); err != nil {
		return err
	}
	if err := b.compareGraphs(); err != nil {
		return err
	}
	return b.plotGrowth(plot)
}
