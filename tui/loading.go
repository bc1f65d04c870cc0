package tui

import (
	"sync"
	"time"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/phrase"
	"tfgraph/tui/look"
)

// progress is written by the loader's goroutine.
type progress struct {
	mu          sync.Mutex
	name        string
	done, total int64
}

func (p *progress) update(name string, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.name, p.done, p.total = name, done, total
}

// animate redraws until there are results.
func (a *app) animate() tea.Cmd {
	if a.study.results != nil {
		return nil
	}
	return tea.Tick(spinner.MiniDot.FPS, func(time.Time) tea.Msg { return finished(a.animate) })
}

func (a *app) drawLoading(width, height int) []look.Line {
	const blockWidth = 56
	p := &a.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	activity, amount := "reading the inputs", look.Line(nil)
	switch {
	case a.study.inputs != nil:
		activity = "looking for causes"
	case a.options.Follow != nil:
		activity = "reading " + a.options.Follow.Path
	case p.total > 0:
		share := float64(p.done) / float64(p.total)
		activity, amount = "reading "+p.name, look.Join(gauge(share, blockWidth-5), look.Faint.Text(phrase.FormatPercent(share)).Right(5))
	case p.done > 0:
		activity, amount = "reading "+p.name, look.Faint.Textf("%s MB so far", phrase.FormatCount(p.done>>20))
	case p.name != "":
		activity = p.name
	}
	frames := spinner.MiniDot.Frames
	frame := frames[time.Now().UnixNano()/int64(spinner.MiniDot.FPS)%int64(len(frames))]
	return look.Centre([]look.Line{
		look.Strong.Text("tfgraph").Fit(blockWidth), nil,
		look.Join(look.Accent.Text(frame+" "), look.Plain.Short(activity, blockWidth-2)), amount,
	}, width, height)
}
