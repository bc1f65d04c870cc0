package main

import (
	"errors"

	"github.com/spf13/cobra"

	"tfgraph/analysis/paths"
	"tfgraph/report/jsonout"
	"tfgraph/report/text"
)

func (a *app) whyCommand() *cobra.Command {
	var format string
	var only, top int
	cmd := &cobra.Command{
		Use:   "why FROM TO [INPUT...]",
		Short: "Show the chains by which one node depends on another",
		Long: `Show the chains by which FROM depends on TO: the shortest, and the main alternatives.

A name needs no suffix such as "(expand)". A module's name stands for all that is in it.`,
		Example: `  tfgraph why aws_instance.web aws_vpc.main
  tfgraph why module.app module.network graph.dot`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("why needs two names: tfgraph why FROM TO [INPUT...]")
			}
			if top < 1 {
				return errors.New("--top must be at least 1")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			results, err := a.analyze(cmd.Context(), args[2:], only)
			if err != nil {
				return err
			}
			g, err := results.Graph()
			if err != nil {
				return err
			}
			answer, err := paths.Why(g, args[0], args[1], top)
			if err != nil {
				return err
			}
			if format == "json" {
				return jsonout.Why(a.out, g, answer)
			}
			return writePage(a.out, func(p *text.Page) { p.Why(g, answer, results.Inputs.Config) })
		},
	}
	formatFlag(cmd, &format, "text", "json")
	runFlag(cmd, &only)
	cmd.Flags().IntVar(&top, "top", 3, "show up to `N` chains")
	return cmd
}
