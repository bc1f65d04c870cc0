package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/gate"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/paths"
	"tfgraph/graphload/addr"
	"tfgraph/report/ci"
	"tfgraph/report/jsonout"
	"tfgraph/report/text"
)

type hotspotsOptions struct {
	format, order, module string
	kinds, without        []string
	top, only             int
	gateOptions
}

func (a *app) hotspotsCommand() *cobra.Command {
	var o hotspotsOptions
	cmd := &cobra.Command{
		Use:   "hotspots [INPUT...]",
		Short: "Rank hot nodes and modules, forecast a destroy, propose cuts, gate CI",
		Long: `Rank nodes and modules by the share of Terraform's work that they cause: measured
where there is a log, forecast where there is not.

Fan-in is how many other nodes depend on a node, however indirectly; fan-out is how many
it depends on. The "destroy" column is its fan-in once a destroy has reversed the edges
and split resources into instances.`,
		Example: `  tfgraph hotspots                      # in an initialised configuration
  tfgraph hotspots destroy.log
  tfgraph hotspots graph.dot state.json --kind output --sort destroy-fan-in
  tfgraph hotspots --without 'aws_subnet.private -> aws_vpc.main'
  tfgraph hotspots --format json > baseline.json
  tfgraph hotspots --baseline baseline.json --max-growth 20%`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.hotspots(cmd, args, o) },
	}
	flags := cmd.Flags()
	formatFlag(cmd, &o.format, "text", "json", "markdown", "github", "sarif")
	runFlag(cmd, &o.only)
	flags.IntVar(&o.top, "top", 10, "list `N` nodes and modules; 0 lists every one, unfolded")
	flags.StringSliceVar(&o.kinds, "kind", nil, "narrow the lists and --max-fan-in to these `kinds`, such as resource, data, output, local, variable, module, provider")
	flags.StringVar(&o.module, "module", "", "narrow the lists and --max-fan-in to this `module` and those in it")
	flags.StringVar(&o.order, "sort", string(hotspots.ByCost), "the `order`: cost, fan-in, fan-out, destroy-fan-in or name")
	flags.StringArrayVar(&o.without, "without", nil, "ask what if a `node`, a module or an edge 'A -> B' were gone; repeatable")
	o.gateOptions.bind(flags)
	return cmd
}

func (o hotspotsOptions) query() (q hotspots.Query, err error) {
	if o.top < 0 {
		return q, errors.New("--top must not be negative")
	}
	if q.Order, err = hotspots.ParseOrder(o.order); err != nil {
		return q, fmt.Errorf("--sort: %w", err)
	}
	for _, name := range o.kinds {
		kind, err := addr.ParseKind(name)
		if err != nil {
			return q, fmt.Errorf("--kind: %w", err)
		}
		q.Kinds = append(q.Kinds, kind)
	}
	if o.module != "" {
		q.Module = addr.Parse("module." + strings.TrimPrefix(o.module, "module.")).Module
	}
	return q, nil
}

func (a *app) hotspots(cmd *cobra.Command, args []string, o hotspotsOptions) error {
	q, err := o.query()
	if err != nil {
		return err
	}
	limits, err := o.limits(cmd.Flags(), q)
	if err != nil {
		return err
	}
	results, err := a.analyze(cmd.Context(), args, o.only)
	if err != nil {
		return err
	}
	if limits.Any() && results.Inputs.RivalGraphs() > 1 {
		return errors.New("a gate judges one configuration; run it once for each graph")
	}
	meter := a.startMeter()
	defer meter.stop()
	meter.update("counting fan-in and pricing cuts", 0, 0)
	r, err := results.Hotspots()
	if err != nil {
		return err
	}
	if q.Module != "" && !slices.ContainsFunc(r.Modules, func(m hotspots.Module) bool { return m.Name == q.Module }) {
		_, err := paths.Resolve(r.Graph, q.Module)
		return fmt.Errorf("--module: %w", err)
	}
	if len(o.without) > 0 {
		removal, err := forecast.ParseRemoval(r.Graph, o.without)
		if err != nil {
			return fmt.Errorf("--without: %w", err)
		}
		r = r.Without(removal)
	}
	violations, err := gate.Judge(r, limits)
	if err != nil {
		return err
	}
	if width(a.err) > 0 {
		r.Cuts() // while the meter still shows
	}
	meter.stop()

	check := ci.Check{Result: r, Query: q, Top: o.top, Gated: limits.Any(), Violations: violations}
	err = a.writeHotspots(check, o.format, cmp.Or(r.Origin.File, results.Inputs.Files[0]))
	if len(violations) == 0 {
		return err
	}
	if o.format != "text" || err != nil {
		a.notice("the gate failed: " + violations[0].Summary.String())
	}
	return exitStatus(exitLimit)
}

func (a *app) writeHotspots(c ci.Check, format, input string) error {
	switch format {
	case "json":
		return jsonout.Hotspots(a.out, c.Result, c.Query, c.Top, c.Violations)
	case "markdown":
		return c.Markdown(a.out)
	case "github":
		return c.GitHub(a.out)
	case "sarif":
		return c.SARIF(a.out, version, input)
	}
	return writePage(a.out, func(p *text.Page) {
		if p.Hotspots(c.Result, c.Query, c.Top); c.Gated {
			p.Gate(c.Result, c.Violations, c.Top)
		}
	})
}
