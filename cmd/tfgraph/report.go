package main

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tfgraph/report/anon"
	"tfgraph/report/outfile"
	"tfgraph/report/ticket"
)

type reportOptions struct {
	format, output, mapFile string
	realNames               bool
	only                    int
}

func (a *app) reportCommand() *cobra.Command {
	var o reportOptions
	cmd := &cobra.Command{
		Use:   "report [INPUT...] [-o FILE.md|FILE.html]",
		Short: "Write an anonymous report for a ticket",
		Long: `Write an anonymous report for a ticket: the verdict, the findings, where the time went,
and the hot part of the graph. Markdown fits a GitHub issue. HTML is one file that
fetches nothing, and adds a timeline and a flame graph.

Names and keys become numbered pseudonyms. No log line, error text, value, path, host
or user is included, with or without --real-names.`,
		Example: `  tfgraph report destroy.log > issue.md
  tfgraph report destroy.log -o report.html --map names.tsv
  tfgraph report graph.dot state.json --real-names -o internal.md`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.report(cmd, args, o) },
	}
	choiceFlag(cmd, cmd.Flags(), &o.format, "format", "", "the form of the output (default: by the file's name, else markdown)", "markdown", "html")
	runFlag(cmd, &o.only)
	outputFlag(cmd, &o.output)
	mapFlag(cmd, &o.mapFile)
	cmd.Flags().BoolVar(&o.realNames, "real-names", false, "keep addresses and their keys, and still no values")
	return cmd
}

func (a *app) report(cmd *cobra.Command, args []string, o reportOptions) error {
	if o.realNames && o.mapFile != "" {
		return errors.New("--map has nothing to say with --real-names; drop one of them")
	}
	if err := a.checkTargets(args, o.output, o.mapFile); err != nil {
		return err
	}
	results, err := a.analyze(cmd.Context(), args, o.only)
	if err != nil {
		return err
	}
	names := anon.Real()
	if !o.realNames {
		names = anon.Pseudonyms(results)
	}
	report, err := ticket.Build(results, names)
	if err != nil {
		return err
	}
	write := report.Markdown
	if o.format == "html" || o.format == "" && slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(o.output))) {
		write = report.HTML
	}
	return a.deliver(cmd.Context(), o.output, write, o.mapFile, names)
}

func outputFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVarP(value, "output", "o", "", "write to this `file` (default: stdout)")
}

func mapFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "map", "", "write each pseudonym's real name to this `file`, which only you can read")
}

func isStdout(output string) bool { return output == "" || output == "-" }

// checkTargets runs before the inputs are read, which can take long. Either path can be empty.
func (a *app) checkTargets(args []string, output, mapFile string) error {
	if !isStdout(output) {
		if err := outfile.CheckTarget(output, a.inputPaths(args), a.in); err != nil {
			return err
		}
	}
	return a.checkMap(args, output, mapFile)
}

func (a *app) checkMap(args []string, output, mapFile string) error {
	switch {
	case mapFile == "":
		return nil
	case isStdout(mapFile), !isStdout(output) && outfile.Within(mapFile, output):
		return errors.New("--map holds the real names, so it needs a file apart from what you share")
	}
	return outfile.CheckTarget(mapFile, a.inputPaths(args), a.in)
}

// deliver writes a result to its file or to stdout, and then the map if one is wanted.
func (a *app) deliver(ctx context.Context, output string, write func(io.Writer) error, mapFile string, names *anon.Names) error {
	var files []outfile.File
	if !isStdout(output) {
		files = append(files, outfile.File{Path: output, Mode: outfile.Shared, Write: write})
	} else if err := write(a.out); err != nil {
		return err
	}
	return a.writeFiles(ctx, append(files, mapFiles(mapFile, names)...))
}

func mapFiles(path string, names *anon.Names) []outfile.File {
	if path == "" {
		return nil
	}
	return []outfile.File{{Path: path, Mode: outfile.OwnerOnly, Write: names.WriteMap}}
}

func (a *app) writeFiles(ctx context.Context, files []outfile.File) error {
	ctx, stop := interruptible(ctx)
	defer stop()
	if err := outfile.Replace(ctx, files...); err != nil {
		return err
	}
	for _, f := range files {
		a.notice("wrote " + f.Path)
	}
	return nil
}
