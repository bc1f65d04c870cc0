//go:build e2e

// Package e2e drives the tfgraph binary against real Terraform and OpenTofu. Run it with `make e2e`.
package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"tfgraph/internal/lab"
)

// The releases that .ci/run installs.
const (
	legacy   = "terraform@0.12.31"
	current  = "terraform@1.15.5"
	openTofu = "opentofu@1.11.5"
)

var binary string

func TestMain(m *testing.M) {
	if binary = os.Getenv("TFGRAPH_BINARY"); !filepath.IsAbs(binary) {
		fmt.Fprintln(os.Stderr, "TFGRAPH_BINARY must be the absolute path of tfgraph; run `make e2e`")
		os.Exit(2)
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workspace fails, and never skips, if the release is not installed.
func workspace(t *testing.T, engine string, config lab.Config) *lab.Workspace {
	t.Helper()
	w, err := lab.NewWorkspace(t.TempDir(), engine, config)
	must(t, err)
	return w
}

// command prepares tfgraph in a workspace, with that workspace's release on its PATH.
func command(w *lab.Workspace, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = w.Dir, w.Env()
	return cmd
}

// tfgraph runs to the end and returns both streams and the exit status.
func tfgraph(t *testing.T, w *lab.Workspace, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	cmd := command(w, args...)
	var out, errs bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// ask decodes the JSON of a command that must succeed.
func ask[Document any](t *testing.T, w *lab.Workspace, args ...string) (document Document) {
	t.Helper()
	stdout, stderr, status := tfgraph(t, w, append(args, "--format", "json")...)
	if status != 0 {
		t.Fatalf("tfgraph %v exited with %d: %s", args, status, stderr)
	}
	must(t, json.Unmarshal([]byte(stdout), &document))
	return document
}

// explanation is the part of explain's JSON that tests look at.
type explanation struct {
	Runs []struct {
		Outcome string
		Seconds float64
	}
	Findings []finding
}

type finding struct {
	ID      string
	Seconds float64
	Facts   struct{ Edges, Pairs int }
}

// finding returns the zero value if there is none with this id.
func (x explanation) finding(id string) finding {
	for _, f := range x.Findings {
		if f.ID == id {
			return f
		}
	}
	return finding{}
}
