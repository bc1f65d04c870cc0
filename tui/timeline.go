package tui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/explain"
	"tfgraph/graphload/run"
	"tfgraph/tui/look"
)

type timelineView struct {
	cursor
	app    *app
	asked  *explain.Run
	tracks *tracks
	laying job
	rows   []*track
	// unfolded has the phases that the user has folded or unfolded, by their line.
	unfolded     map[run.Position]bool
	criticalOnly bool
	// zoom is zero when the whole run is in sight.
	zoom     run.Span
	overview overview
}

func newTimelineView(a *app) *timelineView {
	return &timelineView{app: a, unfolded: map[run.Position]bool{}}
}

func (v *timelineView) title() string { return "Timeline" }

func (v *timelineView) refresh() tea.Cmd {
	r := v.app.study.run()
	if r == v.asked {
		return nil
	}
	if v.asked = r; r == nil {
		v.laying.stop()
		v.tracks, v.rows = nil, nil
		return nil
	}
	return v.laying.follow(func(context.Context) finished {
		laid := newTracks(r)
		return just(func() {
			selected, another := v.selected(), v.tracks == nil || v.tracks.run.Position != r.Position
			v.tracks = laid
			if v.layOut(selected); another || selected == nil {
				v.zoom = run.Span{}
				v.selectLongest()
			}
		})
	})
}

func (v *timelineView) selected() *track {
	if len(v.rows) == 0 {
		return nil
	}
	return v.rows[v.at]
}

// selectLongest prefers a step or operation to the phase that it is in.
func (v *timelineView) selectLongest() {
	var longest time.Duration
	for i, t := range v.rows {
		if !t.isGap() && !v.isOpen(t) && t.Duration() > longest {
			longest, v.at = t.Duration(), i
		}
	}
}

// isOpen starts out true for the phases that matter.
func (v *timelineView) isOpen(t *track) bool {
	if len(t.children) == 0 {
		return false
	}
	if open, chosen := v.unfolded[t.Position]; chosen {
		return open
	}
	return t.unfinished || 5*t.Duration() >= v.tracks.run.Duration
}

func (v *timelineView) layOut(selected *track) {
	v.rows = v.rows[:0]
	for _, t := range v.tracks.top {
		if !v.criticalOnly {
			v.rows = append(v.rows, t)
		}
		if v.criticalOnly || v.isOpen(t) {
			v.rows = append(v.rows, t.children...)
		}
	}
	if v.criticalOnly {
		v.rows = slices.DeleteFunc(v.rows, func(t *track) bool { return !t.critical })
	}
	v.place(slices.IndexFunc(v.rows, func(t *track) bool { return t.sameAs(selected) }), len(v.rows))
}

func (v *timelineView) toggleFold() {
	t := v.selected()
	if t.parent != nil {
		t = t.parent
	}
	v.unfolded[t.Position] = !v.isOpen(t)
	v.layOut(t)
}

func (v *timelineView) window() run.Span {
	if v.zoom.Duration() > 0 {
		return v.zoom
	}
	return run.Span{End: max(v.tracks.run.Duration, time.Millisecond)}
}

// frame shows a stretch of some length around a moment, as far as the run allows.
func (v *timelineView) frame(middle, length time.Duration) {
	whole := v.tracks.run.Duration
	length = max(length, 4*v.tracks.run.Tick, 10*time.Millisecond)
	if v.zoom = (run.Span{}); length < whole {
		start := max(min(middle-length/2, whole-length), 0)
		v.zoom = run.Span{Start: start, End: start + length}
	}
}

func middle(s run.Span) time.Duration { return s.Start + s.Duration()/2 }

func (v *timelineView) pan(quarters time.Duration) {
	w := v.window()
	v.frame(middle(w)+quarters*w.Duration()/4, w.Duration())
}

func (v *timelineView) fit() {
	extent := v.selected().extent()
	v.frame(middle(extent), extent.Duration()*5/4)
}

// nextGap goes round the gaps in order of time.
func (v *timelineView) nextGap() {
	var gaps []*track
	for _, t := range v.tracks.top {
		for _, t := range append([]*track{t}, t.children...) {
			if t.isGap() {
				gaps = append(gaps, t)
			}
		}
	}
	if len(gaps) == 0 {
		v.app.say(look.Plain, "This run has no long gap in its log.")
		return
	}
	from := v.selected()
	gap := gaps[max(slices.IndexFunc(gaps, func(t *track) bool { return t != from && t.Start >= from.Start }), 0)]
	if v.criticalOnly = false; gap.parent != nil {
		v.unfolded[gap.parent.Position] = true
	}
	v.layOut(gap)
	v.frame(middle(gap.Span), max(v.window().Duration(), gap.Duration()))
}

func (v *timelineView) target() target {
	switch t := v.selected(); {
	case t == nil:
		return target{}
	case t.operation != nil:
		return target{address: t.name}
	default:
		return target{text: t.name}
	}
}

func (v *timelineView) openLog() tea.Cmd { return v.app.log.open(v.selected().Position) }

func (v *timelineView) actions() []action {
	t := v.selected()
	ok, zoomed := t != nil, t != nil && v.zoom.Duration() > 0
	pathHint := "critical path"
	if v.criticalOnly {
		pathHint = "all rows"
	}
	return append(v.cursor.actions(),
		on("enter", "log", "open the log at this row", v.openLog).when(ok),
		on("+ =", "zoom", "zoom in on this row", just(func() { v.frame(middle(t.extent()), v.window().Duration()/2) })).when(ok),
		on("- _", "out", "zoom out", just(func() { v.frame(middle(v.zoom), 2*v.zoom.Duration()) })).when(zoomed),
		on("z", "", "zoom to fit this row", just(v.fit)).when(ok),
		on("0", "", "show the whole run", just(func() { v.zoom = run.Span{} })).when(zoomed),
		on("left h", "", "look earlier", just(func() { v.pan(-1) })).when(zoomed),
		on("right l", "", "look later", just(func() { v.pan(1) })).when(zoomed),
		on("n", "next gap", "go to the next long gap in the log", just(v.nextGap)).when(ok),
		on("c", pathHint, "show only the critical path, or all rows", just(func() {
			v.criticalOnly = !v.criticalOnly
			v.layOut(t)
		})).when(v.tracks != nil && (v.criticalOnly || len(v.tracks.run.CriticalPath) > 0)),
		on("space", "fold", "fold or unfold the phase", just(v.toggleFold)).when(ok && !v.criticalOnly && (t.parent != nil || len(t.children) > 0)),
		on("v", "explore", "explore the operation's node", func() tea.Cmd { return v.app.explorer.open(t.name) }).when(ok && t.operation != nil),
	)
}
