package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tfgraph/report/ticket"
)

type reportOptions struct {
	fileOptions
	format    string
	realNames bool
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
	o.fileOptions.bind(cmd)
	cmd.Flags().BoolVar(&o.realNames, "real-names", false, "keep addresses and their keys, and still no values")
	return cmd
}

func (a *app) report(cmd *cobra.Command, args []string, o reportOptions) error {
	if o.realNames && o.mapFile != "" {
		return errors.New("--map has nothing to say with --real-names; drop one of them")
	}
	extension := strings.ToLower(filepath.Ext(o.output))
	if o.format == "" && !slices.Contains([]string{"", ".md", ".markdown", ".txt", ".html", ".htm"}, extension) {
		return errors.New("a report is Markdown or HTML; end the file's name in .md or .html, or give --format")
	}
	results, names, err := a.analyzeFor(cmd.Context(), args, o.fileOptions, !o.realNames)
	if err != nil {
		return err
	}
	report, err := ticket.Build(results, names)
	if err != nil {
		return err
	}
	write := report.Markdown
	if o.format == "html" || o.format == "" && strings.HasPrefix(extension, ".htm") {
		write = report.HTML
	}
	return a.deliver(cmd.Context(), o.fileOptions, write, names)
}
