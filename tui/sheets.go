package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/explain"
	"tfgraph/report/text"
	"tfgraph/tui/look"
)

// sheet is a document laid over the current view.
type sheet struct {
	document
	title string
}

func (a *app) showSheet(title string, entries []entry) *sheet {
	s := &sheet{title: title}
	s.set(entries)
	a.overlay = s
	return s
}

func (s *sheet) draw(width, height int) []look.Line {
	return s.document.draw(look.Panel{Title: s.title, Focused: true}, nil, width, height)
}

func (a *app) showRuns() {
	all := a.study.all
	problems := map[int]look.Line{}
	for _, f := range slices.Backward(all.Findings) {
		if f.Severity == explain.Problem {
			problems[f.Run] = look.Problem.Text(string(f.ID))
		}
	}
	var entries []entry
	for _, r := range all.Runs {
		entries = append(entries, entry{
			lead: look.Faint.Textf("%3d  ", r.Number),
			text: look.Dotted(look.Plain.Text(text.RunTitle(r)), problems[r.Number], shortPosition(r.Position)),
			verb: "show this run", open: func() tea.Cmd { return a.pick(r.Number) },
		})
	}
	if s := a.showSheet("Runs", entries); a.study.run() != nil {
		s.at = a.study.run().Number - 1
	}
}
