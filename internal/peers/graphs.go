//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"time"

	"tfgraph/analysis/reach"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/synth"
)

// fanTimes is both libraries' time for the fan-in and fan-out of all nodes.
type fanTimes struct {
	tfgraph float64
	igraph  cost
}

// timeFans fails unless the two agree on the sum of all figures.
func (b bench) timeFans(g *graph.Graph, withIgraph bool) (fanTimes, error) {
	var times []float64
	var sum int64
	for range 5 {
		start := time.Now()
		fanIn, fanOut := reach.Fans(g)
		times, sum = append(times, time.Since(start).Seconds()), 0
		for v := range graph.Node(g.Len()) {
			if g.Counted(v) {
				sum += fanIn[v] + fanOut[v]
			}
		}
	}
	slices.Sort(times)
	result := fanTimes{tfgraph: times[len(times)/2]}
	if !withIgraph {
		return result, nil
	}
	edges, _, err := b.save("edges", func(w io.Writer) error {
		for e := range g.Down.Edges {
			if g.Counted(e.From) {
				fmt.Fprintln(w, e.From, e.To)
			}
		}
		return nil
	})
	if err != nil {
		return result, err
	}
	var answer bytes.Buffer
	if result.igraph, err = b.once(&answer, b.igraph, edges); err != nil {
		return result, err
	}
	var igraphSum int64
	if _, err := fmt.Fscan(&answer, &result.igraph.seconds, &igraphSum); err != nil || igraphSum != sum {
		return result, fmt.Errorf("igraph's figures add up to %d, and tfgraph's to %d (%v)", igraphSum, sum, err)
	}
	return result, nil
}

const tredPatience = "30" // seconds

func (b bench) compareGraphs() error {
	fmt.Println("| Shape | Edges | DOT | igraph | Fan-in and fan-out | Faster | `hotspots` | Faster | `gc` | `tred` |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, spec := range []synth.Spec{
		{Shape: synth.Modules, Degree: 16}, {Shape: synth.Fan, Degree: 3}, {Shape: synth.Layers, Degree: 3},
		{Shape: synth.Tangle, Degree: 3}, {Shape: synth.Tangle, Degree: 7},
	} {
		spec.Nodes, spec.Seed = 100_000, 1
		g := spec.Graph()
		fans, err := b.timeFans(g, true)
		if err != nil {
			return err
		}
		dot, size, err := b.save("graph.dot", spec.WriteDOT)
		if err != nil {
			return err
		}
		whole, err := b.median(5, b.tfgraph, "hotspots", dot)
		if err != nil {
			return err
		}
		count, err := b.once(nil, "gc", dot)
		if err != nil {
			return err
		}
		reduction := "over " + tredPatience + " s"
		if c, err := b.once(nil, "timeout", tredPatience, "tred", dot); err == nil {
			reduction = fmt.Sprintf("%.1f s", c.seconds)
		} else if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 124 {
			reduction = "failed"
		}
		fmt.Printf("| %s, degree %d | %d | %.0f MB | %v | %.3f s | %.1f× | %v | %.1f× | %.1f s | %s |\n", spec.Shape, spec.Degree, g.Down.EdgeCount(), size,
			fans.igraph, fans.tfgraph, fans.igraph.seconds/fans.tfgraph, whole, fans.igraph.seconds/whole.seconds, count.seconds, reduction)
	}

	dot, size, err := b.save("graph.dot", synth.Spec{Shape: synth.Modules, Nodes: 1_000_000, Degree: 16, Seed: 1}.WriteDOT)
	if err != nil {
		return err
	}
	million, err := b.median(3, b.tfgraph, "hotspots", dot)
	fmt.Printf("\n`hotspots` on a million nodes of the modules shape, %.0f MB of DOT: %v.\n", size, million)
	return err
}
