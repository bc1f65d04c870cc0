//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// cost is a command's wall time and peak resident memory.
type cost struct{ seconds, megabytes float64 }

func (c cost) String() string { return fmt.Sprintf("%.2f s, %.0f MB", c.seconds, c.megabytes) }

// once runs a command under GNU time. The kernel's own figure for a child's peak
// would include this process, which it is a copy of until it starts.
func (b bench) once(stdout io.Writer, command ...string) (cost, error) {
	peakFile := filepath.Join(b.scratch, "peak")
	cmd := exec.Command("/usr/bin/time", append([]string{"-f", "%M", "-o", peakFile}, command...)...)
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.Env = stdout, &stderr, append(os.Environ(), "HOME="+b.scratch)
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%v: %w: %s", command, err, &stderr)
	}
	took := time.Since(start)
	peak, err := os.ReadFile(peakFile)
	if err != nil {
		return cost{}, err
	}
	kibibytes, err := strconv.ParseFloat(string(bytes.TrimSpace(peak)), 64)
	return cost{took.Seconds(), kibibytes * 1024 / 1e6}, err
}

// median runs a command several times and returns the middle run by time.
func (b bench) median(runs int, command ...string) (cost, error) {
	costs := make([]cost, runs)
	for i := range costs {
		var err error
		if costs[i], err = b.once(nil, command...); err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.seconds, b.seconds) })
	return costs[runs/2], nil
}

// save writes a file in the scratch folder and returns its path and size in MB.
func (b bench) save(name string, write func(io.Writer) error) (path string, megabytes float64, err error) {
	path = filepath.Join(b.scratch, name)
	file, err := os.Create(path)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	w := bufio.NewWriter(file)
	if err := cmp.Or(write(w), w.Flush(), file.Sync()); err != nil { // or write-back would disturb the timing
		return "", 0, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	return path, float64(size) / 1e6, err
}
