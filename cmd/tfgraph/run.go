package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/run"
	"tfgraph/report/text"
	"tfgraph/supervise"
)

func (a *app) runCommand() *cobra.Command {
	var keep string
	var stall time.Duration
	cmd := &cobra.Command{
		Use:   "run [flags] -- terraform COMMAND [ARG...]",
		Short: "Run Terraform with the right logging, and say what it is waiting on",
		Long: `Run Terraform or OpenTofu with the right logging. tfgraph prints a line on stderr when
the run stalls, and explains the run at the end.

The terminal, prompts, signals and exit status are Terraform's, as without tfgraph. The log
holds secrets: only you can read it, and it is deleted afterwards unless you give --log or
have set TF_LOG_PATH.`,
		Example: `  tfgraph run -- terraform destroy
  tfgraph run --log apply.log -- tofu apply -auto-approve`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("run needs a command, as in `tfgraph run -- terraform destroy`")
			}
			if stall < time.Second {
				return errors.New("--stall must be at least 1s")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return a.supervise(cmd.Context(), args, keep, stall) },
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringVar(&keep, "log", "", "keep the log in this `file`, appending if it exists")
	cmd.Flags().DurationVar(&stall, "stall", 10*time.Second, "say what Terraform is doing once one activity has lasted this `duration`, such as 30s")
	return cmd
}

func (a *app) supervise(ctx context.Context, command []string, keep string, stall time.Duration) error {
	log, err := supervise.OpenLog(keep)
	if err != nil {
		return err
	}
	defer log.Close()
	process, err := supervise.Start(command, log, a.in, a.out, a.err)
	if errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("there is no program %q; give the whole command, as in `tfgraph run -- terraform destroy`", command[0])
	} else if err != nil {
		return err
	}
	watching, stop := context.WithCancel(ctx)
	go supervise.Watcher{
		Loader: a.loader(), Log: log, Stall: stall, PromptsVisible: isTerminal(a.out),
		Say: func(line phrase.Text) { a.notice(line.String()) },
	}.Watch(watching)
	exit, err := process.Wait()
	stop()
	if err != nil {
		return err
	}
	a.explainSupervised(ctx, log, exit)
	return exitStatus(exit.Status)
}

// explainSupervised writes to stderr, since stdout is Terraform's. Nothing in it may change the exit status.
func (a *app) explainSupervised(ctx context.Context, log *supervise.Log, exit supervise.Exit) {
	defer func() {
		if fault := recover(); fault != nil {
			a.notice(fmt.Sprint("could not explain the run: ", fault))
		}
	}()
	in, err := log.Read(ctx, a.loader(), exit)
	if errors.Is(err, graphload.ErrEmpty) {
		a.notice("the command logged nothing, so there is nothing to explain")
		return
	} else if err != nil {
		a.notice("could not explain the run: " + err.Error())
		return
	}
	x := explain.Explain(in, 0)
	// Terraform has just printed its own errors, so a plain failure needs no more than a line.
	if findings := x.Of(x.Telling); len(findings) == 0 || findings[0].Severity != explain.Problem || findings[0].ID == explain.RunFailed {
		if x.Telling.Outcome == run.Failed {
			a.notice(fmt.Sprintf("it exited with %d, for no cause that tfgraph knows", exit.Status))
		} else {
			a.notice(x.Verdict.String())
		}
		return
	}
	if x.Hints = nil; log.Temporary {
		for i := range x.Findings {
			x.Findings[i].Evidence = nil
		}
		x.Hints = []phrase.Text{phrase.New("The log is deleted. To keep it for `tfgraph` or `tfgraph report`, run with `--log FILE`.")}
	}
	fmt.Fprintln(a.err)
	writePage(a.err, func(p *text.Page) { p.Explanation(x) })
}
