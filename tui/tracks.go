package tui

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
	"tfgraph/tui/look"
)

var (
	queuedInk   = sign(look.Warning, "┄")
	silenceInk  = sign(look.Faint, "░")
	criticalInk = sign(look.Problem, "▆")
	retryInk    = sign(look.Warning, "×")
	openInk     = sign(look.Warning, "▶")
)

// track is one row of the timeline: a phase, a step, an operation or a wait.
type track struct {
	run.Span
	run.Position
	name string
	ink  ink
	// operation is nil for any other track.
	operation *run.Operation
	retries   []run.Retry
	children  []*track
	parent    *track

	critical, unfinished, untimed bool
}

func (t *track) isGap() bool { return t.ink == silenceInk }

// sameAs recognises a track in a later snapshot of its run.
func (t *track) sameAs(other *track) bool {
	return other != nil && t.Position == other.Position && t.name == other.name
}

// tracks is a run laid out for the timeline.
type tracks struct {
	run    *explain.Run
	ledger *timeline.Ledger
	top    []*track
}

func newTracks(r *explain.Run) *tracks {
	ts := &tracks{run: r, ledger: timeline.NewLedger(r.Run)}
	operations := make(map[*run.Operation]*track, len(r.Operations))
	for i := range r.Phases {
		ts.top = append(ts.top, phaseTrack(r, &r.Phases[i], operations))
	}
	for _, op := range r.CriticalPath {
		if t := operations[op]; t != nil {
			t.critical, t.ink = true, criticalInk
		}
	}
	phases := slices.Clone(ts.top)
	add := func(t *track) {
		if i := slices.IndexFunc(phases, func(p *track) bool { return p.Start <= t.Start && t.End <= p.End }); i >= 0 {
			t.parent, phases[i].children = phases[i], append(phases[i].children, t)
		} else {
			ts.top = append(ts.top, t)
		}
	}
	wait := func(name string, c timeline.Category, span run.Span, at run.Position, unfinished bool) {
		if unfinished || span.Duration()*100 > r.Duration {
			add(&track{Span: span, Position: at, name: name, ink: categoryInks[c], unfinished: unfinished})
		}
	}
	going := r.Outcome == run.Unfinished
	if span := timeline.LockWait(r.Run); span.Duration() > 0 {
		wait("waiting for the lock", timeline.Lock, span, r.Lock.Requested.Position, going && r.Lock.Acquired == nil)
	}
	for _, p := range r.Prompts {
		wait("waiting for input", timeline.Prompt, p.Span, p.Position, going && !p.Answered)
	}
	for _, l := range r.Launches {
		wait("starting provider "+l.Provider, timeline.Launching, l.Span, l.Position, going && !l.Ready)
	}
	for _, s := range r.Silences {
		if s.Duration() >= max(r.Duration/50, 2*r.Tick) {
			add(&track{Span: s.Span, Position: s.Position, name: "gap: nothing logged", ink: silenceInk})
		}
	}
	owners := timeline.NewOwners(r.Run)
	for _, series := range timeline.RetrySeries(r.Run) {
		if ops := owners.Of(&series); len(ops) == 1 && operations[ops[0]] != nil {
			operations[ops[0]].retries = append(operations[ops[0]].retries, series.Retries...)
		} else {
			first := series.Retries[0]
			add(&track{Span: series.Span, Position: first.Position, name: "retrying " + cmp.Or(first.Request, "a request"), ink: queuedInk, retries: series.Retries})
		}
	}
	ts.top = slices.DeleteFunc(ts.top, func(t *track) bool {
		const negligible = 0.005
		return !t.unfinished && t.retries == nil && t.Duration().Seconds() < negligible*r.Duration.Seconds() &&
			!slices.ContainsFunc(t.children, func(child *track) bool { return child.operation != nil })
	})
	byStart := func(a, b *track) int { return cmp.Compare(a.Start, b.Start) }
	slices.SortStableFunc(ts.top, byStart)
	for _, p := range phases {
		slices.SortStableFunc(p.children, byStart)
	}
	return ts
}

func phaseTrack(r *explain.Run, p *run.Phase, operations map[*run.Operation]*track) *track {
	phase := &track{Span: p.Span, Position: p.Position, name: p.Name(), ink: categoryInks[timeline.Building], unfinished: !p.Finished}
	if p.Walk {
		phase.ink = categoryInks[timeline.Evaluating]
	}
	for i, step := range p.Steps {
		// A graph has dozens of steps, of which few take any time.
		if open := !p.Finished && i == len(p.Steps)-1; open || step.Duration()*100 > p.Duration() {
			phase.children = append(phase.children, &track{
				Span: step.Span, Position: r.At(step.Line), name: cmp.Or(step.Name, "last step"), ink: phase.ink, parent: phase, unfinished: open,
			})
		}
	}
	ops := r.OperationsOf(p)
	for i := range ops {
		op := &ops[i]
		t := &track{Span: op.Slot(p.End), Position: op.Position, name: op.Address, ink: categoryInks[timeline.Providers], operation: op, parent: phase}
		if t.untimed, t.unfinished = !r.TimesOperations(), r.TimesOperations() && !op.Finished(); t.untimed {
			t.End = t.Start
		}
		operations[op], phase.children = t, append(phase.children, t)
	}
	return phase
}

func (t *track) took() time.Duration {
	if t.untimed {
		return run.Unknown
	}
	return t.Duration()
}

// extent includes the wait for a slot.
func (t *track) extent() run.Span {
	if t.operation == nil || t.untimed {
		return t.Span
	}
	return run.Span{Start: t.operation.Queue(t.End).Start, End: t.End}
}
