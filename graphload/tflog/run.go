package tflog

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"tfgraph/graphload/engine"
	"tfgraph/graphload/record"
	"tfgraph/graphload/run"
)

// minSilence is the shortest pause worth keeping: more than two ticks of a whole-second clock could fake.
const minSilence = 2 * time.Second

// runReader builds one run from its records.
type runReader struct {
	run.Run
	traits engine.Traits
	dump   *dump
	err    error

	base       int64 // UTC nanoseconds of the first record
	zone       time.Duration
	zoneKnown  bool
	lastSpoken run.Event // the last record that was not a reminder of a wait

	build         *buildState
	walk          *walkState
	openCalls     map[string]int
	plugins       pluginCount
	lockTries     lockTries
	heardProvider bool
	// exiting is set by lines that only a run which reached its end writes.
	exiting bool
	// erroredAt is the line of the first sign of failure that carries no message, or 0.
	erroredAt int
	// torn is set when a record shows that lines before it are missing.
	torn bool
	// previous is the time of the record before this one.
	previous time.Duration
	// inDestroyEdges is set while the latest record comes from linking destroys.
	inDestroyEdges bool
}

func newRunReader(at run.Position, unit string, d *dump) *runReader {
	return &runReader{
		Run:       run.Run{Position: at, Unit: unit, Detail: run.Info, Tick: time.Millisecond},
		traits:    engine.Engine{}.Traits(),
		dump:      d,
		openCalls: map[string]int{},
	}
}

// recognised reports whether any record so far can only be Terraform's.
func (r *runReader) recognised() bool {
	return r.Engine.Known() || r.Command.Name != "" || r.heardProvider || len(r.Phases)+len(r.Launches)+len(r.Prompts) > 0 || r.Lock.Requested != nil
}

// foreign recognises the records of other programs, such as a later step of a CI job, which would stretch the run.
func (r *runReader) foreign(rec *record.Record) bool {
	const shutdown = 10 * time.Second
	if !rec.Zoned && r.Engine.Known() && !r.traits.WholeSecondLog {
		return true
	}
	return r.exiting && r.Lock.Released != nil && time.Duration(rec.Clock-r.base)-r.zone > r.Duration+shutdown && !contains(rec.Message, "graph")
}

// advance moves the run's clock to a record.
func (r *runReader) advance(rec *record.Record, line int) {
	if r.LastLine == 0 {
		r.base = rec.Clock - int64(rec.Zone)
		r.zoneKnown = rec.Zoned
	}
	if rec.Zoned {
		if !r.zoneKnown { // the records so far were in this zone's local time
			r.base -= int64(rec.Zone)
		}
		r.zone, r.zoneKnown = rec.Zone, true
	} else {
		r.Tick = time.Second
	}
	at := time.Duration(rec.Clock-r.base) - r.zone
	// Plugins of 0.14 and earlier have a finer clock than core; mixing the two would skew durations.
	if r.Tick == time.Second {
		at = at.Truncate(time.Second)
	}
	r.previous, r.Duration, r.LastLine = r.Duration, max(r.Duration, at), line
}

func (r *runReader) noteError() { r.erroredAt = cmp.Or(r.erroredAt, r.LastLine) }

func (r *runReader) now() run.Event { return run.Event{At: r.Duration, Position: r.At(r.LastLine)} }

func (r *runReader) instant() run.Span { return run.Span{Start: r.Duration, End: r.Duration} }

func (r *runReader) read(rec *record.Record) {
	message := rec.Message
	if cut(&message, "dag/walk: ") {
		r.Detail = run.Trace
		r.readScheduler(message)
		return
	}
	r.noteActivity()
	if provider, text, ok := splitProvider(rec); ok {
		r.heardProvider = r.heardProvider || rec.JSON == nil || contains(rec.JSON, `"tf_`)
		r.readProvider(provider, text, rec)
		return
	}
	switch {
	case rec.Level == record.Debug:
		r.Detail = max(r.Detail, run.Debug)
	case rec.Level == record.Trace && r.Detail != run.Trace && len(r.Phases) > 0:
		r.Detail = run.Trace
	}
	if r.walk != nil && r.readWalk(message) || r.build != nil && r.readBuild(message) {
		return
	}
	if rec.Level == record.Trace && !has(message, "Preserving existing") { // which 0.11 writes at every level
		r.Detail = run.Trace
	}
	_ = r.readPhaseStart(message) || r.readLock(message, rec) || r.readPlugin(message, rec) || r.readLifecycle(message, rec)
}

