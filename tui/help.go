package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/tui/look"
)

// help lists the keys of the current view, in two columns where they fit.
type help struct {
	// own is about the view, and common about all of them.
	own, common []look.Line
	top         int
}

func (a *app) toggleHelp() {
	if _, shown := a.overlay.(*help); shown {
		a.overlay = nil
		return
	}
	moves := movement(0, nil)
	own := slices.DeleteFunc(a.current.actions(), func(own action) bool {
		return slices.ContainsFunc(moves, func(move action) bool { return move.Help() == own.Help() })
	})
	a.overlay = &help{
		own: slices.Concat(keyList(a.current.title(), own), keyList("On an address", a.targetActions()), []look.Line{
			look.Strong.Text("Figures"),
			helpRow(look.Plain.Text("12 s"), "measured"),
			helpRow(estimated(12), "estimated"),
			helpRow(look.Faint.Text("?"), "unknown"),
			helpRow(look.Plain.Text("fan-in"), "nodes that wait for it, directly or not"),
			helpRow(look.Plain.Text("fan-out"), "nodes that it waits for, directly or not"),
			helpRow(look.Plain.Text("destroy"), "fan-in once a destroy has reversed the edges"),
			nil,
		}),
		common: slices.Concat(keyList("Everywhere", a.globalActions()), keyList("Moving", moves), []look.Line{
			look.Strong.Text("Mouse"),
			helpRow(look.Accent.Text("wheel"), "move up and down"),
			helpRow(look.Accent.Text("click"), "select; a second click opens"),
			helpRow(look.Accent.Text("shift+drag"), "select text, in most terminals"),
		}),
	}
}

func helpRow(name look.Line, meaning string) look.Line {
	const nameWidth = 21
	return look.Join(look.Gap(2), name.Fit(nameWidth), look.Plain.Text(meaning))
}

func keyList(title string, actions []action) []look.Line {
	lines := []look.Line{look.Strong.Text(title)}
	for _, a := range actions {
		if h := a.Help(); h.Desc != "" {
			lines = append(lines, helpRow(look.Accent.Text(h.Key), h.Desc))
		}
	}
	return append(lines, nil)
}

func (h *help) target() target { return target{} }

func (h *help) actions() []action {
	const page = 10
	return movement(page, func(rows int) tea.Cmd {
		h.top += rows
		return nil
	})
}

func (h *help) draw(width, height int) []look.Line {
	const columnWidth = 74
	lines := slices.Concat(h.own, h.common)
	if width-look.FrameWidth >= 2*columnWidth-10 {
		lines = make([]look.Line, max(len(h.own), len(h.common)))
		copy(lines, h.own)
		for y, line := range h.common {
			lines[y] = look.Join(lines[y].Fit(columnWidth), line)
		}
	}
	panel, hidden := look.Panel{Title: "Help", Focused: true}, len(lines)-(height-look.FrameHeight)
	if h.top = clamp(h.top, 0, hidden); h.top < hidden {
		panel.Foot = look.Faint.Text("↓ more")
	}
	return panel.Draw(lines[h.top:], width, height)
}
