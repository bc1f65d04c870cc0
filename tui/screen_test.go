package tui_test

import (
	"testing"

	"tfgraph/internal/fixture"
	"tfgraph/tui"
	"tfgraph/tui/emulated"
)

const (
	up, down, left, right = emulated.Up, emulated.Down, emulated.Left, emulated.Right
	enter, escape         = emulated.Enter, emulated.Escape
)

var small, large = emulated.Setup{Width: 80, Height: 24}, emulated.Setup{Width: 160, Height: 50}

// screen fails its test when the view does not show what it should.
type screen struct {
	*emulated.Terminal
	t *testing.T
}

func start(t *testing.T, options tui.Options, setup emulated.Setup) screen {
	t.Helper()
	terminal, err := emulated.Start(options, setup)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(terminal.Close)
	return screen{terminal, t}
}

// open waits for the first screen.
func open(t *testing.T, setup emulated.Setup, paths ...string) screen {
	t.Helper()
	return start(t, tui.Options{Paths: paths}, setup).shows("Verdict")
}

func openRecording(t *testing.T, setup emulated.Setup, recording, files string) screen {
	t.Helper()
	return open(t, setup, fixture.Paths(t, recording, files)...)
}

func openOutputs(t *testing.T, setup emulated.Setup) screen {
	t.Helper()
	return openRecording(t, setup, "outputs-20-tf0.12", "graph-default.dot terraform.tfstate config")
}

// shows waits for texts. One that starts with "!" must be absent.
func (s screen) shows(texts ...string) screen {
	s.t.Helper()
	if err := s.Await(texts...); err != nil {
		s.t.Fatal(err)
	}
	return s
}

// press types keys and then waits for texts.
func (s screen) press(keys string, texts ...string) screen {
	s.t.Helper()
	s.Send(keys)
	return s.shows(texts...)
}

func (s screen) click(on string, texts ...string) screen {
	s.t.Helper()
	if err := s.shows(on).Click(on); err != nil {
		s.t.Fatal(err)
	}
	return s.shows(texts...)
}
