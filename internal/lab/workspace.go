// Package lab runs real Terraform and OpenTofu on generated configurations, for the
// end-to-end tests and for fitting the forecast. The tfgraph binary does not import it.
package lab

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// EnginesVariable names the environment variable that holds the folder filled by scripts/install-engines.
const EnginesVariable = "TFGRAPH_ENGINES"

// Workspace is an initialised configuration directory and the release that works on it.
type Workspace struct {
	Dir    string
	Binary string
	legacy bool // 0.11 or 0.12
}

// NewWorkspace writes config into dir and initialises it with local providers.
// engine has the form terraform@1.15.5. A nil config uses the files already in dir.
func NewWorkspace(dir, engine string, config Config) (*Workspace, error) {
	root := os.Getenv(EnginesVariable)
	program := "terraform"
	if strings.HasPrefix(engine, "opentofu@") {
		program = "tofu"
	}
	w := &Workspace{
		Dir:    dir,
		Binary: filepath.Join(root, engine, "bin", program),
		legacy: strings.Contains(engine, "@0.11.") || strings.Contains(engine, "@0.12."),
	}
	if _, err := os.Stat(w.Binary); err != nil {
		return nil, fmt.Errorf("%s is not installed under $%s; run scripts/install-engines: %w", engine, EnginesVariable, err)
	}
	if err := w.Write(config); err != nil {
		return nil, err
	}
	plugins := filepath.Join(root, "providers", "plugins")
	if w.legacy {
		plugins = filepath.Join(root, "providers-0.12", "bin")
	}
	_, err := w.Run("init", "-plugin-dir="+plugins)
	return w, err
}

// Write adds or replaces configuration files.
func (w *Workspace) Write(config Config) error {
	for name, body := range config {
		path := filepath.Join(w.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(body), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Env is an environment free of the user's credentials and Terraform settings.
func (w *Workspace) Env() []string {
	return []string{
		"PATH=" + filepath.Dir(w.Binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + w.Dir,
		"CHECKPOINT_DISABLE=1",
	}
}

// Command prepares a call of the workspace's release.
func (w *Workspace) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(w.Binary, args...)
	cmd.Dir, cmd.Env = w.Dir, w.Env()
	return cmd
}

// Run returns the standard output of a call.
func (w *Workspace) Run(args ...string) ([]byte, error) { return output(w.Command(args...)) }

// Trace makes a call with TF_LOG=TRACE and returns the log's path.
func (w *Workspace) Trace(args ...string) (string, error) {
	log, err := os.CreateTemp(w.Dir, args[0]+"-*.log")
	if err != nil {
		return "", err
	}
	defer log.Close()
	cmd := w.Command(args...)
	cmd.Env = append(cmd.Env, "TF_LOG=TRACE", "TF_LOG_PATH="+log.Name())
	_, err = output(cmd)
	return log.Name(), err
}

// Apply creates the configuration's resources.
func (w *Workspace) Apply() error {
	_, err := w.Run("apply", "-auto-approve")
	return err
}

// Snapshot saves the plan graph and the state into dir and returns their paths.
func (w *Workspace) Snapshot(dir string) (graph, state string, err error) {
	graph, state = filepath.Join(dir, "graph.dot"), filepath.Join(dir, "state.json")
	dot, err := w.Run("graph", "-type=plan")
	if err != nil {
		return "", "", err
	}
	stored, err := os.ReadFile(filepath.Join(w.Dir, "terraform.tfstate"))
	if err != nil {
		return "", "", err
	}
	if err := os.WriteFile(graph, dot, 0o644); err != nil {
		return "", "", err
	}
	return graph, state, os.WriteFile(state, stored, 0o600)
}

// TimeDestroy destroys everything with logging off.
func (w *Workspace) TimeDestroy() (time.Duration, error) {
	start := time.Now()
	_, err := w.Run("destroy", "-auto-approve")
	return time.Since(start), err
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return out, nil
}
