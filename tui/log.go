package tui

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/explain"
	"tfgraph/graphload"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
	"tfgraph/tui/logfile"
	"tfgraph/tui/look"
)

// windowReach is how many lines on each side of the cursor are held in memory.
const windowReach = 1000

type logView struct {
	app   *app
	spool *logfile.Spool
	files map[string]*logfile.File
	// evidence is that of all findings, in order of file and line.
	evidence []explain.Evidence

	// at is the cursor. Its line is farthest while the end of the file is being looked for.
	at                run.Position
	top, page, column int
	// tailing keeps the cursor on the last line of a growing log.
	tailing bool
	window  logfile.Window
	failure error
	pattern logfile.Pattern

	reading, searching job
}

func newLogView(a *app) *logView { return &logView{app: a, files: map[string]*logfile.File{}} }

func (v *logView) title() string { return "Log" }

// file returns nil if the input cannot be read again.
func (v *logView) file() *logfile.File {
	name := v.at.File
	if v.files[name] == nil {
		if v.files[name] = logfile.Open(name); name == graphload.StdinName && v.spool != nil {
			v.files[name] = v.spool.File()
		}
	}
	return v.files[name]
}

func comparePositions(a, b run.Position) int {
	return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
}

func (v *logView) refresh() tea.Cmd {
	s, log := &v.app.study, v.app.options.Follow
	v.evidence = nil
	for _, f := range s.results.Explanation.Of(s.run()) {
		v.evidence = append(v.evidence, f.Evidence...)
	}
	switch {
	case v.at.File != "":
	case log != nil:
		v.jump(run.Position{File: log.Path})
		v.tailing = true
	case len(v.evidence) > 0:
		v.jump(v.evidence[0].Position)
	case s.run() != nil:
		v.jump(s.run().Position)
	case len(s.inputs.Files) > 0:
		v.jump(run.Position{File: s.inputs.Files[0]})
	}
	slices.SortStableFunc(v.evidence, func(a, b explain.Evidence) int { return comparePositions(a.Position, b.Position) })
	if log != nil && v.at.File == log.Path && v.window.Total > 0 {
		return v.read()
	}
	return v.fetch()
}

func (v *logView) jump(to run.Position) {
	if to.File != v.at.File {
		v.window, v.failure = logfile.Window{}, nil
	}
	v.reading.stop()
	v.searching.stop()
	v.at, v.top, v.tailing = run.Position{File: to.File, Line: max(to.Line, 1)}, 0, false
}

func (v *logView) open(at run.Position) tea.Cmd {
	v.jump(at)
	v.column = 0
	return v.app.follow(v)
}

// openAddress goes to where the run did most with a block, or else to its first mention.
func (v *logView) openAddress(address string) tea.Cmd {
	r, wanted := v.app.study.run(), addr.Parse(address)
	v.pattern = logfile.Pattern(wanted.Instance())
	if at, found := mainEvent(r, wanted); found {
		return v.open(at)
	}
	return tea.Batch(v.open(r.Position), v.search(1))
}

func mainEvent(r *explain.Run, wanted addr.Address) (at run.Position, found bool) {
	instance, longest := wanted.Instance(), run.Unknown
	for _, p := range r.Phases {
		for _, links := range p.Outputs {
			if links.Output == instance {
				at, found = r.At(links.Line), true
			}
		}
	}
	for i := range r.Operations {
		op := &r.Operations[i]
		if took := op.Slot(r.Duration).Duration(); took >= longest && (op.Address == instance || !wanted.Keyed() && addr.Block(op.Address) == instance) {
			at, found, longest = op.Position, true, took
		}
	}
	return at, found
}

// fetch reads another window before the cursor gets to the edge of this one.
func (v *logView) fetch() tea.Cmd {
	const margin = windowReach / 4
	_, before := v.window.Line(max(v.at.Line-margin, 1))
	_, after := v.window.Line(v.at.Line + margin)
	if before && (after || v.window.Total > 0) {
		return nil
	}
	return v.read()
}

