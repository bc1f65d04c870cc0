package explain

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

// blocker is something that was under way when an unfinished walk's input ended.
type blocker struct {
	address string
	vertex  string
	// operation is nil for a provider that is being configured.
	operation *run.Operation
	since     time.Duration
	at        run.Position
	// waiting has the resources whose waits lead here.
	waiting []string
}

func (b blocker) activity() phrase.Text {
	switch {
	case b.operation == nil:
		return phrase.New("configuring {}", phrase.Address(b.address))
	case b.operation.Provisioning != run.Unknown:
		return phrase.New("running a provisioner of {}", phrase.Address(b.address))
	}
	return phrase.New("{} {}", doing(b.operation), phrase.Address(b.address))
}

// blockers returns what is working and not just waiting, the oldest first.
func (c *runCase) blockers(walk *run.Phase) []blocker {
	var found []blocker
	ops := c.OperationsOf(walk)
	for i := range ops {
		if op := &ops[i]; !op.Finished() && op.Started != run.Unknown && c.TimesOperations() {
			found = append(found, blocker{address: op.Address, vertex: op.Vertex, operation: op, since: op.Started, at: op.Position})
		}
	}
	for _, visit := range walk.Visiting {
		if addr.Parse(visit.Name).Kind == addr.KindProvider {
			found = append(found, blocker{address: visit.Name, vertex: visit.Name, since: visit.At, at: visit.Position})
		}
	}
	slices.SortStableFunc(found, func(a, b blocker) int { return cmp.Compare(a.since, b.since) })

	waiters := map[string][]string{}
	for waiter, awaited := range walk.Waits {
		waiters[awaited] = append(waiters[awaited], waiter)
	}
	const traced = 20 // more than anyone reads
	for i := range found[:min(len(found), traced)] {
		found[i].waiting = waitingFor(found[i], waiters)
	}
	return found
}

// waitingFor follows the logged waits back from b. In a plan, others wait for its block's vertex.
func waitingFor(b blocker, waiters map[string][]string) []string {
	block := addr.Block(b.vertex)
	queue := []string{b.vertex, block, block + " (expand)"}
	seen := map[string]bool{}
	var resources []string
	for ; len(queue) > 0; queue = queue[1:] {
		for _, waiter := range waiters[queue[0]] {
			if a := addr.Parse(waiter); !seen[waiter] {
				if seen[waiter], queue = true, append(queue, waiter); a.Kind.IsResource() {
					resources = append(resources, a.Instance())
				}
			}
		}
	}
	slices.Sort(resources)
	return slices.Compact(resources)
}
