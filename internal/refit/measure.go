package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tfgraph/internal/lab"
)

// measure times a trial's destroy and keeps the time, graph and state in dir.
// A trial already there is not run again.
func measure(t trial, dir string) (time.Duration, error) {
	record := filepath.Join(dir, "duration")
	if saved, err := os.ReadFile(record); err == nil {
		return time.ParseDuration(string(saved))
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, err
	}
	scratch, err := os.MkdirTemp("", "tfgraph-refit")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	w, err := lab.NewWorkspace(scratch, t.engine, t.config)
	if err != nil {
		return 0, err
	}
	if err := w.Apply(); err != nil {
		return 0, err
	}
	if _, _, err := w.Snapshot(dir); err != nil {
		return 0, err
	}
	took, err := w.TimeDestroy()
	if err != nil {
		return 0, err
	}
	fmt.Fprintf(os.Stderr, "%s, %s: %.1f s\n", t.engine, t.shape, took.Seconds())
	return took, os.WriteFile(record, []byte(took.String()), 0o644)
}
