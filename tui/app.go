package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"tfgraph/tui/look"
)

// pane is whatever fills the space between the tabs and the footer.
type pane interface {
	// draw returns exactly height lines.
	draw(width, height int) []look.Line
	actions() []action
	target() target
}

// view is a pane with a tab.
type view interface {
	pane
	title() string
	// refresh catches up with the study. Only the view in sight is asked to.
	refresh() tea.Cmd
}

// target is what the cursor is on. Either field can be empty.
type target struct{ address, text string }

// app is the root model. Keys go to the prompt if there is one, else to the overlay, else to the current view.
type app struct {
	options  Options
	progress progress
	study    study
	failure  error

	hotspots *hotspotsView
	explorer *explorerView
	log      *logView
	views    []view
	current  view
	// origins are the views that links were followed from.
	origins []view
	overlay pane
	prompt  *prompt
	// status takes the footer's place until the next key.
	status look.Line

	width, height int
	screen        []look.Line
	theme         *look.Theme
	profile       colorprofile.Profile
	background    *tea.BackgroundColorMsg
}

func newApp(options Options) *app {
	a := &app{options: options, theme: look.Basic()}
	a.study.picked = options.Run
	a.hotspots, a.explorer, a.log = newHotspotsView(a), newExplorerView(a), newLogView(a)
	a.views = []view{newSummaryView(a), a.hotspots, newModulesView(a), a.explorer, newTimelineView(a), a.log}
	a.current = a.views[0]
	return a
}

func (a *app) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, a.animate()) }

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) { return a, a.handle(msg) }

func (a *app) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case finished:
		return msg()
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.ColorProfileMsg:
		a.profile = msg.Profile
		a.chooseTheme()
	case tea.BackgroundColorMsg:
		a.background = &msg
		a.chooseTheme()
	case tea.KeyPressMsg:
		if a.status = nil; a.prompt != nil && !a.prompt.passes(msg) {
			return a.typeInPrompt(msg)
		}
		return perform(a.actions(), msg.String())
	case tea.PasteMsg:
		if a.prompt != nil {
			return a.prompt.insert(msg.Content)
		}
	case tea.MouseWheelMsg:
		return perform(a.actions(), wheelKeys[msg.Button])
	case tea.MouseClickMsg:
		if msg.Button == tea.MouseLeft && msg.Y >= 0 && msg.Y < len(a.screen) {
			a.status, a.prompt = nil, nil
			return a.screen[msg.Y].Click(msg.X)
		}
	}
	return nil
}

var wheelKeys = map[tea.MouseButton]string{tea.MouseWheelUp: "up", tea.MouseWheelDown: "down"}

func (a *app) chooseTheme() {
	if a.theme = look.Basic(); a.background != nil && a.profile >= colorprofile.ANSI256 {
		a.theme = look.Tuned(a.background.IsDark())
	}
}

func (a *app) View() tea.View {
	a.screen = a.draw()
	v := tea.NewView(a.theme.Paint(a.screen))
	v.AltScreen, v.MouseMode = true, tea.MouseModeCellMotion
	return v
}

func (a *app) pane() pane {
	if a.overlay != nil {
		return a.overlay
	}
	return a.current
}

// actions lists the keys in order of precedence.
func (a *app) actions() []action {
	if a.study.results == nil {
		return []action{on("q esc ctrl+c", "cancel", "cancel", func() tea.Cmd { return tea.Quit })}
	}
	return slices.Concat(a.pane().actions(), a.targetActions(), a.globalActions())
}

func (a *app) globalActions() []action {
	turn := func(by int) func() tea.Cmd {
		return func() tea.Cmd { return a.switchTo(a.views[(slices.Index(a.views, a.current)+by)%len(a.views)]) }
	}
	actions := []action{
		on("esc backspace", "back", "go back", a.back).when(a.overlay != nil || len(a.origins) > 0),
		on("r", "runs", "pick another run", just(a.showRuns)).when(len(a.study.all.Runs) > 1),
		on("R", "report", "write an anonymous report for a ticket", a.writeReport).when(a.options.WriteReport != nil),
		on("tab", "", "next view; 1 to 6 go straight to one", turn(1)),
		on("shift+tab", "", "previous view", turn(len(a.views)-1)),
		on("?", "", "this help", just(a.toggleHelp)),
		on("ctrl+z", "", "suspend", func() tea.Cmd { return tea.Suspend }),
		on("q ctrl+c", "", "quit", func() tea.Cmd { return tea.Quit }),
	}
	for i, v := range a.views {
		actions = append(actions, on(string(rune('1'+i)), "", "", func() tea.Cmd { return a.switchTo(v) }))
	}
	return actions
}

func (a *app) show(v view) tea.Cmd {
	a.current, a.overlay = v, nil
	return v.refresh()
}

func (a *app) switchTo(v view) tea.Cmd {
	a.origins = nil
	return a.show(v)
}

// follow shows a view so that back returns to this one.
func (a *app) follow(v view) tea.Cmd {
	if v != a.current {
		a.origins = append(a.origins, a.current)
	}
	return a.show(v)
}

func (a *app) back() tea.Cmd {
	if a.overlay != nil {
		a.overlay = nil
		return nil
	}
	last := len(a.origins) - 1
	origin := a.origins[last]
	a.origins = a.origins[:last]
	return a.show(origin)
}

func (a *app) fail(err error) tea.Cmd {
	a.failure = err
	return tea.Quit
}

func (a *app) say(role look.Role, message string) { a.status = role.Text(message) }
