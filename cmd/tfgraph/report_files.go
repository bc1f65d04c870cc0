package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"tfgraph/analysis"
	"tfgraph/report/anon"
	"tfgraph/report/outfile"
)

// fileOptions are the flags of the commands that write one file, and perhaps a map of pseudonyms.
type fileOptions struct {
	output, mapFile string
	only            int
}

func (o *fileOptions) bind(cmd *cobra.Command) {
	runFlag(cmd, &o.only)
	mapFlag(cmd, &o.mapFile)
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "write to this `file` (default: stdout)")
}

func mapFlag(cmd *cobra.Command, value *string) {
	cmd.Flags().StringVar(value, "map", "", "write each pseudonym's real name to this `file`, which only you can read")
}

func isStdout(output string) bool { return output == "" || output == "-" }

// analyzeFor checks the files to write before it reads the inputs, which can take long.
func (a *app) analyzeFor(ctx context.Context, args []string, o fileOptions, anonymous bool) (*analysis.Results, *anon.Names, error) {
	err := a.checkMap(args, o.output, o.mapFile)
	if err == nil && !isStdout(o.output) {
		err = outfile.CheckTarget(o.output, a.inputPaths(args), a.in)
	}
	if err != nil {
		return nil, nil, err
	}
	results, err := a.analyze(ctx, args, o.only)
	if err != nil || !anonymous {
		return results, anon.Real(), err
	}
	return results, anon.Pseudonyms(results), nil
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
func (a *app) deliver(ctx context.Context, o fileOptions, write func(io.Writer) error, names *anon.Names) error {
	var files []outfile.File
	if !isStdout(o.output) {
		files = append(files, outfile.File{Path: o.output, Mode: outfile.Shared, Write: write})
	} else if err := write(a.out); err != nil {
		return err
	}
	return a.writeFiles(ctx, append(files, mapFiles(o.mapFile, names)...))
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
