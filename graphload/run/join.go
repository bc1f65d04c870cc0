package run

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"
)

// Join merges each console into the log of the same run, and returns the logs
// followed by the consoles that belong to none.
func Join(logs, consoles []*Run) []*Run {
	runs, free := slices.Clone(logs), slices.Clone(logs)
	for _, console := range consoles {
		hasOwnLog := slices.ContainsFunc(logs, func(log *Run) bool { return log.File == console.File && log.Unit == console.Unit })
		best, bestScore := -1, 0
		for i, log := range free {
			if score := affinity(log, console); score > bestScore && (!hasOwnLog || log.Unit == console.Unit) {
				best, bestScore = i, score
			}
		}
		if best < 0 {
			runs = append(runs, console)
			continue
		}
		free[best].absorb(console)
		free = slices.Delete(free, best, best+1)
	}
	return runs
}

// affinity is 0 if the two cannot be one run, and higher the likelier it is that they are.
func affinity(log, console *Run) int {
	const certain = 1 << 20
	if log.File == console.File {
		const trailingLines = 200 // errors are printed after the last record
		switch {
		case console.LastLine < log.Line || console.Line > log.LastLine+trailingLines:
			return 0
		case log.Unit != console.Unit: // some wrappers prefix stdout and stderr differently
			return 1
		case console.Line > log.LastLine:
			return certain
		}
		return 2 * certain
	}
	if !console.Start.IsZero() {
		const slack = 2 * time.Second
		offset := console.Start.Sub(log.Start)
		if offset < -slack || offset > log.Duration+slack {
			return 0
		}
		return certain - int(min(offset.Abs(), time.Minute).Milliseconds())
	}
	walks := log.Command.Name == "" || log.Command.Name == "plan" || log.Command.Name == "refresh" || log.Command.Applies()
	switch {
	case !walks && console.Lock.Refused == nil,
		console.Lock.Refused != nil && (log.Lock.Acquired != nil || len(log.Phases) > 0),
		console.Command.Applies() && log.Command.Name == "plan",
		console.Outcome == Completed && (log.Outcome == Failed || len(log.Phases) == 0 && log.Detail > Info),
		!sharesOperations(log, console):
		return 0
	}
	return 1 + commonPrefix(filepath.Base(log.File), filepath.Base(console.File)) + commonPrefix(log.File, console.File)
}

// sharesOperations is false if both list changes and the console's first is not in the log.
func sharesOperations(log, console *Run) bool {
	changes := func(op Operation) bool { return op.Action != ActionNone && op.Action != ActionRead }
	first := slices.IndexFunc(console.Operations, changes)
	return first < 0 || !slices.ContainsFunc(log.Operations, changes) ||
		slices.ContainsFunc(log.Operations, func(op Operation) bool {
			return op.Address == console.Operations[first].Address && op.Action == console.Operations[first].Action
		})
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// absorb adds what only the console shows.
func (r *Run) absorb(console *Run) {
	r.Console = console.File
	r.Engine, r.Command.Name = cmp.Or(r.Engine, console.Engine), cmp.Or(r.Command.Name, console.Command.Name)
	r.Lock.Refused, r.Lock.Holder = console.Lock.Refused, console.Lock.Holder
	if len(console.Errors) > 0 {
		r.Errors = append(console.Errors, slices.DeleteFunc(r.Errors, func(logged Error) bool {
			return slices.ContainsFunc(console.Errors, func(e Error) bool { return e.Summary == logged.Summary })
		})...)
	}
	if len(r.Crashes) == 0 {
		r.Crashes = console.Crashes
	}
	if len(r.Interrupts) == 0 && (console.Outcome == Failed || console.Outcome == Completed && (console.Command.Applies() || !r.Command.Applies())) {
		r.Outcome = console.Outcome
	} else if r.Outcome == Undetermined {
		r.Outcome = console.Outcome
	}
	if r.Detail < Trace {
		r.takeDurations(console)
	}
}

// takeDurations ends the operations whose start is all that the log shows.
func (r *Run) takeDurations(console *Run) {
	walk := console.LastPhase()
	if walk == nil || walk.Stage != StageApply {
		return
	}
	if !slices.ContainsFunc(r.Phases, func(p Phase) bool { return p.Walk && p.Stage == StageApply && p.OperationCount > 0 }) {
		r.adoptWalk(console, *walk)
		return
	}
	type key struct {
		address string
		deletes bool
	}
	printed := map[key]*Operation{}
	for i := range console.Operations {
		op := &console.Operations[i]
		printed[key{op.Address, op.Action == ActionDelete}] = op
	}
	for i := range r.Operations {
		op := &r.Operations[i]
		if seen := printed[key{op.Address, op.Action == ActionDelete}]; seen != nil && seen.Finished() && op.Called != Unknown && !op.Finished() {
			op.Done = min(op.Called+seen.Done-seen.Called, r.Duration)
			op.Returned, op.Failed, op.Provisioning = op.Done, seen.Failed, seen.Provisioning
		}
	}
	r.TimedByConsole = true
}

// adoptWalk takes the console's apply walk, placed so that it ends with the log.
func (r *Run) adoptWalk(console *Run, walk Phase) {
	if last := r.LastPhase(); last != nil && last.Walk && last.Stage == StageApply {
		r.Phases = r.Phases[:len(r.Phases)-1]
	}
	shift := max(r.Duration-walk.End, -walk.Start)
	ops := console.OperationsOf(&walk)
	walk.FirstOperation, walk.Span = len(r.Operations), Span{walk.Start + shift, walk.End + shift}
	for _, op := range ops {
		for _, t := range []*time.Duration{&op.Started, &op.Called, &op.Returned, &op.Done} {
			if *t != Unknown {
				*t += shift
			}
		}
		r.Operations = append(r.Operations, op)
	}
	r.Phases, r.Duration, r.TimedByConsole = append(r.Phases, walk), max(r.Duration, walk.End), true
}
