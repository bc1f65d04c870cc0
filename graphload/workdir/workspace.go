package workdir

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/hashicorp/terraform-exec/tfexec"
)

type querier interface {
	Graph(ctx context.Context, options ...tfexec.GraphOption) (string, error)
	StatePull(ctx context.Context, options ...tfexec.StatePullOption) (string, error)
}

// inWorkspace makes Ask's two queries itself. terraform-exec removes TF_WORKSPACE from the
// environment, so it would answer with another workspace's state, and selecting one would change the directory.
type inWorkspace struct{ dir, path string }

func (w inWorkspace) Graph(ctx context.Context, _ ...tfexec.GraphOption) (string, error) {
	return w.output(ctx, "graph", "-type=plan", "-draw-cycles")
}

func (w inWorkspace) StatePull(ctx context.Context, _ ...tfexec.StatePullOption) (string, error) {
	return w.output(ctx, "state", "pull")
}

func (w inWorkspace) output(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, w.path, args...)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "TF_LOG=", "TF_LOG_CORE=", "TF_LOG_PROVIDER=", "TF_LOG_PATH=")
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w\n%s", err, exit.Stderr)
	}
	return string(out), err
}