func (v *logView) read() tea.Cmd {
	file, line := v.file(), v.at.Line
	if v.tailing {
		line = farthest
	}
	if file == nil {
		return nil
	}
	return v.reading.follow(func(ctx context.Context) finished {
		window, err := file.Around(ctx, line, windowReach)
		return just(func() {
			if v.window, v.failure = window, err; window.Total > 0 && (v.tailing || v.at.Line > window.Total) {
				v.at.Line = window.Total
			}
		})
	})
}

func (v *logView) move(rows int) tea.Cmd {
	if rows == farthest || rows == -farthest {
		v.reading.stop()
	}
	v.at.Line = clamp(v.at.Line+rows, 1, cmp.Or(v.window.Total, farthest))
	v.tailing = rows == farthest && v.app.options.Follow != nil
	return v.fetch()
}

// search goes round the file, forwards for 1 and backwards for -1.
func (v *logView) search(direction int) tea.Cmd {
	file, pattern, from := v.file(), v.pattern, v.at
	if file == nil || pattern == "" {
		return nil
	}
	find, restart := file.Next, 0
	if direction < 0 {
		find, restart = file.Previous, farthest
	}
	return v.searching.start(func(ctx context.Context) finished {
		line, err := find(ctx, pattern, from.Line)
		wrapped := line == 0 && err == nil
		if wrapped {
			line, err = find(ctx, pattern, restart)
		}
		return func() tea.Cmd {
			switch {
			case err != nil:
				v.app.say(look.Problem, err.Error())
			case line == 0:
				v.app.say(look.Warning, "No line has "+string(pattern)+".")
			default:
				if v.jump(run.Position{File: from.File, Line: line}); wrapped {
					v.app.say(look.Plain, "The search went on from the other end of the file.")
				}
			}
			return v.fetch()
		}
	})
}

// nextEvidence goes round the evidence, forwards for 1 and backwards for -1.
func (v *logView) nextEvidence(direction int) tea.Cmd {
	ring := slices.Clone(v.evidence)
	if direction < 0 {
		slices.Reverse(ring)
	}
	next := slices.IndexFunc(ring, func(e explain.Evidence) bool { return comparePositions(e.Position, v.at)*direction > 0 })
	return v.open(ring[max(next, 0)].Position)
}

func (v *logView) target() target {
	line, _ := v.window.Line(v.at.Line)
	return target{text: line}
}

func (v *logView) actions() []action {
	const shift = 20
	files := v.app.study.inputs.Files
	next, previous := func() tea.Cmd { return v.search(1) }, func() tea.Cmd { return v.search(-1) }
	return append(movement(v.page, v.move),
		on("esc", "stop", "stop searching", just(v.searching.stop)).when(v.searching.busy()),
		on("/", "search", "search; a capital makes case matter", just(func() {
			v.app.prompt = &prompt{label: "search", accepted: func(text string) tea.Cmd {
				v.pattern = logfile.Pattern(text)
				return next()
			}}
		})),
		on("n", "next", "go to the next match", next).when(v.pattern != ""),
		on("N", "previous", "go to the previous match", previous).when(v.pattern != ""),
		on("]", "evidence", "go to the next piece of evidence", func() tea.Cmd { return v.nextEvidence(1) }).when(len(v.evidence) > 0),
		on("[", "", "go to the previous one", func() tea.Cmd { return v.nextEvidence(-1) }).when(len(v.evidence) > 0),
		on("f", "next file", "show the next input", func() tea.Cmd {
			return v.open(run.Position{File: files[(slices.Index(files, v.at.File)+1)%len(files)]})
		}).when(len(files) > 1),
		on("left h", "", "scroll left", just(func() { v.column = max(v.column-shift, 0) })),
		on("right l", "", "scroll right", just(func() { v.column += shift })),
	)
}
