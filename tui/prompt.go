package tui

import (
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/phrase"
	"tfgraph/tui/look"
)

// prompt is a line being typed in the footer. Any of its callbacks can be nil.
// Bubbles' text input is not used: it searches PATH for clipboard programs at the start of every command.
type prompt struct {
	label, text string
	// changed is called on each edit, and with nothing when the prompt is cancelled.
	changed, accepted func(text string) tea.Cmd
	cancelled         func()
}

// passes reports whether a key is for the list above the prompt.
func (p *prompt) passes(key tea.KeyPressMsg) bool {
	return slices.Contains([]string{"up", "down", "pgup", "pgdown", "ctrl+c"}, key.String())
}

func (p *prompt) set(text string) tea.Cmd {
	before := p.text
	if p.text = text; p.changed == nil || text == before {
		return nil
	}
	return p.changed(text)
}

func (p *prompt) insert(text string) tea.Cmd {
	return p.set(p.text + phrase.Printable(strings.Trim(text, "\r\n")))
}

func (a *app) typeInPrompt(key tea.KeyPressMsg) tea.Cmd {
	p := a.prompt
	switch key.String() {
	case "enter":
		if a.prompt = nil; p.accepted == nil {
			return nil
		}
		return p.accepted(p.text)
	case "esc":
		if a.prompt = nil; p.cancelled != nil {
			p.cancelled()
		}
		return p.set("")
	case "backspace", "ctrl+h":
		_, size := utf8.DecodeLastRuneInString(p.text)
		return p.set(p.text[:len(p.text)-size])
	case "ctrl+w":
		return p.set(p.text[:strings.LastIndexAny(strings.TrimRight(p.text, " ."), " .")+1])
	case "ctrl+u":
		return p.set("")
	}
	return p.insert(key.Text)
}

func (p *prompt) draw(width int) look.Line {
	keys := hints([]action{on("enter", "done", "", nil), on("esc", "cancel", "", nil)}, width)
	label := look.Accent.Text(" " + p.label + " ")
	return look.Spread(look.Join(label, look.Plain.Short(p.text, width-keys.Width()-label.Width()-2), look.Badge.Text(" ")), keys, width)
}
