package timeline

import (
	"time"

	"tfgraph/graphload/run"
)

// Category is a use of time. Where two overlap, the instant goes to the earlier one.
type Category int

const (
	Prompt Category = iota
	Lock
	Building
	Saving
	Providers
	Launching
	Unexplained
	Evaluating
	Setup
	CategoryCount
)

func (c Category) String() string {
	return [CategoryCount]string{
		"waiting for input", "waiting for the lock", "building graphs", "writing state", "providers working",
		"starting providers", "unexplained", "evaluating", "loading and printing",
	}[c]
}

// Account divides a stretch of time among the categories.
type Account [CategoryCount]time.Duration

// Ledger can account for any stretch of one run.
type Ledger struct {
	// covered has, for each category, its instants and those of all before it.
	covered [CategoryCount]Spans
}

// NewLedger classifies every instant of r by the evidence for it. Time in which Terraform kept
// logging is its own work; a silence with nothing known to be under way is unexplained.
func NewLedger(r *run.Run) *Ledger {
	var spans [CategoryCount][]run.Span
	add := func(c Category, s run.Span) { spans[c] = append(spans[c], s) }
	whole := run.Span{End: r.Duration}

	for _, prompt := range r.Prompts {
		add(Prompt, prompt.Span)
	}
	add(Lock, LockWait(r))
	for i := range r.Phases {
		switch p := &r.Phases[i]; {
		case !p.Walk:
			add(Building, p.Span)
		case r.Detail == run.Trace:
			add(Evaluating, p.Span)
		default:
			add(Unexplained, p.Span)
		}
	}
	for i := range r.Operations {
		op := &r.Operations[i]
		if !r.TimesOperations() || !op.Finished() && r.Outcome != run.Unfinished {
			continue
		}
		add(Saving, op.Saving(r.Duration))
		add(Providers, op.Work(r.Duration))
	}
	for _, call := range r.Calls {
		switch {
		case call.ResourceType == "" && call.RPC != "Configure" && call.RPC != "ConfigureProvider":
			add(Launching, call.Span)
		case call.End == run.Unknown && r.Outcome == run.Unfinished:
			add(Providers, run.Span{Start: call.Start, End: r.Duration})
		default:
			add(Providers, call.Span)
		}
	}
	for _, series := range RetrySeries(r) {
		add(Providers, series.Span)
	}
	for _, launch := range r.Launches {
		add(Launching, launch.Span)
	}
	for _, silence := range r.Silences {
		add(Unexplained, silence.Span)
	}
	if r.Detail < run.Debug {
		add(Unexplained, whole)
	}
	add(Setup, whole)

	var l Ledger
	var before Spans
	for c := range CategoryCount {
		l.covered[c] = Union(append(spans[c], before...))
		before = l.covered[c]
	}
	return &l
}

// Account divides window among the categories.
func (l *Ledger) Account(window run.Span) Account {
	var account Account
	var before time.Duration
	for c := range CategoryCount {
		covered := l.covered[c].Within(window)
		account[c], before = covered-before, covered
	}
	return account
}

// LockWait is from the request for the lock until it was had, or given up, or the input ended.
func LockWait(r *run.Run) run.Span {
	switch lock := r.Lock; {
	case lock.Requested == nil, !r.Detail.IsLog():
		return run.Span{}
	case lock.Acquired != nil:
		return run.Span{Start: lock.Requested.At, End: lock.Acquired.At}
	default:
		return run.Span{Start: lock.Requested.At, End: r.Duration}
	}
}
