//go:build unix

package supervise

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

func exitOf(state *os.ProcessState) Exit {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Exit{Status: 128 + int(status.Signal()), Killed: true}
	}
	return Exit{Status: state.ExitCode()}
}

// deleteWhenOrphaned leaves a shell to delete the log, should tfgraph be killed before it can.
// The shell waits for Terraform too, which reopens the log for each provisioner on old releases.
func deleteWhenOrphaned(log *Log, terraform *os.Process) {
	const script = `read _; while [ -e "$2" ] && kill -0 "$1" 2>/dev/null; do sleep 1; done; rm -rf -- "$2"`
	janitor := exec.Command("/bin/sh", "-c", script, "janitor", strconv.Itoa(terraform.Pid), filepath.Dir(log.Path))
	janitor.Dir, janitor.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	// Without a shell, only the usual deletion is left.
	if _, err := janitor.StdinPipe(); err == nil && janitor.Start() == nil {
		go janitor.Wait() // which also keeps its pipe open for as long as tfgraph lives
	}
}

func freeBytes(path string) uint64 {
	var fs unix.Statfs_t
	if unix.Statfs(path, &fs) != nil {
		return math.MaxUint64
	}
	return uint64(fs.Bavail) * uint64(fs.Bsize)
}
