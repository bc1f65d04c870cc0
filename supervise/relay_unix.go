//go:build unix

package supervise

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// relay passes on the signals that were sent to tfgraph alone.
//
// A terminal, and many CI systems, signal the whole process group, so Terraform already has
// that signal, and a second would make it abandon its state. Others signal only the process
// that they started. To tell which happened, an idle witness process sits in the same group:
// if it dies of the signal too, so did Terraform get it.
type relay struct {
	received  chan os.Signal
	witnessed chan os.Signal
	done      chan struct{}
}

// witnessDelay is how long to wait for the witness, which is slow only on a loaded machine.
const witnessDelay = 300 * time.Millisecond

func newRelay() *relay {
	r := &relay{received: make(chan os.Signal, 16), witnessed: make(chan os.Signal, 16), done: make(chan struct{})}
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // as under nohup; Terraform then inherits that
			signal.Notify(r.received, s)
		}
	}
	return r
}

func (r *relay) start(cmd *exec.Cmd) {
	terraform := cmd.Process
	// What came before Terraform existed reached only tfgraph.
	early := len(r.received)
	ready := make(chan struct{})
	go r.keepWitness(cmd.Args, ready)
	<-ready
	for range early {
		terraform.Signal(<-r.received)
	}
	go r.run(terraform)
}

func (r *relay) stop() {
	signal.Stop(r.received)
	close(r.done)
}

func (r *relay) run(terraform *os.Process) {
	var pending []os.Signal
	var decide <-chan time.Time
	shared := map[os.Signal]time.Time{}
	for {
		select {
		case <-r.done:
			return
		case s := <-r.witnessed:
			shared[s] = time.Now()
		case s := <-r.received:
			if pending = append(pending, s); decide == nil {
				decide = time.After(witnessDelay)
			}
		case <-decide:
			for len(r.witnessed) > 0 {
				shared[<-r.witnessed] = time.Now()
			}
			for _, s := range pending {
				if time.Since(shared[s]) > 2*witnessDelay {
					terraform.Signal(s) // an error means that it has just ended
				}
			}
			pending, decide = nil, nil
		}
	}
}

// keepWitness replaces the witness each time that a signal ends it. The witness reads a
// pipe from tfgraph, so it also ends when tfgraph does. It carries Terraform's command
// line, as tfgraph does, so that a `pkill -f` which hits those two hits it as well.
func (r *relay) keepWitness(command []string, ready chan<- struct{}) {
	for first := true; ; first = false {
		witness := exec.Command("/bin/sh", append([]string{"-c", "ulimit -c 0; read _", "witness"}, command...)...)
		_, err := witness.StdinPipe()
		if err == nil {
			err = witness.Start()
		}
		if first {
			close(ready)
		}
		if err != nil {
			r.assumeShared()
			return
		}
		witness.Wait()
		status, _ := witness.ProcessState.Sys().(syscall.WaitStatus)
		if !status.Signaled() {
			r.assumeShared()
			return
		}
		select {
		case r.witnessed <- status.Signal():
		case <-r.done:
			return
		}
	}
}

// assumeShared stands in where no witness can run. An interrupt nearly always comes from the
// terminal, and doubling one is worse than losing one, so those are taken as delivered.
func (r *relay) assumeShared() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, syscall.SIGINT)
	defer signal.Stop(interrupts)
	for {
		select {
		case s := <-interrupts:
			r.witnessed <- s
		case <-r.done:
			return
		}
	}
}
