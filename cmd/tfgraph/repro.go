package main

import (
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"tfgraph/report/anon"
	"tfgraph/report/outfile"
	"tfgraph/report/repro"
)

type reproOptions struct {
	dir, mapFile string
	scale        float64
	only         int
}

func (a *app) reproCommand() *cobra.Command {
	var o reproOptions
	cmd := &cobra.Command{
		Use:   "repro [INPUT...] -o DIR",
		Short: "Write an anonymous configuration that shows the same slowdown",
		Long: `Write an anonymous configuration that shows the same slowdown, and a README with the
commands to run. It has the same modules, outputs, locals, variables, instance counts,
provider configurations and references, under the pseudonyms of "tfgraph report".
Its resources are terraform_data or null_resource, so it needs no account.

A TRACE log is enough. So are a graph and a state.`,
		Example: `  tfgraph repro destroy.log -o repro
  tfgraph repro graph.dot state.json -o small --scale 0.25`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.repro(cmd, args, o) },
	}
	runFlag(cmd, &o.only)
	mapFlag(cmd, &o.mapFile)
	cmd.Flags().StringVarP(&o.dir, "output", "o", "", "a new or empty `directory` to write to")
	cmd.Flags().Float64Var(&o.scale, "scale", 1, "keep this `fraction` of the instances or module calls")
	return cmd
}

func (a *app) repro(cmd *cobra.Command, args []string, o reproOptions) error {
	switch {
	case isStdout(o.dir):
		return errors.New("repro writes a directory; name one with -o DIR")
	case !(o.scale > 0 && o.scale <= 1):
		return errors.New("--scale must be above 0 and at most 1")
	}
	if err := errors.Join(outfile.CheckEmpty(o.dir), a.checkMap(args, o.dir, o.mapFile)); err != nil {
		return err
	}
	results, err := a.analyze(cmd.Context(), args, o.only)
	if err != nil {
		return err
	}
	names := anon.Pseudonyms(results)
	r, err := repro.Build(results, o.scale, names)
	if err != nil {
		return err
	}
	files := make([]outfile.File, len(r.Files))
	for i, f := range r.Files {
		files[i] = outfile.File{Path: filepath.FromSlash(f.Path), Mode: outfile.Shared, Write: func(w io.Writer) error {
			_, err := w.Write(f.Text)
			return err
		}}
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	if err := outfile.Fill(ctx, o.dir, files); err != nil {
		return err
	}
	a.notice("wrote " + r.Summary + "; " + filepath.Join(o.dir, "README.md") + " has the commands to run")
	for _, caveat := range r.Caveats {
		a.notice(caveat)
	}
	return a.writeFiles(ctx, mapFiles(o.mapFile, names))
}
