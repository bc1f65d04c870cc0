package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
)

func duration(d time.Duration) string { return phrase.FormatSeconds(d.Seconds()) }

// Explanation writes the verdict, where the time went, and each finding of the telling run.
func (p *Page) Explanation(x *explain.Explanation) {
	p.paragraph("", x.Verdict.String(), bold)
	if len(x.Runs) > 1 {
		p.runList(x)
	}
	if r := x.Telling; r != nil {
		p.heading(RunTitle(r))
		p.clockNote(r)
		p.account(r)
		p.phases(r)
		p.criticalPath(r)
	}
	for i, f := range x.Of(x.Telling) {
		p.finding(f, i > 0 || !strings.Contains(x.Verdict.String(), f.Summary.String()))
	}
	p.hints(x.Hints)
}

// Summary is the short form of both results. hot may be nil.
func (p *Page) Summary(x *explain.Explanation, hot *hotspots.Result) {
	const shown = 5
	findings := x.Of(x.Telling)
	explains := x.Telling != nil || len(findings) > 0 || hot == nil
	if explains {
		p.paragraph("", x.Verdict.String(), bold)
	}
	if x.Telling != nil {
		p.heading(RunTitle(x.Telling))
		p.account(x.Telling)
	}
	for i, f := range hotspots.Top(findings, shown) {
		p.findingTitle(f)
		if i > 0 {
			p.paragraph("  ", f.Summary.String(), plain)
		}
		p.paragraphs("  "+green.Styled("→ "), f.Advice[:1], plain)
	}
	if hot != nil {
		if explains {
			p.heading("Hottest nodes")
		} else {
			p.paragraph("", hot.Verdict().String(), bold)
			p.line("")
		}
		p.nodeTable(hot, hot.Nodes, hotspots.ByCost, shown)
	}
	p.line("")
	p.paragraph("", "`tfgraph explain` and `tfgraph hotspots` say more.", faint)
}

// RunTitle reads like "Terraform 1.9.8 apply, completed, 12 s".
func RunTitle(r *explain.Run) string {
	outcome := string(r.Outcome)
	if r.Outcome == run.Undetermined {
		outcome = "outcome unknown"
	}
	title := fmt.Sprintf("%s %s, %s", r.Release, cmp.Or(r.Command.Name, "run"), outcome)
	switch {
	case r.Detail != run.PlainConsole:
		title += ", " + duration(r.Duration)
	case r.Duration > 0:
		title += ", at least " + duration(r.Duration)
	}
	return strings.TrimSpace(phrase.Printable(r.Unit) + " " + title)
}

func (p *Page) runList(x *explain.Explanation) {
	const shown = 12
	p.heading(fmt.Sprintf("%d runs; the first listed is explained below, and --run N picks another", len(x.Runs)))
	top := map[int]explain.ID{}
	for _, f := range slices.Backward(x.Findings) {
		if f.Severity == explain.Problem {
			top[f.Run] = f.ID
		}
	}
	rank := func(r *explain.Run) int {
		switch {
		case r == x.Telling:
			return 0
		case top[r.Number] != "":
			return 1
		}
		return 2
	}
	runs := slices.Clone(x.Runs)
	slices.SortStableFunc(runs, func(a, b *explain.Run) int { return rank(a) - rank(b) })
	var t table
	for _, r := range hotspots.Top(runs, shown) {
		title := RunTitle(r)
		if id := top[r.Number]; id != "" {
			title += ": " + red.Styled(string(id))
		}
		t.add("", fmt.Sprint(r.Number), title+"  "+faint.Styled(position(r.Position)))
	}
	p.table(t)
	if len(runs) > shown {
		p.paragraph("  ", fmt.Sprintf("And %d more; --format json lists them all.", len(runs)-shown), faint)
	}
}

func position(at run.Position) string {
	return fmt.Sprintf("%s:%d", phrase.Printable(at.File), at.Line)
}

func (p *Page) clockNote(r *explain.Run) {
	switch {
	case r.Duration == 0:
	case r.Detail == run.PlainConsole:
		p.paragraph("  ", "A console has no clock: times are whole seconds, pieced together from the durations that it prints.", faint)
	case r.Tick >= time.Second:
		p.paragraph("  ", "This release logs whole seconds, so each time can be off by one.", faint)
	case r.TimedByConsole:
		p.paragraph("  ", "Operations' times come from the console.", faint)
	}
}

// Shares returns the categories that have any time, the largest first.
func Shares(account timeline.Account) []timeline.Category {
	var categories []timeline.Category
	for c := range timeline.CategoryCount {
		if account[c] > 0 {
			categories = append(categories, c)
		}
	}
	slices.SortStableFunc(categories, func(a, b timeline.Category) int { return cmp.Compare(account[b], account[a]) })
	return categories
}

