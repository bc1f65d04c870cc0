package tflog

import (
	"tfgraph/graphload/run"
)

// buildMarkers are the lines that announce a top-level graph. The first match counts.
var buildMarkers = []struct {
	prefix string
	stage  run.Stage
}{
	{"terraform: building graph: GraphTypeValidate", run.StageValidate},
	{"terraform: building graph: GraphTypeRefresh", run.StageRefresh},
	{"terraform: building graph: GraphTypePlanDestroy", run.StageDestroyPlan},
	{"terraform: building graph: GraphTypePlan", run.StagePlan},
	{"terraform: building graph: GraphTypeApply", run.StageApply},
	{"terraform: building graph: ", run.StageOther},
	{"Building and walking validate", run.StageValidate},
	{"Building and walking plan graph for DestroyMode", run.StageDestroyPlan},
	{"Building and walking plan", run.StagePlan},
	{"Building and walking apply", run.StageApply},
	{"Building and walking ", run.StageOther},
	{"building apply graph to check", run.StageApplyCheck},
	{"building graph for terraform dependencies", run.StageOther},
}

var walkStages = map[string]run.Stage{
	"walkValidate": run.StageValidate, "walkRefresh": run.StageRefresh, "walkPlan": run.StagePlan,
	"walkPlanDestroy": run.StageDestroyPlan, "walkApply": run.StageApply, "walkDestroy": run.StageApply,
}

func (r *runReader) readPhaseStart(message []byte) bool {
	if len(message) > 0 && (message[0] == 't' || message[0]|0x20 == 'b') {
		for _, marker := range buildMarkers {
			if has(message, marker.prefix) {
				r.startBuild(marker.stage)
				return true
			}
		}
	}
	switch {
	case cut(&message, "Starting graph walk: "):
		stage, known := walkStages[string(message)]
		if !known {
			stage = run.StageOther
		}
		r.startWalk(stage)
	// The rest is for logs of which a part is missing.
	case has(message, "vertex ") && r.walk == nil:
		r.breakOff()
		r.startWalk(run.StageOther)
		r.readWalk(message)
	case len(r.Phases) > 0:
		return false
	case has(message, "Executing graph transform ") && !contains(message, ".ResourceCount"), has(message, "creating ") && contains(message, "output."):
		r.startBuild(run.StageOther)
		r.readBuild(message)
	default:
		return false
	}
	return true
}

func (r *runReader) startPhase(stage run.Stage, walk bool) {
	r.endPhase()
	r.lockAcquired()
	r.exiting, r.inDestroyEdges = false, false
	r.Phases = append(r.Phases, run.Phase{
		Span: r.instant(), Position: r.now().Position, Stage: stage, Walk: walk, FirstOperation: len(r.Operations),
	})
}

// endPhase closes the open phase, which the present record shows to be over.
func (r *runReader) endPhase() {
	phase := r.LastPhase()
	switch {
	case r.build != nil:
		phase.Finished = phase.Invalid == nil
		r.closeBuild(phase)
		r.dump.forget()
	case r.walk != nil:
		r.closeWalk(phase)
		phase.Finished, phase.Visiting, phase.Waits = true, nil, nil
	}
	r.build, r.walk = nil, nil
}
