// Package run models one Terraform command as its log or console shows it.
// Times are offsets from the run's start.
package run

import (
	"slices"
	"time"

	"tfgraph/graphload/engine"
)

// Unknown stands for a time that the input does not show.
const Unknown time.Duration = -1

// Position is a line of an input.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Span is a stretch of a run.
type Span struct{ Start, End time.Duration }

// Duration is the span's length.
func (s Span) Duration() time.Duration { return max(s.End-s.Start, 0) }

// Detail is how much an input tells.
type Detail uint8

const (
	// PlainConsole has durations in whole seconds and no clock; start times are inferred from the order of lines.
	PlainConsole Detail = iota
	JSONConsole
	Info
	Debug
	Trace
)

func (d Detail) String() string {
	return [...]string{"console", "-json console", "INFO log", "DEBUG log", "TRACE log"}[d]
}

// IsLog is false for consoles.
func (d Detail) IsLog() bool { return d >= Info }

// Outcome is how a run ended.
type Outcome string

const (
	Completed  Outcome = "completed"
	Failed     Outcome = "failed"
	Unfinished Outcome = "unfinished"
	// Undetermined is for inputs that would look the same either way.
	Undetermined Outcome = "unknown"
)

// Run is one command. Its slices are in order of time.
type Run struct {
	Position
	LastLine int
	// Unit is the wrapper's name for the configuration, when one file interleaves several.
	Unit string
	// Console is the input that was joined to this log, if any.
	Console string
	// TimedByConsole is set when the ends of operations come from that console.
	TimedByConsole bool

	Engine    engine.Engine
	Platform  string
	Providers []Provider
	Command   Command
	Detail    Detail

	// Start is zero for a plain console.
	Start    time.Time
	Duration time.Duration
	// Tick is the clock's resolution: a second up to Terraform 0.14.
	Tick    time.Duration
	Outcome Outcome
	// Stopped is set for an unfinished run that is known to have ended, after an interrupt.
	Stopped bool
	// CutShort is set when the input stops in the middle of a line. Terraform writes
	// whole lines, so the end of such a file is not where the run was.
	CutShort bool

	Phases      []Phase
	Operations  []Operation
	Calls       []Call
	Retries     []Retry
	Launches    []Launch
	Prompts     []Prompt
	Errors      []Error
	Crashes     []Crash
	Interrupts  []Event
	Silences    []Silence
	StateWrites []Event
	Lock        Lock
}

// Clone copies the run so that a reader can go on changing the original.
func (r *Run) Clone() *Run {
	c := *r
	c.Providers, c.Operations, c.Calls = slices.Clone(r.Providers), slices.Clone(r.Operations), slices.Clone(r.Calls)
	c.Retries, c.Launches, c.Prompts = slices.Clone(r.Retries), slices.Clone(r.Launches), slices.Clone(r.Prompts)
	c.Errors, c.Crashes, c.Interrupts = slices.Clone(r.Errors), slices.Clone(r.Crashes), slices.Clone(r.Interrupts)
	c.Silences, c.StateWrites = slices.Clone(r.Silences), slices.Clone(r.StateWrites)
	c.Lock.Attempts = slices.Clone(r.Lock.Attempts)
	c.Phases = slices.Clone(r.Phases)
	for i := range c.Phases {
		c.Phases[i].Steps, c.Phases[i].Outputs = slices.Clone(c.Phases[i].Steps), slices.Clone(c.Phases[i].Outputs)
	}
	return &c
}

// TimesOperations reports whether the input shows when operations end.
func (r *Run) TimesOperations() bool {
	return r.Detail == Trace || !r.Detail.IsLog() || r.TimedByConsole
}

// ExtendTo moves the end of a run that is still going on to the present, which its log cannot show.
func (r *Run) ExtendTo(now time.Duration) {
	if r.Outcome != Unfinished || r.Stopped || now <= r.Duration {
		return
	}
	r.Duration, r.CutShort = now, false
	if p := r.LastPhase(); p != nil && !p.Finished {
		if p.End = now; len(p.Steps) > 0 {
			p.Steps[len(p.Steps)-1].End = now
		}
	}
	if n := len(r.Prompts); n > 0 && !r.Prompts[n-1].Answered {
		r.Prompts[n-1].End = now
	}
}

// At returns a line of the run's own file.
func (r *Run) At(line int) Position { return Position{File: r.File, Line: line} }

// LastPhase returns nil if the run has none.
func (r *Run) LastPhase() *Phase {
	if len(r.Phases) == 0 {
		return nil
	}
	return &r.Phases[len(r.Phases)-1]
}

// OperationsOf returns the operations of one walk.
func (r *Run) OperationsOf(p *Phase) []Operation {
	return r.Operations[p.FirstOperation : p.FirstOperation+p.OperationCount]
}

// Provider is a plugin that the run started.
type Provider struct{ Name, Version string }

// Event is a moment and the line that shows it.
type Event struct {
	At time.Duration
	Position
}

// Silence is a stretch in which nothing was logged except reminders of who waits for whom.
// Its position is the last line before it.
type Silence struct {
	Span
	Position
}

// Launch is the start-up of a provider's process, until it can take calls.
type Launch struct {
	Span
	Position
	Provider string
	Ready    bool
}

// Prompt is a question to the user.
type Prompt struct {
	Span
	Position
	// Variable is the address asked for; it is empty for an approval.
	Variable string
	Answered bool
}

// Error is a failure that Terraform reported.
type Error struct {
	Position
	Address string
	Summary string
	// Printed is set for the console's text. A log's can quote values that the console would hide.
	Printed bool
	// Cycle lists the members of a dependency cycle, in no useful order.
	Cycle []string
}

// Crash is a provider that died or never came up.
type Crash struct {
	Event
	Provider     string
	Reason       string
	NeverStarted bool
}

// Lock is the run's dealings with the state lock.
type Lock struct {
	Requested *Event
	Attempts  []Event
	Acquired  *Event
	Released  *Event
	// Refused is where the console reports that the lock could not be had.
	Refused *Position
	Holder  Holder
	// Owner is who this run said it was. Only some backends log it.
	Owner string
	HTTP  bool
}

// Awaited reports whether the lock was requested and not yet acquired.
func (l *Lock) Awaited() bool { return l.Requested != nil && l.Acquired == nil }

// Holder is the lock information of whoever had the lock.
type Holder struct {
	Who, ID string
	Since   time.Time
}
