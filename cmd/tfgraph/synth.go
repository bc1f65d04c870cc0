package main

import (
	"errors"

	"github.com/spf13/cobra"

	"tfgraph/graphload/synth"
)

func shapeNames() []string {
	names := make([]string, len(synth.Shapes))
	for i, shape := range synth.Shapes {
		names[i] = string(shape)
	}
	return names
}

func specFlags(cmd *cobra.Command, spec *synth.Spec) {
	cmd.Flags().IntVar(&spec.Degree, "degree", 3, "each node or module call reads `N` others")
	cmd.Flags().Uint64Var(&spec.Seed, "seed", 1, "the same `seed` gives the same graph")
}

func (a *app) synthCommand() *cobra.Command {
	var spec synth.Spec
	var shape, format string
	var instances int
	var megabytes int64
	cmd := &cobra.Command{
		Use:   "synth",
		Short: "Write a large synthetic graph, state or log to stdout",
		Long: `Write a Terraform-shaped graph, state or TRACE log to stdout.

  modules  one module with outputs, called many times; each call reads those before it
  layers   layers of resources; each reads random ones of the layer below
  chain    one long chain
  fan      a few hubs that everything else reads
  tangle   each resource reads random earlier ones
  cycles   a tangle with rings in it`,
		Example: `  tfgraph synth --shape modules --nodes 100000 > graph.dot
  tfgraph synth --shape modules --nodes 100000 --format state --instances 3 > state.json
  tfgraph synth --shape layers --nodes 5000 --format log --megabytes 200 > apply.log`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			spec.Shape = synth.Shape(shape)
			switch err := spec.Validate(); {
			case err != nil:
				return err
			case instances < 1 || megabytes < 0:
				return errors.New("--instances must be at least 1, and --megabytes must not be negative")
			case format == "dot":
				return spec.WriteDOT(a.out)
			case format == "state":
				return spec.WriteState(a.out, instances)
			}
			return spec.WriteLog(a.out, megabytes*1e6, format == "json-log")
		},
	}
	formatFlag(cmd, &format, "dot", "state", "log", "json-log")
	choiceFlag(cmd, cmd.Flags(), &shape, "shape", string(synth.Modules), "the kind of graph", shapeNames()...)
	cmd.Flags().IntVar(&spec.Nodes, "nodes", 1000, "make `N` nodes, beside the provider")
	cmd.Flags().IntVar(&instances, "instances", 1, "give each resource of a state `N` instances")
	cmd.Flags().Int64Var(&megabytes, "megabytes", 0, "make a log at least `N` MB long")
	specFlags(cmd, &spec)
	return cmd
}
