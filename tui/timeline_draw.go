package tui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
	"tfgraph/report/text"
	"tfgraph/tui/look"
)

// scale maps a stretch of the run onto cells.
type scale struct {
	run.Span
	cells int
}

func (s scale) cell(at time.Duration) int {
	return int(float64(at-s.Start) / float64(s.Duration()) * float64(s.cells))
}

func (s scale) time(cell int) time.Duration {
	return s.Start + time.Duration(float64(s.Duration())*float64(cell)/float64(s.cells))
}

// axis labels round times.
func (s scale) axis() look.Line {
	const labelCells = 10
	step := 24 * time.Hour
	for _, unit := range []time.Duration{time.Hour, time.Minute, time.Second, 100 * time.Millisecond, time.Millisecond} {
		for _, times := range []time.Duration{30, 10, 5, 2, 1} {
			if d := unit * times; d < step && s.cell(s.Start+d) >= labelCells {
				step = d
			}
		}
	}
	var line look.Line
	for at := (s.Start + step - 1) / step * step; at < s.End; at += step {
		label := strings.TrimSuffix(strings.Replace(at.String(), "m0s", "m", 1), "h0m")
		if at >= time.Hour && at%time.Hour == 0 {
			label = strconv.Itoa(int(at/time.Hour)) + "h"
		}
		if x := s.cell(at); x >= line.Width() && x+len(label) < s.cells {
			line = look.Join(line.Fit(x), look.Border.Text("▏"), look.Faint.Text(label))
		}
	}
	return line
}

// bar draws a track. What is too short for a cell shows as a tick.
func (s scale) bar(t *track) look.Line {
	cells := make([]ink, s.cells)
	paint := func(span run.Span, with ink) {
		for x := max(s.cell(span.Start), 0); x < min(s.cell(span.End), s.cells); x++ {
			cells[x] = with
		}
	}
	mark := func(at time.Duration, with ink) {
		if s.Start <= at && at <= s.End {
			cells[min(s.cell(at), s.cells-1)] = with
		}
	}
	if op := t.operation; op != nil && !t.untimed {
		paint(op.Queue(t.End), queuedInk)
	}
	mark(t.Start, sign(t.ink.role, "▏"))
	paint(t.Span, t.ink)
	if op := t.operation; op != nil && !t.untimed {
		paint(op.Saving(t.End), categoryInks[timeline.Saving])
	}
	for _, retry := range t.retries {
		mark(retry.At, retryInk)
	}
	if t.unfinished {
		mark(t.End, openInk)
	}
	if extent := t.extent(); extent.End < s.Start {
		cells[0] = sign(look.Faint, "‹")
	} else if extent.Start > s.End {
		cells[s.cells-1] = sign(look.Faint, "›")
	}
	return drawCells(cells).Graphic()
}

func drawCells(cells []ink) (line look.Line) {
	for len(cells) > 0 {
		n := slices.IndexFunc(cells, func(c ink) bool { return c != cells[0] })
		if n < 0 {
			n = len(cells)
		}
		if cells[0] == (ink{}) {
			line = append(line, look.Gap(n)...)
		} else {
			line = append(line, cells[0].draw(n)...)
		}
		cells = cells[n:]
	}
	return line
}

// overview is the main use of time in each cell. It is kept, since it takes a pass over the whole run.
type overview struct {
	ledger *timeline.Ledger
	scale  scale
	line   look.Line
}

func (o *overview) draw(ledger *timeline.Ledger, s scale) look.Line {
	if o.ledger != ledger || o.scale != s {
		cells := make([]ink, s.cells)
		for x := range cells {
			if shares := text.Shares(ledger.Account(run.Span{Start: s.time(x), End: s.time(x + 1)})); len(shares) > 0 {
				cells[x] = categoryInks[shares[0]]
			}
		}
		*o = overview{ledger, s, drawCells(cells)}
	}
	return o.line
}

