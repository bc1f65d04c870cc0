package tflog

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"time"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

// walkState is what is known of the graph being walked.
type walkState struct {
	// visits holds the open vertices. Names recur: each sub-graph has a root, and
	// since 1.10 a destroy plan's instances share one name.
	visits map[string]visit
	// operations maps an instance's address to its latest operation.
	operations map[string]int
	waits      map[string]string
}

type visit struct {
	at        time.Duration
	line      int
	count     int
	operation int // -1 for a vertex that is not a resource instance
}

func (r *runReader) startWalk(stage run.Stage) {
	var build run.Phase
	if r.build != nil {
		phase := r.LastPhase()
		if phase.Stage == run.StageOther {
			phase.Stage = stage
		}
		if !r.build.brokenOff {
			r.extendBuild(phase)
		}
		r.endPhase()
		build = *phase
	}
	r.startPhase(stage, true)
	r.LastPhase().Graph = cmp.Or(build.Graph, build.References)
	r.plugins.stoppedInWalk = false
	r.walk = &walkState{visits: map[string]visit{}, operations: map[string]int{}, waits: map[string]string{}}
}

func (r *runReader) readWalk(message []byte) bool {
	switch {
	case cut(&message, "vertex "):
		r.readVertex(message)
	case has(message, "[walk"):
		r.readEvalTree(message)
	case has(message, "terraform.contextPlugins"), has(message, "tofu.contextPlugins"), has(message, "GRPCProvider"):
	case has(message, "Executing graph transform "):
		// Sub-graphs are built during the walk, but only a top-level graph starts from the configuration.
		if bytes.HasSuffix(message, []byte(".ConfigTransformer")) {
			r.startBuild(run.StageOther)
			r.readBuild(message)
		}
	default:
		return r.readOperation(message)
	}
	return true
}

func (r *runReader) readVertex(message []byte) {
	name, event, ok := cutQuoted(message)
	switch {
	case !ok:
	case cut(&event, ": starting visit ("):
		r.Detail = run.Trace
		r.startVisit(name, contains(event, "ResourceInstance"))
	case cut(&event, ": visit complete"):
		r.endVisit(name, len(event) > 0)
	case cut(&event, " error: "):
		address := addr.Parse(string(name))
		// The block's vertex repeats the errors of its instances.
		if text := summary(event); !address.Expands() || len(r.Errors) == 0 || r.Errors[len(r.Errors)-1].Summary != text {
			r.fail(address.Instance(), text)
		}
	}
}

// readEvalTree stands in for the vertex lines that 0.11 lacks.
func (r *runReader) readEvalTree(message []byte) {
	if r.traits.LogsVisits {
		return
	}
	if name := after(message, "] Entering eval tree: "); name != nil {
		r.startVisit(name, addr.Parse(string(name)).Kind.IsResource())
	} else if name := after(message, "] Exiting eval tree: "); name != nil {
		r.endVisit(name, false)
	}
}

func (r *runReader) startVisit(name []byte, instance bool) {
	vertex := string(name)
	v := r.walk.visits[vertex]
	if v.count == 0 {
		v = visit{at: r.Duration, line: r.LastLine, operation: -1}
	}
	v.count++
	if stage := r.LastPhase().Stage; instance && stage != run.StageValidate && stage != run.StageDestroyPlan {
		address := addr.Parse(vertex)
		v.operation = r.addOperation(vertex, address.Instance())
		op := &r.Operations[v.operation]
		if op.Ready = r.Duration; address.Destroys() {
			op.Action = run.ActionDelete
		}
	}
	r.walk.visits[vertex] = v
	delete(r.walk.waits, vertex)
}

func (r *runReader) endVisit(name []byte, failed bool) {
	if failed {
		r.noteError()
	}
	if v, open := r.walk.visits[string(name)]; open {
		if v.operation >= 0 {
			op := &r.Operations[v.operation]
			op.Done, op.Failed = r.Duration, op.Failed || failed
			if op.Started == run.Unknown {
				op.Started = op.Ready
			}
		}
		if v.count--; v.count > 0 {
			r.walk.visits[string(name)] = v
		} else {
			delete(r.walk.visits, string(name))
		}
	}
	r.noteWalkEnd(name)
}

// noteWalkEnd tells the top-level root from those of sub-graphs, whose parents are still open.
func (r *runReader) noteWalkEnd(name []byte) {
	if phase := r.LastPhase(); len(r.walk.visits) == 0 && isLastVertex(name, phase.Graph) {
		phase.Finished, phase.End = true, r.Duration
	} else {
		phase.Finished = false
	}
}

// isLastVertex allows for 0.12 and earlier, which add no root to a graph without providers.
func isLastVertex(name []byte, g *graph.Graph) bool {
	if g == nil || !has(name, "meta.count-boundary") {
		return string(name) == "root"
	}
	_, rooted := g.Find("root")
	return !rooted
}

// readScheduler reads the lines of package dag, which keep coming while nothing happens.
func (r *runReader) readScheduler(message []byte) {
	if r.walk == nil {
		r.breakOff()
		r.startWalk(run.StageOther)
	}
	switch {
	case cut(&message, "vertex "):
		waiter, rest, _ := cutQuoted(message)
		if cut(&rest, " is waiting for ") || cut(&rest, ", waiting for: ") {
			awaited, _, _ := cutQuoted(rest)
			if r.walk.waits[string(waiter)] != string(awaited) {
				r.walk.waits[string(waiter)] = string(awaited)
			}
		}
	case cut(&message, "upstream of "), cut(&message, "upstream errored, not walking "):
		name, _, _ := cutQuoted(message)
		r.noteError()
		delete(r.walk.waits, string(name))
		r.noteWalkEnd(name)
	}
}

// closeWalk completes phase, which may be a copy, from the state so far.
func (r *runReader) closeWalk(phase *run.Phase) {
	if !phase.Finished {
		phase.End = r.Duration
	}
	phase.OperationCount = len(r.Operations) - phase.FirstOperation
	phase.Waits = maps.Clone(r.walk.waits)
	phase.Visiting = nil
	for name, v := range r.walk.visits {
		phase.Visiting = append(phase.Visiting, run.Visit{Event: run.Event{At: v.at, Position: r.At(v.line)}, Name: name})
	}
	slices.SortFunc(phase.Visiting, func(a, b run.Visit) int { return cmp.Compare(a.Line, b.Line) })
}
