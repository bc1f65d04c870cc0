// Package emulated runs the interactive view on an emulated terminal, for tests and for the screenshot.
// The tfgraph binary does not import it.
package emulated

import (
	"context"
	"fmt"
	"image/color"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"

	"tfgraph/tui"
)

// Setup describes a terminal.
type Setup struct {
	Width, Height  int
	Light, NoColor bool
}

func (s Setup) colours() (foreground, background color.Color) {
	if s.Light {
		return color.RGBA{0x24, 0x29, 0x2f, 0xff}, color.White
	}
	return color.RGBA{0xd8, 0xdc, 0xe4, 0xff}, color.RGBA{0x16, 0x19, 0x21, 0xff}
}

// Terminal has the view running on it.
type Terminal struct {
	setup    Setup
	keyboard *os.File
	stop     context.CancelFunc
	// ended waits for the view to exit, and returns what it did.
	ended func() error

	mu      sync.Mutex
	screen  *vt.Emulator
	written strings.Builder
}

// Start opens the view. Call Close when done.
func Start(options tui.Options, setup Setup) (*Terminal, error) {
	input, keyboard, err := os.Pipe() // a file, since an editor has to be able to inherit it
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	t := &Terminal{setup: setup, keyboard: keyboard, stop: stop, screen: vt.NewEmulator(setup.Width, setup.Height)}
	foreground, background := setup.colours()
	t.screen.SetDefaultForegroundColor(foreground)
	t.screen.SetDefaultBackgroundColor(background)
	go io.Copy(keyboard, t.screen) // the terminal's answers
	profile := colorprofile.TrueColor
	if setup.NoColor {
		profile = colorprofile.ASCII
	}
	t.ended = sync.OnceValue(func() error {
		defer input.Close()
		return tui.Run(ctx, options, tea.WithInput(input), tea.WithOutput(t), tea.WithWindowSize(setup.Width, setup.Height),
			tea.WithColorProfile(profile), tea.WithEnvironment([]string{"TERM=xterm-256color"}), tea.WithoutSignalHandler())
	})
	go t.ended()
	return t, nil
}

// Wait returns the view's result once it has exited.
func (t *Terminal) Wait() error { return t.ended() }

// Close ends the view if it is still running.
func (t *Terminal) Close() {
	t.stop()
	t.ended()
	t.screen.Close()
	t.keyboard.Close()
}

func (t *Terminal) Write(output []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.written.Write(output)
	// Without a real terminal to put in raw mode, Bubble Tea counts on the driver to add carriage returns.
	_, err := t.screen.WriteString(strings.ReplaceAll(string(output), "\n", "\r\n"))
	return len(output), err
}

// Written is all that the view has sent to the terminal.
func (t *Terminal) Written() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.written.String()
}

// Send types bytes. Those sent after the view has exited are dropped.
func (t *Terminal) Send(keys string) { t.keyboard.WriteString(keys) }

// Keys as a terminal sends them. Escape has the form that no following key can be taken to be part of.
const (
	Up        = "\x1b[A"
	Down      = "\x1b[B"
	Right     = "\x1b[C"
	Left      = "\x1b[D"
	Enter     = "\r"
	Escape    = "\x1b[27u"
	Backspace = "\x7f"
	WheelDown = "\x1b[<65;10;10M"
)

// Click clicks on the first place where some text is.
func (t *Terminal) Click(text string) error {
	for y, line := range strings.Split(t.Text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			t.Send(fmt.Sprintf("\x1b[<0;%d;%dM", len([]rune(before))+1, y+1))
			return nil
		}
	}
	return fmt.Errorf("there is no %q to click on:\n%s", text, t.Text())
}

// Resize changes the screen, and reports that as a terminal does.
func (t *Terminal) Resize(width, height int) {
	t.mu.Lock()
	t.screen.Resize(width, height)
	t.mu.Unlock()
	t.Send(fmt.Sprintf("\x1b[48;%d;%d;0;0t", height, width))
}

// Text is what the screen shows.
func (t *Terminal) Text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.screen.String()
}

// Cells copies the screen, row by row.
func (t *Terminal) Cells() [][]uv.Cell {
	t.mu.Lock()
	defer t.mu.Unlock()
	rows := make([][]uv.Cell, t.screen.Height())
	for y := range rows {
		for x := range t.screen.Width() {
			rows[y] = append(rows[y], *t.screen.CellAt(x, y))
		}
	}
	return rows
}

// Restored reports whether the terminal is as the view found it.
func (t *Terminal) Restored() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.screen.IsAltScreen() && !t.screen.CursorHidden()
}

// Await waits until the screen shows all the texts at once, and none of those that start with "!".
func (t *Terminal) Await(texts ...string) error {
	const patience = time.Minute
	for deadline := time.Now().Add(patience); ; time.Sleep(2 * time.Millisecond) {
		screen, wrong := t.Text(), ""
		for _, text := range texts {
			if sought, unwanted := strings.CutPrefix(text, "!"); strings.Contains(screen, sought) == unwanted {
				wrong = text
			}
		}
		if wrong == "" {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the screen never matched %q:\n%s", wrong, screen)
		}
	}
}
