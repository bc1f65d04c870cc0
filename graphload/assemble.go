package graphload

import (
	"fmt"
	"slices"

	"tfgraph/graphload/plan"
	"tfgraph/graphload/run"
)

// assemble merges what the files hold so far. It leaves them unchanged.
func (l Loader) assemble(files []*file) *Inputs {
	in := &Inputs{Override: l.Engine}
	var logs, consoles, strays []*run.Run
	var printed []*plan.Plan
	states := 0
	for _, f := range files {
		in.Files = append(in.Files, f.name)
		in.Graphs = append(in.Graphs, f.graphs...)
		in.Plans = append(in.Plans, f.plans...)
		in.Notices = append(in.Notices, f.notices...)
		for _, u := range f.units {
			runs, errorsOnly := u.console.Runs()
			logs, consoles, strays = append(logs, u.log.Runs()...), append(consoles, runs...), append(strays, errorsOnly...)
			printed = append(printed, u.console.Plans()...)
		}
		for _, s := range f.states {
			// Some backends log the bodies of their requests, and so the state in the middle of a change.
			if slices.ContainsFunc(logs, func(r *run.Run) bool { return r.File == f.name && r.Line < s.line && s.line < r.LastLine }) {
				continue
			}
			if !s.Planned {
				states++
			}
			if in.State == nil || s.Planned || !in.State.Planned {
				in.State = s.State
			}
		}
	}
	if states > 1 {
		in.Notices = append(in.Notices, fmt.Sprintf("%d states were given; tfgraph uses the last", states))
	}
	if n := in.RivalGraphs(); n > 1 {
		in.Notices = append(in.Notices, fmt.Sprintf("%d different graphs were given; tfgraph ranks the first", n))
	}
	if len(in.Plans) == 0 { // otherwise the printed ones are most likely the same plans again
		in.Plans = printed
	}
	slices.SortStableFunc(in.Plans, func(a, b *plan.Plan) int { return a.Time.Compare(b.Time) })
	in.Runs = run.Join(logs, consoles)
	run.Join(slices.DeleteFunc(logs, func(r *run.Run) bool { return !mayHaveFailed(r) || r.Console != "" }), strays)
	for _, r := range append([]*run.Run{nil}, in.Runs...) {
		if e := in.Engine(r); e.NewerThanKnown() {
			in.Notices = append(in.Notices, fmt.Sprintf("%s is newer than tfgraph knows; it is read and priced as %s", e, e.Latest()))
			break
		}
	}
	return in
}

// mayHaveFailed includes a log that just ends during start-up, where Terraform logs no errors.
func mayHaveFailed(r *run.Run) bool {
	return r.Outcome == run.Failed || r.Outcome != run.Completed && len(r.Phases)+len(r.Prompts) == 0 && !r.Lock.Awaited()
}
