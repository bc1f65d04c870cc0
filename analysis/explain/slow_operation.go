package explain

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

const minSlowOperation = 2 * time.Second

func findSlowOperation(c *runCase, f *Finding) bool {
	var slow []*run.Operation
	ordered := true
	took := func(op *run.Operation) time.Duration { return op.Work(c.Duration).Duration() }
	for _, walk := range c.walks() {
		if c.claimedWalks[walk] || !c.TimesOperations() {
			continue
		}
		var candidates []*run.Operation
		for i, ops := 0, c.OperationsOf(walk); i < len(ops); i++ {
			if ops[i].Finished() && took(&ops[i]) >= minSlowOperation {
				candidates = append(candidates, &ops[i])
			}
		}
		if len(candidates) == 0 {
			continue
		}
		if schedule := c.schedule(walk); schedule != nil {
			path := schedule.CriticalPath()
			candidates = slices.DeleteFunc(path, func(op *run.Operation) bool { return !op.Finished() || took(op) < minSlowOperation })
		} else {
			ordered = false
		}
		slow = append(slow, slices.DeleteFunc(candidates, func(op *run.Operation) bool { return c.claimedOperations[op] })...)
	}
	if len(slow) == 0 {
		return false
	}
	slices.SortStableFunc(slow, func(a, b *run.Operation) int { return cmp.Compare(took(b), took(a)) })
	worst := slow[0]
	if !c.weigh(f, took(worst), Measured) {
		return false
	}
	for _, op := range slow[:min(len(slow), 10)] {
		if took(op) >= took(worst)/4 && !slices.Contains(f.Subjects, op.Address) {
			f.Subjects = append(f.Subjects, op.Address)
			f.cite(op.Position, phrase.New("{} starts, and takes {}", phrase.Address(op.Address), phrase.Duration(took(op))))
		}
	}
	f.Summary = phrase.New("{} went to {} {}", c.shareOfRun(took(worst)), doing(worst), phrase.Address(worst.Address))
	if ordered {
		f.Summary = phrase.New("{}, the slowest operation on the critical path.", f.Summary)
	} else {
		f.Summary = phrase.New("{}, the slowest operation. Without a graph, it is unknown whether others waited for it.", f.Summary)
	}
	if queued := worst.Queue(c.Duration).Duration(); queued >= time.Second {
		f.detail(phrase.New("Before that it waited {} for a slot.", phrase.Duration(queued)))
	}
	if worst.Provisioning != run.Unknown {
		f.advise(phrase.New("The time includes a provisioner. Move that work into an image, or run it after the apply."))
	} else {
		f.advise(phrase.New("The time is the provider's or its service's. Look for an argument of this resource that skips the wait for readiness."))
	}
	f.advise(phrase.New("Remove dependencies that make it start late, or that make others wait for it; `tfgraph why` shows each chain."))
	return true
}

func doing(op *run.Operation) phrase.Text {
	switch op.Action {
	case run.ActionCreate:
		return phrase.New("creating")
	case run.ActionUpdate:
		return phrase.New("updating")
	case run.ActionDelete:
		return phrase.New("deleting")
	case run.ActionRead:
		return phrase.New("reading")
	}
	return phrase.New("working on")
}
