package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
	"tfgraph/report/text"
	"tfgraph/tui/look"
)

// Below this size the panels have no room for their content.
const minWidth, minHeight = 60, 16

func (a *app) draw() []look.Line {
	if a.width < minWidth || a.height < minHeight {
		return look.Centre(look.Faint.Textf("tfgraph needs at least %d×%d. q quits.", minWidth, minHeight).Wrap(a.width), a.width, a.height)
	}
	if a.study.results == nil {
		return append(a.drawLoading(a.width, a.height-1), hints(a.actions(), a.width))
	}
	// The pane goes first, since its keys can depend on what it has drawn.
	body := a.pane().draw(a.width, a.height-2)
	return slices.Concat([]look.Line{a.tabs()}, body, []look.Line{a.footer()})
}

func (a *app) tabs() look.Line {
	var line look.Line
	if a.width >= 100 {
		line = look.Strong.Text(" tfgraph ")
	}
	for i, v := range a.views {
		tab := look.Join(look.Faint.Textf(" %d ", i+1), look.Plain.Text(v.title()+" "))
		if v == a.current {
			tab = look.Badge.Text(tab.String())
		}
		line = look.Join(line, tab.OnClick(func() tea.Cmd { return a.switchTo(v) }))
	}
	var about, which, state look.Line
	r := a.study.run()
	if count := len(a.study.all.Runs); count > 1 && r != nil {
		which = look.Accent.Textf("run %d/%d", r.Number, count).OnClick(just(a.showRuns))
	}
	if r != nil && a.current != a.views[0] { // the summary says it already
		about = look.Faint.Text(text.RunTitle(r))
	}
	if a.options.Follow != nil {
		if state = look.Good.Text("● live"); r != nil && r.Outcome != run.Unfinished {
			state = look.Faint.Text("○ ended")
		}
	}
	for _, right := range []look.Line{look.Dotted(about, which, state), look.Dotted(which, state), state} {
		if line.Width()+right.Width()+2 <= a.width {
			return look.Spread(line, right, a.width-1)
		}
	}
	return line.Clip(a.width)
}

func (a *app) footer() look.Line {
	switch {
	case a.prompt != nil:
		return a.prompt.draw(a.width)
	case a.status != nil:
		return look.Join(look.Gap(1), a.status).Clip(a.width)
	}
	always := hints([]action{on("?", "help", "", just(a.toggleHelp)), on("q", "quit", "", func() tea.Cmd { return tea.Quit })}, a.width)
	// The way back comes first, so that it is never left out.
	actions := a.actions()
	if i := slices.IndexFunc(actions, func(a action) bool { return a.Enabled() && a.Keys()[0] == "esc" }); i >= 0 {
		actions = slices.Insert(actions, 0, actions[i])
	}
	return look.Spread(hints(actions, a.width-always.Width()-1), always, a.width)
}

// hints shows as many of the keys that apply as fit.
func hints(actions []action, width int) look.Line {
	var line look.Line
	var taken []string
	for _, a := range actions {
		name := a.label
		if !a.Enabled() || a.hint == "" || slices.Contains(taken, name) {
			continue
		}
		taken = append(taken, name)
		if hint := look.Join(look.Accent.Text(" "+name), look.Faint.Text(" "+a.hint+" ")); line.Width()+hint.Width() <= width {
			line = look.Join(line, hint.OnClick(a.do))
		}
	}
	return line
}

// notice fills a view that has nothing else to show.
func notice(title string, width, height int, paragraphs ...phrase.Text) []look.Line {
	var lines []look.Line
	role := look.Strong
	for _, p := range paragraphs {
		lines = append(append(lines, role.Prose(p).Wrap(min(width-2*look.FrameWidth, 72))...), nil)
		role = look.Plain
	}
	return look.Panel{Title: title}.Draw(look.Centre(lines, width-look.FrameWidth, height-look.FrameHeight), width, height)
}

// withDetail draws a pane above a panel of some rows that describes its current item.
func withDetail(above func(height int) []look.Line, panel look.Panel, detail []look.Line, rows, width, height int) []look.Line {
	below := panel.Draw(look.AtMost(detail, rows, width-look.FrameWidth), width, rows+look.FrameHeight)
	return append(above(height-len(below)), below...)
}
