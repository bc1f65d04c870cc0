package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tfgraph/analysis"
	"tfgraph/analysis/paths"
	"tfgraph/report/anon"
	"tfgraph/report/costs"
	"tfgraph/report/export"
	"tfgraph/report/picture"
)

type exportOptions struct {
	fileOptions
	format, focus string
	depth, top    int
	anonymous     bool
}

// Nobody can read more nodes than this, and Graphviz takes minutes to place them.
const maxPictureNodes = 500

func (a *app) exportCommand() *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export [INPUT...] --format pprof|trace|dot|mermaid",
		Short: "Export for go tool pprof, Perfetto, Graphviz or Markdown",
		Long: `Export for other tools.

  pprof    time and work by module path, for "go tool pprof"
  trace    Chrome trace events with one track per slot, for Perfetto
  dot      the hottest nodes, or those around --focus, coloured by cost, for Graphviz
  mermaid  the same, for Markdown

Exports have real addresses unless you pass --anonymous. They never hold values.`,
		Example: `  tfgraph export destroy.log -o destroy.pprof && go tool pprof -top destroy.pprof
  tfgraph export apply.log --format trace -o apply.json
  tfgraph export graph.dot --format dot --focus aws_vpc.main --depth 2 | dot -Tsvg > vpc.svg`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.export(cmd, args, o) },
	}
	flags := cmd.Flags()
	choiceFlag(cmd, flags, &o.format, "format", "", "the form of the output (default: by the file's name)", "pprof", "trace", "dot", "mermaid")
	o.fileOptions.bind(cmd)
	flags.StringVar(&o.focus, "focus", "", "draw what is around this `node` or module, and not the hottest nodes")
	flags.IntVar(&o.depth, "depth", 2, "go `N` edges up and down from --focus")
	flags.IntVar(&o.top, "top", 30, "draw at most `N` nodes")
	flags.BoolVar(&o.anonymous, "anonymous", false, "use the report's pseudonyms")
	return cmd
}

func (o *exportOptions) check(given func(flag string) bool) error {
	if o.format == "" {
		byExtension := map[string]string{".pprof": "pprof", ".prof": "pprof", ".json": "trace", ".dot": "dot", ".gv": "dot", ".mmd": "mermaid"}
		o.format = byExtension[strings.ToLower(filepath.Ext(o.output))]
	}
	switch {
	case o.format == "":
		return errors.New("say what to export: --format pprof, trace, dot or mermaid")
	case (o.format == "pprof" || o.format == "trace") && (given("focus") || given("depth") || given("top")):
		return errors.New("--focus, --depth and --top are for dot and mermaid")
	case given("depth") && o.focus == "":
		return errors.New("--depth counts from a node; name one with --focus")
	case o.depth < 0:
		return errors.New("--depth must not be negative")
	case o.top < 1 || o.top > maxPictureNodes:
		return fmt.Errorf("--top must be from 1 to %d", maxPictureNodes)
	case o.mapFile != "" && !o.anonymous:
		return errors.New("--map has nothing to say without --anonymous")
	}
	return nil
}

func (a *app) export(cmd *cobra.Command, args []string, o exportOptions) error {
	if err := o.check(cmd.Flags().Changed); err != nil {
		return err
	}
	if o.format == "pprof" && isStdout(o.output) && isTerminal(a.out) {
		return errors.New("a profile is binary; write it to a file with -o")
	}
	results, names, err := a.analyzeFor(cmd.Context(), args, o.fileOptions, o.anonymous)
	if err != nil {
		return err
	}
	write, err := o.writer(results, names)
	if err != nil {
		return err
	}
	return a.deliver(cmd.Context(), o.fileOptions, write, names)
}

func (o *exportOptions) writer(results *analysis.Results, names *anon.Names) (func(io.Writer) error, error) {
	switch o.format {
	case "pprof":
		profile, err := costs.Of(results, names)
		return func(w io.Writer) error { return export.Pprof(w, profile) }, err
	case "trace":
		if len(results.Explanation.Runs) == 0 {
			return nil, errors.New("a trace needs a run; record one with `TF_LOG=TRACE TF_LOG_PATH=run.log terraform …`")
		}
		return func(w io.Writer) error { return export.Trace(w, results.Explanation.Runs, names) }, nil
	}
	p, err := o.picture(results, names)
	return func(w io.Writer) error {
		draw := p.DOT
		if o.format == "mermaid" {
			draw = p.Mermaid
		}
		_, err := io.WriteString(w, draw())
		return err
	}, err
}

func (o *exportOptions) picture(results *analysis.Results, names *anon.Names) (*picture.Picture, error) {
	hot, err := results.Hotspots()
	if err != nil {
		return nil, err
	}
	if o.focus == "" {
		return picture.Hottest(hot, names, o.top, nil), nil
	}
	focus, err := paths.Resolve(hot.Graph, o.focus)
	if err != nil {
		return nil, fmt.Errorf("--focus: %w", err)
	}
	return picture.Around(hot, names, o.top, focus, o.depth), nil
}
