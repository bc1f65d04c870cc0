//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"tfgraph/internal/fixture"
)

// countSignals stands in for Terraform. It prints each signal that it gets, until its input ends.
func countSignals() {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for s := range signals {
			fmt.Println(s)
		}
	}()
	fmt.Println("ready")
	io.Copy(io.Discard, os.Stdin)
	os.Exit(7)
}

func init() { programs["count-signals"] = countSignals }

func TestRunDeliversEachSignalOnce(t *testing.T) {
	for target, sign := range map[string]int{"tfgraph alone": 1, "the process group": -1} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command("tfgraph", "run", "--", "count-signals")
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			input, _ := cmd.StdinPipe()
			output, _ := cmd.StdoutPipe()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			lines := bufio.NewScanner(output)
			lines.Scan()
			var got []string
			for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGINT} {
				syscall.Kill(sign*cmd.Process.Pid, s)
				lines.Scan()
				got = append(got, lines.Text())
				time.Sleep(time.Second) // for a duplicate to arrive, if one was sent
			}
			input.Close()
			for lines.Scan() {
				got = append(got, lines.Text())
			}
			cmd.Wait()
			if all := strings.Join(got, " "); all != "interrupt terminated interrupt" || cmd.ProcessState.ExitCode() != 7 {
				t.Errorf("the command got: %s; the exit status is %d", all, cmd.ProcessState.ExitCode())
			}
		})
	}
}

func TestAClosedPipeOrFullDiskEndsCleanly(t *testing.T) {
	graph := fixture.Paths(t, "outputs-20-tf0.12", "graph-default.dot")[0]
	run := func(stdout *os.File, args ...string) (int, string) {
		cmd := exec.Command("tfgraph", append([]string{"hotspots", graph}, args...)...)
		var stderr strings.Builder
		cmd.Stdout, cmd.Stderr = stdout, &stderr
		cmd.Run()
		return cmd.ProcessState.ExitCode(), stderr.String()
	}
	reader, closed, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	if status, stderr := run(closed); status != exitOK || stderr != "" {
		t.Errorf("a closed pipe gives status %d and %q", status, stderr)
	}
	if status, _ := run(closed, "--max-fan-in", "1"); status != exitLimit {
		t.Errorf("a closed pipe turns a failed gate into status %d", status)
	}
	if full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0); err == nil {
		if status, stderr := run(full, "--format", "json"); status != exitUsage || !strings.Contains(stderr, "no space left") {
			t.Errorf("a full disk gives status %d and %q", status, stderr)
		}
	}
}
