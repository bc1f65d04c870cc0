package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/run"
)

const (
	minWrites = 30
	// Writes take turns. Once they fill this much of a walk, they set its pace.
	savingShare = 0.4
)

func findStateWrites(c *runCase, f *Finding) bool {
	for _, walk := range c.walks() {
		saving := c.ledger.Account(walk.Span)[timeline.Saving]
		weights := map[string]float64{}
		var slowest *run.Operation
		var longest time.Duration
		writes := 0
		ops := c.OperationsOf(walk)
		for i := range ops {
			if op := &ops[i]; op.Returned != run.Unknown && op.Action != run.ActionRead && op.Action != run.ActionNone {
				writes++
				weights[addr.Block(op.Address)]++
				if d := op.Saving(walk.End).Duration(); slowest == nil || d > longest {
					slowest, longest = op, d
				}
			}
		}
		if writes < minWrites || saving.Seconds() < savingShare*walk.Duration().Seconds() || !c.weigh(f, saving, Measured) {
			continue
		}
		c.claimedWalks[walk] = true
		f.blame(weights)
		f.Costs = nil // operations already carry this time
		f.Facts.Writes = writes
		f.Summary = phrase.New("{} went to saving the state, which is written whole after each of {}. Most belong to {}.",
			c.shareOfRun(saving), phrase.Plural(writes, "change"), f.subjectList())
		f.detail(phrase.New("A write took {} on average. Writes take turns, so a higher -parallelism will not help.", phrase.Duration(saving/time.Duration(writes))))
		if n := len(c.StateWrites); n > 0 {
			f.cite(c.StateWrites[n/2].Position, phrase.New("one of the writes"))
		}
		f.cite(slowest.Position, phrase.New("{} waits {} for its result to be saved", phrase.Address(slowest.Address), phrase.Duration(longest)))
		f.advise(
			phrase.New("Split the configuration into several states: the cost is the number of changes times the size of the state."),
			phrase.New("Keep large values, such as file contents and rendered templates, out of resource attributes."))
		c.upgrade(f, func(t engine.Traits) bool { return t.CopiesWholeState }, phrase.New("Upgrade to OpenTofu 1.11 or later, which updates one instance at a time."))
		return true
	}
	return false
}
