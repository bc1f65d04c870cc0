package tui_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tfgraph/graphload"
	"tfgraph/graphload/synth"
	"tfgraph/internal/fixture"
	"tfgraph/tui"
	"tfgraph/tui/emulated"
)

func TestLoadingCanBeCancelled(t *testing.T) {
	pipe, writer := io.Pipe()
	defer writer.Close()
	go writer.Write(fixture.Text(t, "critical-path-tf1.15", "apply.trace.log"))
	s := start(t, tui.Options{Paths: []string{"-"}, Loader: graphload.Loader{Stdin: pipe}}, small)
	s.shows("reading stdin", "MB so far", "q cancel").Send("q")
	if err := s.Wait(); !errors.Is(err, context.Canceled) || !s.Restored() {
		t.Errorf("got %v; terminal restored: %v", err, s.Restored())
	}
}

func TestUnreadableInputEndsTheView(t *testing.T) {
	s := start(t, tui.Options{Paths: []string{fixture.Save(t, "notes.txt", []byte("hello\n"))}}, small)
	if err := s.Wait(); err == nil || !strings.Contains(err.Error(), "nothing that Terraform wrote") || !s.Restored() {
		t.Errorf("got %v; terminal restored: %v", err, s.Restored())
	}
}

func TestQuittingRestoresTheTerminal(t *testing.T) {
	for _, keys := range []string{"q", "\x03", "2/abc\x03"} {
		s := openOutputs(t, small)
		if s.Restored() {
			t.Fatal("the view is not on the alternate screen")
		}
		if s.Send(keys); s.Wait() != nil || !s.Restored() {
			t.Errorf("%q: got %v; terminal restored: %v", keys, s.Wait(), s.Restored())
		}
	}
}

func TestPipedInputCanBeReadAgainAndLeavesNoFile(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	packed, err := os.Open(fixture.Paths(t, "provisioner-tf1.15", "apply.trace.log")[0])
	if err != nil {
		t.Fatal(err)
	}
	defer packed.Close()
	s := start(t, tui.Options{Paths: []string{"-"}, Loader: graphload.Loader{Stdin: packed}}, small)
	s.shows("stuck-operation").press("6", "stdin", "1388▶", "starts, and never finishes")
	if files, _ := os.ReadDir(temporary); len(files) > 0 {
		t.Errorf("the copy has a name: %v", files)
	}
}

// BenchmarkFirstFrame times the start of the view on a log of 2 GB. The target is 100 ms.
func BenchmarkFirstFrame(b *testing.B) {
	path := filepath.Join(b.TempDir(), "apply.log")
	log, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	if err := errors.Join(synth.Spec{Shape: synth.Layers, Nodes: 5000, Degree: 3}.WriteLog(log, 2e9, false), log.Close()); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		terminal, err := emulated.Start(tui.Options{Paths: []string{path}}, large)
		if err != nil {
			b.Fatal(err)
		}
		if err := terminal.Await("reading"); err != nil {
			b.Fatal(err)
		}
		b.StopTimer()
		terminal.Close()
		b.StartTimer()
	}
}
