package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tfgraph/analysis/explain"
	"tfgraph/report/jsonout"
	"tfgraph/report/text"
)

type explainOptions struct {
	format      string
	only, slots int
	failOn      []string
}

func (a *app) explainCommand() *cobra.Command {
	var o explainOptions
	cmd := &cobra.Command{
		Use:   "explain INPUT...",
		Short: "Say why a run was slow, is stuck, failed or never converges",
		Long: `Say why a run was slow, is stuck, failed or never converges.

The first line is the answer. Then come where the time went, the evidence by file and
line, and what to do on this release. A TRACE log gives the best answer; DEBUG and INFO
logs, console output and plan JSON give what they can.`,
		Example: `  tfgraph explain destroy.log
  tfgraph explain job-a.log job-b.log job-a.console.txt
  tfgraph explain plan1.json plan2.json graph.dot
  tfgraph explain apply.log --fail-on problem`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.explain(cmd, args, o) },
	}
	formatFlag(cmd, &o.format, "text", "json")
	runFlag(cmd, &o.only)
	cmd.Flags().IntVar(&o.slots, "parallelism", 0, "also estimate the last walk's time with `N` slots")
	cmd.Flags().StringSliceVar(&o.failOn, "fail-on", nil, "exit with 1 on any `problem`, or on findings with these ids")
	return cmd
}

func (a *app) explain(cmd *cobra.Command, args []string, o explainOptions) error {
	known := []string{string(explain.Problem)}
	for _, id := range explain.IDs() {
		known = append(known, string(id))
	}
	for _, name := range o.failOn {
		if !slices.Contains(known, name) {
			return fmt.Errorf("--fail-on: unknown finding %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	if o.slots < 0 {
		return errors.New("--parallelism must be positive")
	}
	results, err := a.analyze(cmd.Context(), args, o.only)
	if err != nil {
		return err
	}
	x := results.Explanation
	if in := results.Inputs; len(in.Runs)+len(in.Plans)+len(x.Findings) == 0 && (len(o.failOn) > 0 && !slices.Equal(o.failOn, []string{"cycle"}) || len(in.Graphs) == 0) {
		return errors.New("the inputs hold no run or plan to explain; record one with `TF_LOG=TRACE TF_LOG_PATH=run.log terraform …`, or try `tfgraph hotspots`")
	}

	if o.format == "json" {
		err = jsonout.Explanation(a.out, x, o.slots)
	} else {
		err = writePage(a.out, func(p *text.Page) {
			if p.Explanation(x); o.slots > 0 {
				p.WalkTime(x.Telling, o.slots)
			}
		})
	}
	for _, f := range x.Findings {
		if slices.Contains(o.failOn, string(f.ID)) || slices.Contains(o.failOn, string(f.Severity)) {
			a.notice(fmt.Sprintf("--fail-on: found %s", f.ID))
			return exitStatus(exitLimit)
		}
	}
	return err
}
