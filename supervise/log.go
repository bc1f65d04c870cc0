package supervise

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"tfgraph/graphload/record"
)

// Log is where a supervised run logs.
type Log struct {
	Path string
	// EarlierLines is how many lines the file had before the run. Terraform appends.
	EarlierLines int
	// Temporary logs are deleted after the run.
	Temporary bool
	env       []string
}

// Core's TRACE lines time each step and wait. Providers log their retries at DEBUG, and the
// SDKs' own lines, which are most of a full log, tell nothing that core's do not.
// Releases before 0.15 know only TF_LOG.
var levels = []string{"TF_LOG=TRACE", "TF_LOG_CORE=TRACE", "TF_LOG_PROVIDER=DEBUG", "TF_LOG_SDK=WARN"}

// OpenLog prepares the file that keep names, or else the user's TF_LOG_PATH, or else a temporary one.
func OpenLog(keep string) (*Log, error) {
	own := os.Getenv("TF_LOG_PATH")
	switch {
	case own != "" && keep != "" && filepath.Clean(own) != filepath.Clean(keep):
		return nil, fmt.Errorf("TF_LOG_PATH is %s and --log is %s; Terraform writes one log, so drop one of them", own, keep)
	case own == "" && keep == "":
		dir, err := os.MkdirTemp("", "tfgraph-")
		if err != nil {
			return nil, err
		}
		log, err := openFile(filepath.Join(dir, "run.log"), true)
		if err != nil {
			return nil, errors.Join(err, os.Remove(dir))
		}
		log.Temporary = true
		return log, nil
	case keep != "":
		return openFile(keep, true)
	}
	log, err := openFile(own, false)
	if err == nil && os.Getenv("TF_LOG")+os.Getenv("TF_LOG_CORE")+os.Getenv("TF_LOG_PROVIDER") != "" {
		log.env = nil // the user chose what goes into the file, too
	}
	return log, err
}

// openFile creates the file before Terraform does, which would make it readable by all.
func openFile(path string, restrict bool) (*Log, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file, so tfgraph could not read the log back", path)
	}
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// Terraform appends, which would spoil a file named by mistake.
	head := make([]byte, 1024)
	if n, _ := file.ReadAt(head, 0); restrict && n > 0 && record.Find(head[:n]) != 0 {
		return nil, fmt.Errorf("%s exists and is not a Terraform log; name another file", path)
	}
	var lines lineCounter
	if _, err := io.Copy(&lines, file); err != nil {
		return nil, err
	}
	if restrict {
		err = os.Chmod(path, 0o600)
	}
	return &Log{Path: path, EarlierLines: int(lines), env: append(levels[:len(levels):len(levels)], "TF_LOG_PATH="+path)}, err
}

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, []byte{'\n'}))
	return len(text), nil
}

// Close deletes a temporary log.
func (l *Log) Close() error {
	if !l.Temporary {
		return nil
	}
	return os.RemoveAll(filepath.Dir(l.Path))
}

// minFreeBytes is the room left for Terraform to write its state.
const minFreeBytes = 256 << 20

// makeRoom empties a temporary log that is filling its disk, and reports whether it did.
func (l *Log) makeRoom() bool {
	info, err := os.Stat(l.Path)
	return l.Temporary && err == nil && uint64(info.Size()) > freeBytes(l.Path) && freeBytes(l.Path) < minFreeBytes && os.Truncate(l.Path, 0) == nil
}
