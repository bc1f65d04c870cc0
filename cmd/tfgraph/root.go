package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tfgraph/analysis"
	"tfgraph/analysis/hotspots"
	"tfgraph/report/text"
)

// version is set by `make dist`.
var version = "0.1.0"

func (a *app) rootCommand() *cobra.Command {
	var only int
	var follow bool
	root := &cobra.Command{
		Use:   "tfgraph [INPUT...]",
		Short: "Find out why a Terraform or OpenTofu run is slow, stuck or never converges",
		Long: `tfgraph finds out why a Terraform or OpenTofu run is slow, stuck or never converges.

Without a command it opens the interactive view, or prints a summary if there is no terminal.

Inputs are recognised by content, in any number and order: the output of
"terraform graph", TF_LOG output, console output, a state, "terraform show -json",
and a configuration directory. "-" or a pipe is stdin; .gz and .zst are unpacked.
With no input, tfgraph uses the current directory.

Exit status: 0 done, 1 a limit or --fail-on was hit, 2 wrong use or unreadable input.`,
		Example: `  TF_LOG=TRACE TF_LOG_PATH=destroy.log terraform destroy
  tfgraph destroy.log
  tfgraph --follow destroy.log .
  terraform graph -type=plan | tfgraph`,
		Version:       version,
		Args:          inputsOrTypo,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, args []string) error { return a.view(cmd, args, only, follow) },

		SuggestionsMinimumDistance: 2,
	}
	runFlag(root, &only)
	root.Flags().BoolVarP(&follow, "follow", "f", false, "read the first file as it grows, and show what Terraform is doing now")
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", plainFlagError(err), cmd.CommandPath())
	})
	a.bindGlobalFlags(root)
	root.AddCommand(
		a.hotspotsCommand(),
		a.explainCommand(),
		a.whyCommand(),
		a.reportCommand(),
		a.reproCommand(),
		a.exportCommand(),
		a.runCommand(),
		a.synthCommand(),
		a.benchCommand(),
		a.manCommand(),
	)
	return root
}

// inputsOrTypo tells a mistyped command from a missing file.
func inputsOrTypo(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil && args[0] != "-" {
		if args[0] == "version" {
			return errors.New("for the version, run `tfgraph --version`")
		}
		if suggestions := cmd.SuggestionsFor(args[0]); len(suggestions) > 0 {
			return fmt.Errorf("%q is neither a file nor a command; did you mean %s?", args[0], strings.Join(suggestions, " or "))
		}
	}
	return nil
}

func (a *app) printSummary(cmd *cobra.Command, args []string, only int) error {
	results, err := a.analyze(cmd.Context(), args, only)
	if err != nil {
		return err
	}
	return a.writeSummary(results)
}

func (a *app) writeSummary(results *analysis.Results) error {
	hot, err := results.Hotspots()
	if err != nil && !errors.Is(err, hotspots.ErrNoGraph) {
		return err
	}
	return writePage(a.out, func(p *text.Page) { p.Summary(results.Explanation, hot) })
}
