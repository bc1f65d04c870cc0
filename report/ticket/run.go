package ticket

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
	"tfgraph/report/text"
)

const maxRows = 15

func (b *builder) runSummary(r *explain.Run) Sentence {
	unnamed := *r.Run
	unnamed.Unit = "" // a wrapper's name for a directory
	title := words(text.RunTitle(&explain.Run{Run: &unnamed, Release: r.Release}))
	if r.Command.Parallelism > 0 {
		title = append(title, b.say(phrase.New(", with {}", phrase.Plural(r.Command.Parallelism, "slot")))...)
	}
	return title
}

func (b *builder) runs() {
	if len(b.x.Runs) < 2 {
		return
	}
	t := Table{Columns: []Column{{"Run", true}, {"What", false}}}
	for _, r := range hotspots.Top(b.x.Runs, maxRows) {
		t.add(count(r.Number), b.runSummary(r))
	}
	b.section(Section{Title: "Runs", Table: t, Intro: b.say(phrase.New(
		"The inputs hold {}. The sections below are about run {}.", phrase.Plural(len(b.x.Runs), "run"), phrase.Count(b.x.Telling.Number)))})
}

// clockTime marks a console's times as estimates, since they are pieced together.
func clockTime(r *explain.Run, d time.Duration) Sentence {
	if r.Detail == run.PlainConsole {
		return estimated(d.Seconds())
	}
	return measured(d)
}

func (b *builder) account(r *explain.Run) {
	s := Section{Title: "Where the time went", Chart: b.timeline(r), Table: Table{Columns: []Column{{"Activity", false}, {"Time", true}, {"Share", true}}}}
	switch {
	case r.Detail == run.PlainConsole:
		s.Intro = words("A console has no clock: times are pieced together from the whole seconds that it prints.")
	case r.Tick >= time.Second:
		s.Intro = words("Measured. This release logs whole seconds, so each time can be off by one.")
	}
	for _, c := range text.Shares(r.Account) {
		s.Table.add(words(c.String()), clockTime(r, r.Account[c]), words(phrase.FormatPercent(r.Account[c].Seconds()/r.Duration.Seconds())))
	}
	b.section(s)
}

func (b *builder) phases(r *explain.Run) {
	t := Table{Columns: []Column{{"Phase", false}, {"At", true}, {"Took", true}, {"Mostly", false}}}
	for i := range min(len(r.Phases), 2*maxRows) {
		phase := &r.Phases[i]
		if phase.Stage == run.StageOther && phase.Finished && phase.Duration() <= r.Duration/100 {
			continue
		}
		var note Sentence
		if len(phase.Steps) > 0 {
			step := slices.MaxFunc(phase.Steps, func(a, b run.Step) int { return cmp.Compare(a.Duration(), b.Duration()) })
			if step.Name != "" && step.Duration() > max(r.Tick, r.Duration/100) && 4*step.Duration() >= phase.Duration() {
				note = b.say(phrase.New("{}, {}", phrase.Term{Kind: phrase.StepName, Name: step.Name}, phrase.Duration(step.Duration())))
			}
		} else if phase.OperationCount > 0 {
			note = b.say(phrase.New("{}", phrase.Plural(phase.OperationCount, "operation")))
		}
		t.add(words(phaseLabel(phase)), clockTime(r, phase.Start), clockTime(r, phase.Duration()), note)
	}
	b.section(Section{Title: "Phases", Table: t})
}

func phaseLabel(phase *run.Phase) string {
	switch {
	case phase.Invalid != nil:
		return phase.Name() + " (rejected)"
	case !phase.Finished:
		return phase.Name() + " (unfinished)"
	}
	return phase.Name()
}

func (b *builder) criticalPath(r *explain.Run) {
	walk := r.LastWalk()
	took := func(op *run.Operation) time.Duration { return op.Slot(walk.End).Duration() }
	path := slices.Clone(r.CriticalPath)
	slices.SortStableFunc(path, func(a, b *run.Operation) int { return cmp.Compare(took(b), took(a)) })
	if len(path) == 0 || took(path[0]) < max(time.Second, 2*r.Tick) {
		return
	}
	path = hotspots.Top(path, maxRows)
	slices.SortStableFunc(path, func(a, b *run.Operation) int { return cmp.Compare(a.Slot(walk.End).Start, b.Slot(walk.End).Start) })
	t := Table{Columns: []Column{{"Instance", false}, {"Action", false}, {"At", true}, {"Queued", true}, {"Took", true}}}
	for _, op := range path {
		queued := unknown()
		if op.Ready != run.Unknown {
			queued = clockTime(r, op.Queue(walk.End).Duration())
		}
		t.add(code(b.names.Address(op.Address)), words(string(op.Action)), clockTime(r, op.Slot(walk.End).Start), queued, clockTime(r, took(op)))
	}
	intro := phrase.New("The chain of {} that decided when the {} ended.", phrase.Plural(len(r.CriticalPath), "operation"), phrase.Phase(walk))
	if len(path) < len(r.CriticalPath) {
		intro = intro.Then(phrase.New("These are the longest."))
	}
	b.section(Section{Title: "Critical path", Table: t, Intro: b.say(intro)})
}
