package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tfgraph/analysis/bench"
	"tfgraph/graphload/synth"
	"tfgraph/report/jsonout"
	"tfgraph/report/text"
)

type benchOptions struct {
	format string
	shapes []string
	sizes  []int
	spec   synth.Spec
	budget time.Duration
}

func (a *app) benchCommand() *cobra.Command {
	var o benchOptions
	cmd := &cobra.Command{
		Use:   "bench [INPUT...]",
		Short: "Time traversal on synthetic graphs, or on your own",
		Long: `Time tfgraph's fan-in and fan-out of all nodes beside one gonum search per node,
and check that they agree. Without inputs it uses the shapes of "tfgraph synth".

It exits with 1 if any figure differs.`,
		Example: `  tfgraph bench
  tfgraph bench --shape tangle --nodes 10000,100000 --degree 8 --profile cpu
  tfgraph bench graph.dot --format json`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.bench(cmd, args, o) },
	}
	formatFlag(cmd, &o.format, "text", "json")
	cmd.Flags().StringSliceVar(&o.shapes, "shape", shapeNames(), "the `shapes` to time")
	cmd.Flags().IntSliceVar(&o.sizes, "nodes", []int{1_000, 10_000, 100_000}, "the `sizes` to time")
	cmd.Flags().DurationVar(&o.budget, "budget", 500*time.Millisecond, "sample gonum's searches once they take this `duration` on one graph")
	specFlags(cmd, &o.spec)
	return cmd
}

func (a *app) bench(cmd *cobra.Command, args []string, o benchOptions) error {
	var all []bench.Series
	finish := func(series bench.Series) error {
		if all = append(all, series); o.format == "json" {
			return nil
		}
		return writePage(a.out, func(p *text.Page) { p.Bench(series) })
	}
	var err error
	if len(args) > 0 {
		err = a.benchInputs(cmd, args, o, finish)
	} else {
		err = a.benchShapes(o, finish)
	}
	if err != nil {
		return err
	}
	if o.format == "json" {
		err = jsonout.Bench(a.out, all)
	} else {
		err = writePage(a.out, (*text.Page).BenchLegend)
	}
	for _, series := range all {
		for _, trial := range series.Trials {
			if trial.Disagreements > 0 {
				return errors.Join(err, exitStatus(exitLimit))
			}
		}
	}
	return err
}

func (a *app) benchInputs(cmd *cobra.Command, args []string, o benchOptions, finish func(bench.Series) error) error {
	results, err := a.analyze(cmd.Context(), args, 0)
	if err != nil {
		return err
	}
	g, err := results.Graph()
	if err != nil {
		return err
	}
	return finish(bench.NewSeries(strings.Join(results.Inputs.Files, " "), []bench.Trial{bench.Measure(g, o.budget)}))
}

func (a *app) benchShapes(o benchOptions, finish func(bench.Series) error) error {
	for _, shape := range o.shapes {
		var trials []bench.Trial
		for _, nodes := range o.sizes {
			o.spec.Shape, o.spec.Nodes = synth.Shape(shape), nodes
			if err := o.spec.Validate(); err != nil {
				return err
			}
			meter := a.startMeter()
			meter.update(fmt.Sprintf("timing %s with %d nodes", shape, nodes), 0, 0)
			trials = append(trials, bench.Measure(o.spec.Graph(), o.budget))
			meter.stop()
		}
		if err := finish(bench.NewSeries(shape, trials)); err != nil {
			return err
		}
	}
	return nil
}
