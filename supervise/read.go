package supervise

import (
	"context"
	"slices"

	"tfgraph/graphload"
	"tfgraph/graphload/run"
)

func (l *Log) dropEarlierRuns(in *graphload.Inputs) {
	in.Runs = slices.DeleteFunc(in.Runs, func(r *run.Run) bool { return r.LastLine <= l.EarlierLines })
}

// Read loads the finished run's log, and corrects its outcome by the exit status, which no log has.
func (l *Log) Read(ctx context.Context, loader graphload.Loader, exit Exit) (*graphload.Inputs, error) {
	in, err := loader.Load(ctx, l.Path)
	if err != nil {
		return nil, err
	}
	if l.dropEarlierRuns(in); len(in.Runs) == 0 {
		return nil, graphload.ErrEmpty
	}
	switch r := in.Runs[len(in.Runs)-1]; {
	case exit.Status == 0:
		r.Outcome = run.Completed
	case exit.Killed || len(r.Interrupts) > 0:
		r.Outcome = run.Unfinished
	case exit.Status == 2 && r.Outcome == run.Completed: // plan -detailed-exitcode with changes
	default:
		if r.Outcome = run.Failed; r.Lock.Awaited() {
			r.Lock.Refused = new(r.At(r.LastLine))
		}
	}
	return in, nil
}
