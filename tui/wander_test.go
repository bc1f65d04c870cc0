package tui

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"tfgraph/internal/fixture"
)

// TestWandering presses keys, clicks and resizes at random, with background work finishing late and out of order.
func TestWandering(t *testing.T) {
	keys := []rune("123456123456↑↓↓↓←→⏎⏎⏎⎋⎋ gG/sfxXuwcnNzv+-0[]oyr?")
	for name, files := range map[string]string{
		"healthy-tf1.15":      "apply.trace.log destroy.trace.log config",
		"healthy-tf0.11":      "destroy.trace.log",
		"cycle-tf1.15":        "plan.trace.log plan.console.txt",
		"outputs-20-tf0.12":   "graph-default.dot terraform.tfstate config",
		"iam-conflict-tf0.12": "job-a.trace.log job-b.trace.log",
		"lock-http-tf1.15":    "timeout.trace.log timeout.console.txt",
		"aurora-zones-tf1.15": "plan1.console.txt",
		"prompt-tf1.15":       "plan.trace.log",
	} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			d := drive(fixture.Results(t, name, files).Inputs, 80, 24)
			var pending []tea.Cmd
			for step := range 1000 {
				var msg tea.Msg
				switch choice := random.IntN(40); {
				case choice == 0:
					msg = tea.WindowSizeMsg{Width: 55 + random.IntN(90), Height: 14 + random.IntN(25)}
				case choice < 5: // not on the footer, which can open an editor
					msg = tea.MouseClickMsg{Button: tea.MouseLeft, X: random.IntN(d.width), Y: random.IntN(d.height - 1)}
				case choice < 20 && len(pending) > 0:
					i := random.IntN(len(pending))
					msg, pending[i], pending = pending[i](), pending[0], pending[1:]
				default:
					msg = keyPress(keys[random.IntN(len(keys))])
				}
				if batch, ok := msg.(tea.BatchMsg); ok {
					pending = append(pending, batch...)
				} else if cmd := d.handle(msg); cmd != nil {
					pending = append(pending, cmd)
				}
				if d.screen = d.draw(); len(d.screen) != d.height {
					t.Fatalf("step %d: %d lines on a screen of %d", step, len(d.screen), d.height)
				}
				for _, line := range d.screen {
					if line.Width() > d.width || strings.Contains(line.String(), "%!") {
						t.Fatalf("step %d: on a screen of %d columns: %q", step, d.width, line)
					}
				}
			}
		})
	}
}