func (v *timelineView) draw(width, height int) []look.Line {
	switch binary := phrase.Binary(v.app.study.inputs.Engine(nil)); {
	case v.app.study.run() == nil, v.tracks != nil && len(v.tracks.top) == 0:
		return notice(v.title(), width, height, phrase.New("This view needs a run with timed steps, and the inputs hold none."),
			phrase.New("Record one with `TF_LOG=TRACE TF_LOG_PATH=run.log {} plan` (or apply, or destroy), and pass run.log.", binary))
	case v.tracks == nil:
		return notice(v.title(), width, height, phrase.New("Laying out the run…"))
	}
	const tookWidth = timeWidth - 1
	inner := width - look.FrameWidth
	nameWidth := min(inner*3/8, 56)
	s := scale{v.window(), inner - nameWidth - tookWidth - 1}
	above := func(height int) []look.Line {
		panel := look.Panel{Title: v.title(), Foot: v.position(), Focused: true}
		if v.criticalOnly {
			panel.Title = "Critical path"
		}
		if v.zoom.Duration() > 0 {
			panel.Note = look.Warning.Prose(phrase.New("{} of {}", phrase.Duration(s.Duration()), phrase.Duration(v.tracks.run.Duration)))
		} else if v.tracks.run.Tick >= time.Second {
			panel.Note = look.Faint.Text("times are in whole seconds")
		}
		row := func(name, took, bar look.Line) look.Line {
			return look.Join(name.Fit(nameWidth), took.Right(tookWidth), look.Gap(1), bar)
		}
		lines := []look.Line{row(nil, nil, s.axis()), row(look.Faint.Text("  whole run"), measured(v.tracks.run.Duration), v.overview.draw(v.tracks.ledger, s))}
		lines = append(lines, v.cursor.draw(inner, height-look.FrameHeight-len(lines), func(i int) look.Line {
			return row(v.name(v.rows[i], nameWidth), measured(v.rows[i].took()), s.bar(v.rows[i]))
		}, v.openLog)...)
		return panel.Draw(lines, width, height)
	}
	panel, detail := look.Panel{Foot: v.legend(inner - 2)}, []look.Line(nil)
	if t := v.selected(); t != nil {
		panel.Title, panel.Note, detail = t.name, shortPosition(t.Position), t.describe().Wrap(inner)
	}
	return withDetail(above, panel, detail, 2, width, height)
}

func (v *timelineView) name(t *track, width int) look.Line {
	lead, role := look.Gap(4), look.Plain
	switch {
	case t.parent == nil:
		lead, role = foldMark(len(t.children) > 0, v.isOpen(t)), look.Strong
	case t.critical:
		lead = look.Problem.Text("  ◆ ")
	}
	if t.operation != nil {
		return look.Join(lead, shortName(look.Address, t.name, "", width-lead.Width()))
	} else if t.isGap() {
		role = look.Faint
	}
	return look.Join(lead, role.Short(t.name, width-lead.Width()))
}

// legend explains what is in sight, as far as it fits.
func (v *timelineView) legend(width int) look.Line {
	var items []look.Line
	near := v.rows[max(v.at-v.page, 0):min(v.at+v.page+1, len(v.rows))]
	explain := func(i ink, name string, shows func(*track) bool) {
		if slices.ContainsFunc(near, shows) {
			items = append(items, i.legend(name))
		}
	}
	explain(sign(look.Problem, "◆"), "critical path", func(t *track) bool { return t.critical })
	explain(queuedInk, "waiting", func(t *track) bool { return t.extent() != t.Span })
	explain(retryInk, "retry", func(t *track) bool { return len(t.retries) > 0 })
	explain(openInk, "unfinished", func(t *track) bool { return t.unfinished })
	for _, c := range text.Shares(v.tracks.run.Account) {
		items = append(items, categoryInks[c].legend(c.String()))
	}
	return append(flow(items, width), nil)[0]
}

func (t *track) describe() look.Line {
	figure := func(name string, d time.Duration) look.Line { return look.Join(look.Faint.Text(name+" "), measured(d)) }
	parts := []look.Line{figure("starts at", t.Start), figure("takes", t.took())}
	flag := func(applies bool, text look.Line) {
		if applies {
			parts = append(parts, text)
		}
	}
	if op := t.operation; op != nil {
		queued := op.Queue(t.End).Duration()
		if op.Ready == run.Unknown {
			queued = run.Unknown
		}
		parts = append([]look.Line{look.Plain.Text(string(op.Action))}, append(parts, figure("queued", queued))...)
		flag(!t.untimed && op.Saving(t.End).Duration() > 0, figure("writing state", op.Saving(t.End).Duration()))
		flag(op.Failed, look.Problem.Text("failed"))
	}
	flag(t.unfinished, look.Warning.Text("unfinished"))
	flag(t.critical, look.Problem.Text("critical"))
	if n := len(t.retries); n > 0 {
		parts = append(parts, look.Problem.Prose(phrase.New("{} {}", phrase.Plural(n, "failed attempt"), phrase.Private(t.retries[n-1].Code))))
	}
	return look.Dotted(parts...)
}