func (p *Page) account(r *explain.Run) {
	var t table
	for _, c := range Shares(r.Account) {
		if share := r.Account[c].Seconds() / r.Duration.Seconds(); share >= 0.01 {
			style := cyan
			if c == timeline.Unexplained {
				style = yellow
			}
			t.add("", duration(r.Account[c]), phrase.FormatPercent(share), style.Styled(Bar(share, 20)), c.String())
		}
	}
	p.table(t)
}

func (p *Page) phases(r *explain.Run) {
	t := table{header: []string{"at", "took", ""}}
	for i := range r.Phases {
		phase := &r.Phases[i]
		if phase.Duration()*50 < r.Duration || phase.Duration() == 0 {
			continue
		}
		name := phase.Name()
		if len(phase.Steps) > 0 {
			step := slices.MaxFunc(phase.Steps, func(a, b run.Step) int { return cmp.Compare(a.Duration(), b.Duration()) })
			name += faint.Styled(fmt.Sprintf(", %s in %s", duration(step.Duration()), phrase.Printable(cmp.Or(step.Name, "its last step"))))
		} else if phase.OperationCount > 0 {
			name += faint.Styled(phrase.New(", {}", phrase.Plural(phase.OperationCount, "operation")).String())
		}
		if !phase.Finished {
			name += yellow.Styled(" (unfinished)")
		}
		t.add("", duration(phase.Start), duration(phase.Duration()), name)
	}
	if len(t.rows) > 0 && r.Duration >= time.Second {
		p.heading("Phases")
		p.table(t)
	}
}

func (p *Page) criticalPath(r *explain.Run) {
	const shown = 8
	walk := r.LastWalk()
	var total time.Duration
	for _, op := range r.CriticalPath {
		total += op.Slot(walk.End).Duration()
	}
	if total < max(time.Second, 2*r.Tick) || total*5 < r.Duration {
		return
	}
	p.heading(fmt.Sprintf("Critical path of the %s: %s of its %s", walk.Name(), duration(total), duration(walk.Duration())))
	lengths := make([]time.Duration, len(r.CriticalPath))
	for i, op := range r.CriticalPath {
		lengths[i] = op.Slot(walk.End).Duration()
	}
	slices.Sort(lengths)
	threshold := lengths[max(len(lengths)-shown, 0)]
	t := table{header: []string{"ready at", "queued", "took", ""}}
	for _, op := range r.CriticalPath {
		if took := op.Slot(walk.End).Duration(); took >= threshold && len(t.rows) < shown {
			queue, queued := op.Queue(walk.End), "?"
			if op.Ready != run.Unknown {
				queued = duration(queue.Duration())
			}
			t.add("", duration(queue.Start-walk.Start), queued, duration(took), cyan.Styled(phrase.Printable(op.Address))+" "+faint.Styled(string(op.Action)))
		}
	}
	p.table(t)
	if hidden := len(r.CriticalPath) - len(t.rows); hidden > 0 {
		p.paragraph("  ", fmt.Sprintf("And %s quicker ones.", phrase.FormatCount(hidden)), faint)
	}
	if r.Command.Known {
		var spark strings.Builder
		for _, busy := range timeline.Usage(r.OperationsOf(walk), walk.Span, 30) {
			spark.WriteRune([]rune(" ▁▂▃▄▅▆▇█")[min(int(busy/float64(r.Command.Slots())*8+0.9), 8)])
		}
		p.line(fmt.Sprintf("  Slots in use, of %d: |%s|", r.Command.Slots(), cyan.Styled(spark.String())))
	}
}

// WalkTime writes the estimate for another -parallelism.
func (p *Page) WalkTime(r *explain.Run, slots int) {
	p.line("")
	if r != nil {
		if took, ok := r.WalkTimeAt(slots); ok {
			p.paragraph("", fmt.Sprintf("With -parallelism=%d the %s would take about %s; it took %s.", slots, r.LastWalk().Name(), duration(took), duration(r.LastWalk().Duration())), bold)
			return
		}
	}
	p.paragraph("", "The time at another -parallelism is unknown: that needs a TRACE log, or a console and the graph.", bold)
}

func (p *Page) findingTitle(f explain.Finding) {
	label := yellow.Styled("note")
	if f.Severity == explain.Problem {
		label = red.Styled("problem")
	}
	p.line("")
	title := label + " " + bold.Styled(string(f.ID))
	if took := FindingTime(f); took != "" {
		title += "  " + faint.Styled(took)
	}
	p.line(title)
}

// FindingTime writes a finding's seconds with their basis, or nothing if it has none.
func FindingTime(f explain.Finding) string {
	if f.Basis == explain.Untimed {
		return ""
	}
	return phrase.FormatSeconds(f.Seconds) + ", " + string(f.Basis)
}

func (p *Page) finding(f explain.Finding, withSummary bool) {
	p.findingTitle(f)
	if withSummary {
		p.paragraph("  ", f.Summary.String(), plain)
	}
	p.paragraphs("  ", f.Details, plain)
	for _, e := range f.Evidence {
		p.paragraph("  ", position(e.Position)+": "+e.Shows.String(), faint)
	}
	p.paragraphs("  "+green.Styled("→ "), f.Advice, plain)
}
