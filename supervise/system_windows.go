package supervise

import (
	"math"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// relay only keeps tfgraph alive: a console sends each event to all its processes.
type relay struct{ received chan os.Signal }

func newRelay() *relay {
	r := &relay{received: make(chan os.Signal, 1)}
	signal.Notify(r.received, os.Interrupt, syscall.SIGTERM)
	return r
}

func (r *relay) start(*exec.Cmd) {}

func (r *relay) stop() { signal.Stop(r.received) }

func exitOf(state *os.ProcessState) Exit { return Exit{Status: state.ExitCode()} }

// deleteWhenOrphaned does nothing here; the user's temporary folder is private.
func deleteWhenOrphaned(*Log, *os.Process) {}

func freeBytes(path string) uint64 {
	var free uint64
	dir, err := windows.UTF16PtrFromString(filepath.Dir(path))
	if err != nil || windows.GetDiskFreeSpaceEx(dir, &free, nil, nil) != nil {
		return math.MaxUint64
	}
	return free
}
