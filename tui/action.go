package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
)

// action is a key with its effect and its help. The footer and the help screen are drawn from these.
type action struct {
	key.Binding
	// label and hint are for the footer. Without a hint the key is left to the help screen.
	label, hint string
	do          func() tea.Cmd
}

var keyGlyphs = strings.NewReplacer("pgup", "pgup", "pgdown", "pgdn", "up", "↑", "down", "↓", "left", "←", "right", "→")

// on binds space-separated keys.
func on(keys, hint, help string, do func() tea.Cmd) action {
	names, shown := strings.Fields(keys), keyGlyphs.Replace(keys)
	return action{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(shown, help)), label: strings.Fields(shown)[0], hint: hint, do: do}
}

func (a action) labelled(label string) action {
	a.label = label
	return a
}

// just adapts an effect that starts nothing.
func just(effect func()) func() tea.Cmd {
	return func() tea.Cmd {
		effect()
		return nil
	}
}

func (a action) when(applies bool) action {
	a.SetEnabled(applies)
	return a
}

// perform does the first action that applies to a key.
func perform(actions []action, name string) tea.Cmd {
	for _, a := range actions {
		if a.Enabled() && slices.Contains(a.Keys(), name) {
			return a.do()
		}
	}
	return nil
}
