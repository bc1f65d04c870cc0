package tui

import (
	tea "charm.land/bubbletea/v2"

	"tfgraph/graphload"
	"tfgraph/tui/look"
)

// driver runs the root model without a terminal, and does its background work at once.
type driver struct{ *app }

func drive(in *graphload.Inputs, width, height int) driver {
	d := driver{newApp(Options{})}
	d.theme = look.Tuned(true)
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.finish(d.receive(in))
	return d
}

func (d driver) send(msg tea.Msg) { d.finish(d.handle(msg)) }

func (d driver) finish(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case finished:
		d.send(msg)
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.finish(cmd)
		}
	}
}

var namedKeys = map[rune]rune{'↑': tea.KeyUp, '↓': tea.KeyDown, '←': tea.KeyLeft, '→': tea.KeyRight, '⏎': tea.KeyEnter, '⎋': tea.KeyEscape}

func keyPress(key rune) tea.KeyPressMsg {
	if code, named := namedKeys[key]; named {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: key, Text: string(key)}
}

// press draws after each key, as Bubble Tea does.
func (d driver) press(keys string) {
	for _, key := range keys {
		d.send(keyPress(key))
		d.View()
	}
}
