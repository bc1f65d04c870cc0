package tflog

import (
	"bytes"
	"cmp"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

// milestone is a point in an operation's life that some line shows.
type milestone uint8

const (
	gotSlot milestone = iota
	readsRemote
	applies
	provisions
	writesState
	errs
)

// operationLines lists the messages that name an instance between a prefix and an end.
// `starting visit` comes before the wait for a slot; all of these come after it.
var operationLines = []struct {
	prefix, skipTo, end string
	milestone           milestone
}{
	{"NodeAbstractResourceInstance.writeResourceInstanceState to ", " for ", "", writesState},
	{"NodeAbstractResouceInstance.writeResourceInstanceState to ", " for ", "", writesState}, // sic, up to 1.9
	{"writeResourceInstanceState: ", " for ", "", writesState},
	{"writeResourceInstanceStateDeposed: ", " for ", " deposed ", writesState},
	{"EvalWriteState: ", " for ", "", writesState},
	{"readResourceInstanceState: reading state for ", "", "", gotSlot},
	{"readDiff: Read ", " for ", "", gotSlot},
	{"EvalReadState: reading state for ", "", "", gotSlot},
	{"EvalReadDiff: Read ", " for ", "", gotSlot},
	{"NodeAbstractResourceInstance.refresh for ", "", " (deposed", readsRemote},
	{"UpgradeResourceState: schema version of ", "", " is still ", readsRemote}, // the last line before 0.12's refresh
	{"readDataSource: ", "", " configuration is complete", readsRemote},
	{"EvalReadData: ", "", " configuration is complete", readsRemote},
	{"Starting apply for ", "", "", applies},
	{"apply: ", "", ": executing Apply", applies},
	{"applyProvisioners: provisioning ", "", ` with "`, provisions},
	{"EvalApplyProvisioners: provisioning ", "", ` with "`, provisions},
	{"maybeTainted: ", "", " encountered an error", errs},
}

var plannedActions = map[string]run.Action{"Update": run.ActionUpdate, "Delete": run.ActionDelete, "Read": run.ActionRead}

func (r *runReader) readOperation(message []byte) bool {
	for i := range operationLines {
		if line := &operationLines[i]; len(message) > 0 && message[0] == line.prefix[0] && has(message, line.prefix) {
			address := message[len(line.prefix):]
			if line.skipTo != "" {
				address = after(address, line.skipTo)
			}
			if line.end != "" {
				address = before(address, line.end)
			}
			r.reach(address, line.milestone)
			return true
		}
	}
	const applying = ": applying the planned "
	if bytes.HasSuffix(message, []byte(" change")) && contains(message, applying) {
		if op := r.reach(before(message, applying), applies); op != nil {
			// A replacement's two halves are told apart by their vertices.
			op.Action = cmp.Or(plannedActions[string(before(after(message, applying), " "))], op.Action, run.ActionCreate)
		}
		return true
	}
	const errored = ": apply errored, but we're indicating that via the Error pointer rather than returning it: "
	if r.traits.WholeSecondLog && contains(message, errored) {
		r.fail(string(before(message, errored)), summary(after(message, errored)))
		return true
	}
	return false
}

func (r *runReader) addOperation(vertex, address string) int {
	r.walk.operations[address] = len(r.Operations)
	r.Operations = append(r.Operations, run.NewOperation(r.now().Position, vertex, address))
	return len(r.Operations) - 1
}

// reach records a milestone, and returns nil if the instance has no open operation.
func (r *runReader) reach(address []byte, m milestone) *run.Operation {
	index, found := r.walk.operations[string(address)]
	if m == applies {
		if phase := r.LastPhase(); phase.Stage == run.StageOther {
			phase.Stage = run.StageApply
		}
		name := addr.Parse(string(address)).Instance()
		index, found = r.walk.operations[name]
		// Below TRACE, or with the log's start missing, this is the first sign of the operation.
		if !found || r.Operations[index].Finished() || r.Operations[index].Ready == run.Unknown && r.Operations[index].Action != run.ActionNone {
			index, found = r.addOperation(name, name), true
		}
	}
	if !found || r.Operations[index].Finished() {
		return nil
	}
	op := &r.Operations[index]
	if op.Started == run.Unknown {
		op.Started = r.Duration
	}
	switch m {
	case readsRemote:
		if stage := r.LastPhase().Stage; stage != run.StageApply || addr.Parse(op.Address).Kind == addr.KindData {
			op.Called, op.Returned, op.Action, op.Line = r.Duration, run.Unknown, run.ActionRead, r.LastLine
		}
	case applies:
		if op.Provisioning == run.Unknown { // a destroy-time provisioner runs first
			op.Called = r.Duration
		}
		op.Returned, op.Line = run.Unknown, r.LastLine
	case provisions:
		if op.Provisioning == run.Unknown {
			op.Provisioning = r.Duration
		}
		if op.Called == run.Unknown {
			op.Called = r.Duration
		}
		op.Returned, op.Line = run.Unknown, r.LastLine
	case writesState:
		if op.Called != run.Unknown && op.Returned == run.Unknown {
			op.Returned = r.Duration
		}
	case errs:
		op.Failed = true
		r.noteError()
	}
	return op
}

func (r *runReader) fail(address, text string) {
	r.Errors = append(r.Errors, run.Error{Position: r.now().Position, Address: address, Summary: text})
	if index, found := r.walk.operations[address]; found {
		op := &r.Operations[index]
		if op.Failed = true; op.Ready == run.Unknown && !op.Finished() {
			op.Done = r.Duration // below TRACE no other line marks its end
		}
	}
}
