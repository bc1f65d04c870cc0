package live

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"tfgraph/graphload"
	"tfgraph/graphload/run"
	"tfgraph/internal/fixture"
)

func TestNarrateUntilTheRunEnds(t *testing.T) {
	whole := fixture.Text(t, "critical-path-tf1.15", "apply.trace.log")
	cut := bytes.Index(whole, []byte("time_sleep.step1: applying the planned"))
	cut += bytes.IndexByte(whole[cut:], '\n') + 1
	file, err := os.OpenFile(fixture.Save(t, "run.log", nil), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	// Each line that is said lets the log go on.
	var said []string
	parts := [][]byte{whole[:cut], whole[cut:]}
	results, err := Log{Path: file.Name()}.Narrate(t.Context(), graphload.Loader{}, func(line string) {
		if said = append(said, line); len(parts) > 0 {
			file.Write(parts[0])
			parts = parts[1:]
		}
	})
	if err != nil || results.Explanation.Telling.Outcome != run.Completed {
		t.Fatalf("got %+v, %v", results, err)
	}
	if len(said) < 2 || !strings.HasPrefix(said[0], "waiting for Terraform") || !strings.Contains(said[1], "time_sleep.") {
		t.Errorf("it said %q", said)
	}
}

func TestChooseNeedsAFile(t *testing.T) {
	if log, err := Choose([]string{t.TempDir(), "-"}); err == nil {
		t.Errorf("it follows %q", log.Path)
	}
}