// noteActivity ends a silence and any prompt, since nothing is logged while one is open.
func (r *runReader) noteActivity() {
	r.Silences = r.withSilence(r.Silences)
	r.lastSpoken.At, r.lastSpoken.Line = r.Duration, r.LastLine
	if n := len(r.Prompts); n > 0 && !r.Prompts[n-1].Answered {
		r.Prompts[n-1].End, r.Prompts[n-1].Answered = r.Duration, true
	}
}

func (r *runReader) withSilence(silences []run.Silence) []run.Silence {
	if r.Duration-r.lastSpoken.At < minSilence {
		return silences
	}
	return append(silences, run.Silence{Span: run.Span{Start: r.lastSpoken.At, End: r.Duration}, Position: r.At(max(r.lastSpoken.Line, r.Line))})
}

func (r *runReader) readLifecycle(message []byte, rec *record.Record) bool {
	switch {
	case cut(&message, "Terraform version: "):
		r.Engine = engine.New(engine.Terraform, string(before(message, " ")))
		r.traits = r.Engine.Traits()
	case cut(&message, "OpenTofu version: "):
		r.Engine = engine.New(engine.OpenTofu, string(before(message, " ")))
		r.traits = r.Engine.Traits()
	case cut(&message, "CLI args: []string{"):
		if args := goStrings(message); len(args) > 0 {
			r.Command = run.ParseCommand(args[1:])
		}
	case cut(&message, "CLI command args: []string{"): // these include TF_CLI_ARGS
		r.Command = run.ParseCommand(goStrings(message))
	case cut(&message, "backend/local: starting "):
		if r.Command.Name == "" {
			r.Command.Name = run.ParseCommand([]string{string(bytes.ToLower(before(message, " ")))}).Name
		}
	case has(message, "backend/local: apply calling"), has(message, "backend/local: plan calling"):
		r.lockAcquired()
		r.endPhase()
	case has(message, "backend/local: plan operation completed"):
		r.exiting = true
	case cut(&message, "command: asking for input: "):
		r.lockAcquired()
		r.endPhase()
		prompt := run.Prompt{Span: r.instant(), Position: r.now().Position}
		if question, _, _ := cutQuoted(message); has(question, "var.") {
			prompt.Variable = string(question)
		}
		r.Prompts = append(r.Prompts, prompt)
	case has(message, "statemgr.Filesystem: writing snapshot"), has(message, "states/remote: state read serial"):
		r.StateWrites = append(r.StateWrites, r.now())
	case contains(message[:min(len(message), 32)], ": Stop called"), has(message, "running operation was forcefully"):
		r.Interrupts = append(r.Interrupts, r.now())
	case has(message, "getproviders.SearchLocalDirectory: found ") && r.Platform == "":
		r.Platform = string(before(after(message, " for "), " "))
	case rec.Level == record.Error && contains(message, "eval: *") && contains(message, ", err: "):
		// 0.11 to 0.13 repeat the error for each enclosing node.
		text := summary(after(message, ", err: "))
		if !slices.ContainsFunc(r.Errors[max(len(r.Errors)-10, 0):], func(e run.Error) bool { return e.Summary == text }) && text != "early exit" {
			r.Errors = append(r.Errors, run.Error{Position: r.now().Position, Summary: text})
		}
	default:
		return false
	}
	return true
}

func goStrings(list []byte) []string {
	var values []string
	for {
		value, rest, ok := cutQuoted(list)
		if !ok {
			return values
		}
		values, list = append(values, string(value)), bytes.TrimPrefix(rest, []byte(", "))
	}
}

// finish returns a copy of the run as it stands, with open phases closed at the last record.
func (r *runReader) finish() *run.Run {
	c := r.Clone()
	c.Start = time.Unix(0, r.base).UTC()
	c.Silences = r.withSilence(c.Silences)
	c.Lock.Attempts = r.lockTries.attempts()
	if phase := c.LastPhase(); r.build != nil {
		r.closeBuild(phase)
	} else if r.walk != nil {
		r.closeWalk(phase)
	}
	if len(c.Errors) == 0 && r.erroredAt > 0 {
		c.Errors = []run.Error{{Position: r.At(r.erroredAt)}}
	}
	c.Outcome = r.outcome(c)
	c.Stopped = len(c.Interrupts) > 0 && (r.exiting || r.plugins.lastExit > c.Interrupts[0].Line && r.plugins.running <= 0)
	if phase := c.LastPhase(); c.Outcome == run.Completed && phase != nil {
		phase.Finished = true
	}
	return c
}
