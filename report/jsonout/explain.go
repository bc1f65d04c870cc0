package jsonout

import (
	"io"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/run"
)

type explainDocument struct {
	Schema   int               `json:"schema"`
	Summary  phrase.Text       `json:"summary"`
	Runs     []runEntry        `json:"runs"`
	Findings []explain.Finding `json:"findings"`
	Hints    []phrase.Text     `json:"hints"`
}

type runEntry struct {
	Run     int  `json:"run"`
	Telling bool `json:"telling"`
	run.Position
	Unit         string         `json:"unit,omitzero"`
	Input        string         `json:"input"`
	Engine       *engine.Engine `json:"engine"`
	Command      string         `json:"command"`
	Start        time.Time      `json:"start,omitzero"`
	Seconds      float64        `json:"seconds"`
	ClockSeconds float64        `json:"clock_seconds"`
	Outcome      run.Outcome    `json:"outcome"`
	Account      []share        `json:"account"`
	Phases       []phase        `json:"phases"`
	CriticalPath []pathStep     `json:"critical_path"`
	SlotsInUse   []float64      `json:"slots_in_use"`
	AtSlots      *atSlots       `json:"at_parallelism,omitzero"`
	Progress     *progress      `json:"progress,omitzero"`
}

type share struct {
	Use     string  `json:"use"`
	Seconds float64 `json:"seconds"`
}

type phase struct {
	Name       string  `json:"name"`
	Line       int     `json:"line"`
	Start      float64 `json:"start"`
	Seconds    float64 `json:"seconds"`
	Finished   bool    `json:"finished"`
	Operations int     `json:"operations,omitzero"`
	Steps      []step  `json:"steps,omitzero"`
}

type step struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

type pathStep struct {
	Address string     `json:"address"`
	Action  run.Action `json:"action,omitzero"`
	Seconds float64    `json:"seconds"`
	// The waits are absent where the input does not show when the operation was ready.
	DependencyWait *float64 `json:"dependency_wait_seconds,omitzero"`
	SlotWait       *float64 `json:"slot_wait_seconds,omitzero"`
}

type atSlots struct {
	Parallelism int     `json:"parallelism"`
	Seconds     float64 `json:"walk_seconds"`
}

type progress struct {
	Activity phrase.Text `json:"activity"`
	Working  bool        `json:"working"`
	Done     int         `json:"done,omitzero"`
	Total    int         `json:"total,omitzero"`
	Left     *float64    `json:"estimated_seconds_left,omitzero"`
	Running  []string    `json:"running"`
	Waiting  []string    `json:"waiting"`
}

// Explanation writes the runs and findings. With slots above 0, each run also has its time at that parallelism.
func Explanation(w io.Writer, x *explain.Explanation, slots int) error {
	d := explainDocument{Schema: Schema, Summary: x.Verdict, Findings: x.Findings, Hints: x.Hints}
	for _, r := range x.Runs {
		entry := newRunEntry(r)
		if entry.Telling = r == x.Telling; slots > 0 {
			if took, ok := r.WalkTimeAt(slots); ok {
				entry.AtSlots = &atSlots{Parallelism: slots, Seconds: seconds(took)}
			}
		}
		d.Runs = append(d.Runs, entry)
	}
	return Write(w, d)
}

func newRunEntry(r *explain.Run) runEntry {
	entry := runEntry{
		Run: r.Number, Position: r.Position, Unit: r.Unit, Input: r.Detail.String(), Engine: r.Release.OrNil(), Command: r.Command.Name,
		Start: r.Start, Seconds: seconds(r.Duration), ClockSeconds: r.Tick.Seconds(), Outcome: r.Outcome,
	}
	for c := range timeline.CategoryCount {
		if r.Account[c] > 0 {
			entry.Account = append(entry.Account, share{c.String(), seconds(r.Account[c])})
		}
	}
	for i := range r.Phases {
		p := &r.Phases[i]
		converted := phase{Name: p.Name(), Line: p.Line, Start: seconds(p.Start), Seconds: seconds(p.Duration()), Finished: p.Finished, Operations: p.OperationCount}
		for _, s := range p.Steps {
			if s.Duration() > 0 {
				converted.Steps = append(converted.Steps, step{s.Name, seconds(s.Duration())})
			}
		}
		entry.Phases = append(entry.Phases, converted)
	}
	if walk := r.LastWalk(); walk != nil && r.TimesOperations() {
		for _, op := range r.CriticalPath {
			s := pathStep{Address: op.Address, Action: op.Action, Seconds: seconds(op.Slot(walk.End).Duration())}
			if op.Ready != run.Unknown {
				s.DependencyWait, s.SlotWait = new(seconds(op.Ready-walk.Start)), new(seconds(op.Queue(walk.End).Duration()))
			}
			entry.CriticalPath = append(entry.CriticalPath, s)
		}
		for _, busy := range timeline.Usage(r.OperationsOf(walk), walk.Span, 20) {
			entry.SlotsInUse = append(entry.SlotsInUse, phrase.Round(busy))
		}
	}
	if p := r.Progress; p != nil {
		entry.Progress = &progress{Activity: p.Activity, Working: p.Working, Done: p.Done, Total: p.Total, Running: p.Running, Waiting: p.Waiting}
		if p.Left != run.Unknown {
			entry.Progress.Left = new(seconds(p.Left))
		}
	}
	return entry
}
