package supervise

import (
	"context"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/run"
	"tfgraph/live"
)

// Watcher says what a run is doing once it has stalled.
type Watcher struct {
	Loader graphload.Loader
	Log    *Log
	// Stall is how long one activity must last to be worth a line.
	Stall time.Duration
	// PromptsVisible is set if the user sees Terraform's questions, which a line would then only disturb.
	PromptsVisible bool
	Say            func(phrase.Text)
}

// The same stall is mentioned again after this many times Stall.
const repeatFactor = 6

// Watch returns when ctx ends. No fault in it reaches the caller, which has an exit status to pass on.
func (w Watcher) Watch(ctx context.Context) {
	defer func() {
		if recover() != nil {
			w.Say(phrase.New("watching failed, but the run goes on"))
		}
	}()
	go w.guardDisk(ctx)
	var said time.Time
	saidOf := run.Unknown
	err := live.Log{Path: w.Log.Path}.Watch(ctx, w.Loader, func(in *graphload.Inputs) bool {
		if w.Log.dropEarlierRuns(in); len(in.Runs) == 0 {
			return true
		}
		in.Runs = in.Runs[len(in.Runs)-1:]
		r := explain.Explain(in, 0).Telling
		if r.Progress == nil || r.Duration-r.Progress.Since < w.Stall || ctx.Err() != nil {
			return true
		}
		prompting := len(r.Prompts) > 0 && !r.Prompts[len(r.Prompts)-1].Answered
		if (r.Progress.Since != saidOf || time.Since(said) >= repeatFactor*w.Stall) && !(prompting && w.PromptsVisible) {
			saidOf, said = r.Progress.Since, time.Now()
			w.Say(statusLine(r))
		}
		return true
	})
	if ctx.Err() == nil {
		w.Say(phrase.New("cannot follow the log, but the run goes on: {}", phrase.Private(err.Error())))
	}
}

func statusLine(r *explain.Run) phrase.Text {
	p := r.Progress
	line := phrase.New("still {} ({} so far", p.Activity, phrase.Duration(r.Duration-p.Since))
	if p.Working {
		line = phrase.New("still working: {} ({} so far", p.Activity, phrase.Duration(r.Duration-p.Since))
	}
	if p.Left > 0 {
		return phrase.New("{}, about {} to go)", line, phrase.Duration(p.Left))
	}
	return phrase.New("{})", line)
}

// guardDisk keeps its own time, since reading the log can fall behind or stop.
func (w Watcher) guardDisk(ctx context.Context) {
	for tick := time.Tick(250 * time.Millisecond); ctx.Err() == nil; <-tick {
		if w.Log.makeRoom() {
			go w.Say(phrase.New("the disk is nearly full, so the log so far was dropped"))
		}
	}
}
