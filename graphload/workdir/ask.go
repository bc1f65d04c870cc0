package workdir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/terraform-exec/tfexec"

	"tfgraph/graphload/engine"
)

// Answers is what Terraform printed. It is held in memory only.
type Answers struct {
	Engine  engine.Engine
	Outputs []Output
}

// Output is one command's standard output.
type Output struct {
	Command string
	Text    []byte
}

// Ask runs `graph`, and `state pull` if wanted. Neither writes anything, takes the lock or prompts.
func Ask(ctx context.Context, dir, binary string, wantState bool, log hclog.Logger) (Answers, error) {
	path, err := findBinary(dir, binary)
	if err != nil {
		return Answers{}, err
	}
	tf, err := tfexec.NewTerraform(dir, path)
	if err != nil {
		return Answers{}, err
	}
	tf.SetLogger(log.StandardLogger(&hclog.StandardLoggerOptions{ForceLevel: hclog.Debug}))
	// Otherwise every call checks for a newer release and leaves a file in the home directory.
	if err := os.Setenv("CHECKPOINT_DISABLE", "1"); err != nil {
		return Answers{}, err
	}

	name := engine.Terraform
	if strings.Contains(filepath.Base(path), "tofu") {
		name = engine.OpenTofu
	}
	version, _, err := tf.Version(ctx, true)
	if err != nil {
		return Answers{}, failed(path, "version", err)
	}
	answers := Answers{Engine: engine.New(name, version.String())}
	program := answers.Engine.Binary()

	var asker querier = tf
	if os.Getenv("TF_WORKSPACE") != "" {
		asker = inWorkspace{dir: dir, path: path}
	}
	dot, err := asker.Graph(ctx, tfexec.GraphType("plan"), tfexec.DrawCycles(true))
	if err != nil {
		return Answers{}, failed(program, "graph", err)
	}
	answers.Outputs = append(answers.Outputs, Output{program + " graph", []byte(dot)})
	if !wantState {
		return answers, nil
	}
	state, err := asker.StatePull(ctx)
	if err != nil {
		return Answers{}, failed(program, "state pull", err)
	}
	if text := bytes.TrimSpace([]byte(state)); bytes.HasPrefix(text, []byte("{")) && !bytes.Contains(text[:min(len(text), 40)], []byte(`"version": 3`)) {
		answers.Outputs = append(answers.Outputs, Output{program + " state pull", text})
	}
	return answers, nil
}

// findBinary prefers the product that initialised the directory.
func findBinary(dir, binary string) (string, error) {
	candidates := []string{"terraform", "tofu"}
	if lock, _ := os.ReadFile(filepath.Join(dir, ".terraform.lock.hcl")); binary != "" {
		candidates = []string{binary}
	} else if bytes.Contains(lock, []byte(`"registry.opentofu.org/`)) {
		candidates = []string{"tofu", "terraform"}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", errors.New("cannot find " + strings.Join(candidates, " or ") + "; name the program with --binary, or pass a saved graph and state")
}

// logRecord matches the lines that 0.12 logs on stderr even with logging off.
var logRecord = regexp.MustCompile(`(?m)^\d{4}/\d\d/\d\d .*\n`)

func failed(program, command string, err error) error {
	return fmt.Errorf("`%s %s` failed: %s", program, command, logRecord.ReplaceAllString(ansi.Strip(err.Error()), ""))
}
