// Package supervise runs Terraform with logging on and watches it, without ever endangering the run.
//
// Terraform shares tfgraph's terminal and process group, and logs to a plain file. So it
// prompts as usual, can never block on tfgraph, and goes on if tfgraph dies.
package supervise

import (
	"os"
	"os/exec"
)

// Process is a running Terraform.
type Process struct {
	cmd       *exec.Cmd
	stopRelay func()
}

// Exit is how a process ended.
type Exit struct {
	// Status is what a shell would report: 128 plus the signal's number if Killed.
	Status int
	Killed bool
}

// Start runs a command on the given streams.
func Start(command []string, log *Log, in, out, errs *os.File) (*Process, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, errs
	cmd.Env = append(os.Environ(), log.env...)
	relay := newRelay() // first, so that no signal can end tfgraph while Terraform lives
	if err := cmd.Start(); err != nil {
		relay.stop()
		return nil, err
	}
	relay.start(cmd)
	if log.Temporary {
		deleteWhenOrphaned(log, cmd.Process)
	}
	return &Process{cmd: cmd, stopRelay: relay.stop}, nil
}

// Wait returns when the process has ended. Signals then have their usual effect on tfgraph again.
func (p *Process) Wait() (Exit, error) {
	err := p.cmd.Wait()
	p.stopRelay()
	if p.cmd.ProcessState == nil {
		return Exit{}, err
	}
	return exitOf(p.cmd.ProcessState), nil
}
