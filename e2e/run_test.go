//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"tfgraph/internal/lab"
)

// held has a provisioner that ignores signals and runs until the test creates the file "release".
var held = lab.Config{"main.tf": `
resource "null_resource" "held" {
  provisioner "local-exec" {
    command = "trap '' INT TERM; touch started; while [ ! -e release ]; do sleep 0.1; done"
  }
}`}

type sharedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// supervised is `tfgraph run` in a process group and a temporary folder of its own.
type supervised struct {
	*exec.Cmd
	output *sharedBuffer
	tmp    string
}

func startHeld(t *testing.T, w *lab.Workspace) supervised {
	t.Helper()
	tmp, err := os.MkdirTemp("", "run") // short, since providers put sockets there
	must(t, err)
	s := supervised{Cmd: command(w, "run", "--stall", "1s", "--", w.Binary, "apply", "-auto-approve", "-no-color"), output: &sharedBuffer{}, tmp: tmp}
	s.Env, s.Stdout, s.Stderr = append(s.Env, "TMPDIR="+tmp), s.output, s.output
	s.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, s.Start())
	t.Cleanup(func() {
		w.Write(lab.Config{"release": ""})
		syscall.Kill(-s.Process.Pid, syscall.SIGKILL)
		os.RemoveAll(tmp)
	})
	eventually(t, "the provisioner", func() bool {
		_, err := os.Stat(filepath.Join(w.Dir, "started"))
		return err == nil
	})
	return s
}

func (s supervised) logs() []string {
	logs, _ := filepath.Glob(filepath.Join(s.tmp, "tfgraph-*", "*"))
	return logs
}

func TestRunSaysWhatItWaitsOn(t *testing.T) {
	for _, engine := range []string{legacy, current, openTofu} {
		t.Run(engine, func(t *testing.T) {
			w := workspace(t, engine, held)
			s := startHeld(t, w)
			eventually(t, "the line about the stall", func() bool {
				return strings.Contains(s.output.String(), "tfgraph: still working: running a provisioner of null_resource.held")
			})
			if info, err := os.Stat(s.logs()[0]); err != nil || info.Mode().Perm() != 0o600 {
				t.Errorf("the log is not owner-only: %v %v", info.Mode(), err)
			}
			must(t, w.Write(lab.Config{"release": ""}))
			must(t, s.Wait())
			if !strings.Contains(s.output.String(), "completed") || len(s.logs()) > 0 {
				t.Errorf("logs left: %v; output:\n%s", s.logs(), s.output)
			}
		})
	}
}

func TestRunLetsTerraformStopGracefully(t *testing.T) {
	for _, engine := range []string{legacy, current, openTofu} {
		for target, sign := range map[string]int{"process": 1, "group": -1} {
			t.Run(engine+"/"+target, func(t *testing.T) {
				w := workspace(t, engine, held)
				s := startHeld(t, w)
				signal := syscall.SIGINT
				if engine == legacy && target == "process" {
					signal = syscall.SIGTERM // its outer process ignores SIGINT, with or without tfgraph
				}
				must(t, syscall.Kill(sign*s.Process.Pid, signal))
				eventually(t, "the interrupt", func() bool { return strings.Contains(s.output.String(), "Interrupt received") })
				time.Sleep(time.Second) // for a second interrupt to arrive, if one was sent
				must(t, w.Write(lab.Config{"release": ""}))
				s.Wait()
				state, err := os.ReadFile(filepath.Join(w.Dir, "terraform.tfstate"))
				must(t, err)
				if output := s.output.String(); strings.Contains(output, "Two interrupts") || !bytes.Contains(state, []byte(`"held"`)) {
					t.Errorf("Terraform did not stop gracefully:\n%s", output)
				}
			})
		}
	}
}

func TestTerraformSurvivesTfgraph(t *testing.T) {
	w := workspace(t, current, held)
	s := startHeld(t, w)
	must(t, s.Process.Kill())
	must(t, w.Write(lab.Config{"release": ""}))
	eventually(t, "the apply to finish", func() bool { return strings.Contains(s.output.String(), "Apply complete!") })
	eventually(t, "the log to be deleted", func() bool { return len(s.logs()) == 0 })
}

func TestRunPassesOnPromptsAndExitStatus(t *testing.T) {
	w := workspace(t, current, lab.Flat(1, 0))
	if _, stderr, status := tfgraph(t, w, "run", "--log", "plan.log", "--", "terraform", "plan", "-detailed-exitcode"); status != 2 || strings.Contains(stderr, "fail") {
		t.Errorf("a plan with changes gives status %d and: %s", status, stderr)
	}
	if x := ask[explanation](t, w, "explain", "plan.log"); x.Runs[0].Outcome != "completed" {
		t.Errorf("the kept log shows %+v", x)
	}
	apply := command(w, "run", "--", "terraform", "apply")
	apply.Stdin = strings.NewReader("yes\n")
	if output, err := apply.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("Apply complete!")) {
		t.Errorf("%v:\n%s", err, output)
	}
}
