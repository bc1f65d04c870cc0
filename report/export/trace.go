package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
	"tfgraph/report/anon"
)

// event is a record of the Trace Event Format. Times are in microseconds.
type event struct {
	Name     string    `json:"name"`
	Category string    `json:"cat,omitempty"`
	Type     string    `json:"ph"`
	Start    int64     `json:"ts"`
	Duration int64     `json:"dur"`
	Process  int       `json:"pid"`
	Track    int       `json:"tid"`
	Args     arguments `json:"args,omitzero"`
}

type arguments struct {
	Name       string  `json:"name,omitempty"`
	SortIndex  int     `json:"sort_index,omitempty"`
	Line       int     `json:"line,omitempty"`
	Queued     float64 `json:"queued_seconds,omitempty"`
	Critical   bool    `json:"on_critical_path,omitempty"`
	Failed     bool    `json:"failed,omitempty"`
	Unfinished bool    `json:"unfinished,omitempty"`
}

// The tracks of a run. Slots follow the last.
const (
	phaseTrack = iota + 1
	stepTrack
	waitTrack
	retryTrack
	firstSlotTrack
)

// tracer collects the events of one run after another.
type tracer struct {
	names  *anon.Names
	events []event

	run    *explain.Run
	offset time.Duration
	named  map[int]bool
}

// Trace writes each run as a process, with a track per slot. Runs that have a clock share one time axis.
func Trace(out io.Writer, runs []*explain.Run, names *anon.Names) error {
	var first time.Time
	for _, r := range runs {
		if !r.Start.IsZero() && (first.IsZero() || r.Start.Before(first)) {
			first = r.Start
		}
	}
	t := tracer{names: names}
	for _, r := range runs {
		t.run, t.offset, t.named = r, 0, map[int]bool{}
		if !r.Start.IsZero() {
			t.offset = r.Start.Sub(first)
		}
		title := fmt.Sprintf("run %d: %s %s", r.Number, r.Release, r.Command.Name)
		if r.Detail == run.PlainConsole {
			title += " (times estimated from a console)"
		}
		t.describe("process_name", 0, arguments{Name: strings.TrimSpace(title)})
		t.phases()
		t.waits()
		t.operations()
	}
	return json.NewEncoder(out).Encode(struct {
		Events []event `json:"traceEvents"`
	}{t.events})
}

func (t *tracer) describe(what string, track int, args arguments) {
	t.events = append(t.events, event{Name: what, Type: "M", Process: t.run.Number, Track: track, Args: args})
}

func (t *tracer) add(track int, category, name string, span run.Span, args arguments) {
	if !t.named[track] {
		t.named[track] = true
		title := fmt.Sprint("slot ", track-firstSlotTrack+1)
		if track < firstSlotTrack {
			title = [...]string{phaseTrack: "phases", stepTrack: "graph steps", waitTrack: "waits", retryTrack: "retries"}[track]
		}
		t.describe("thread_name", track, arguments{Name: title})
		t.describe("thread_sort_index", track, arguments{SortIndex: track})
	}
	// Both ends are rounded alike, or neighbours could overlap by a microsecond, which viewers reject.
	start, end := (t.offset + span.Start).Microseconds(), (t.offset + span.Start + span.Duration()).Microseconds()
	t.events = append(t.events, event{
		Name: name, Category: category, Type: "X", Start: start, Duration: end - start, Process: t.run.Number, Track: track, Args: args,
	})
}

func (t *tracer) phases() {
	for i := range t.run.Phases {
		phase := &t.run.Phases[i]
		t.add(phaseTrack, "phase", phase.Name(), phase.Span, arguments{Line: phase.Line, Unfinished: !phase.Finished})
		for _, step := range phase.Steps {
			if step.Duration() > 0 && step.Name != "" {
				t.add(stepTrack, "step", t.names.Term(phrase.StepName, step.Name), step.Span, arguments{Line: step.Line})
			}
		}
	}
}

func (t *tracer) waits() {
	if wait := timeline.LockWait(t.run.Run); wait.Duration() > 0 {
		t.add(waitTrack, "wait", timeline.Lock.String(), wait, arguments{})
	}
	for _, prompt := range t.run.Prompts {
		t.add(waitTrack, "wait", timeline.Prompt.String(), prompt.Span, arguments{Line: prompt.Line, Unfinished: !prompt.Answered})
	}
	for _, retry := range t.run.Retries {
		name := "a failed attempt"
		if retry.Code != "" {
			name = t.names.Term(phrase.ErrorCode, retry.Code)
		}
		t.add(retryTrack, "retry", name, run.Span{Start: retry.At, End: retry.At}, arguments{Line: retry.Line})
	}
}

func (t *tracer) operations() {
	r := t.run
	if !r.TimesOperations() {
		return
	}
	critical := map[run.Position]bool{}
	for _, op := range r.CriticalPath {
		critical[op.Position] = true
	}
	lanes, _ := timeline.Lanes(r.Operations, r.Duration)
	for i, op := range r.Operations {
		if lanes[i] >= 0 {
			t.add(firstSlotTrack+lanes[i], cmp.Or(string(op.Action), "evaluate"), t.names.Address(op.Address), op.Slot(r.Duration), arguments{
				Line: op.Line, Queued: phrase.Round(op.Queue(r.Duration).Duration().Seconds()),
				Critical: critical[op.Position], Failed: op.Failed, Unfinished: !op.Finished(),
			})
		}
	}
}
