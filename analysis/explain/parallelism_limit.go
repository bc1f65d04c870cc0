package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

const (
	// Operations faster than this are bound by Terraform's processor, which more slots only crowd.
	minMeanWork = 100 * time.Millisecond
	// maxSuggestedFactor keeps the advice within what services' rate limits tend to bear.
	maxSuggestedFactor = 10
	minSlotSaving      = 0.25
)

func findParallelismLimit(c *runCase, f *Finding) bool {
	for _, walk := range c.walks() {
		ops := c.OperationsOf(walk)
		slots := c.Command.Slots()
		if !c.Command.Known && c.Detail == run.JSONConsole {
			_, slots = timeline.Lanes(ops, walk.End)
		}
		var work time.Duration
		weights := map[string]float64{}
		for i := range ops {
			work += ops[i].Work(walk.End).Duration()
			weights[addr.Block(ops[i].Address)] += ops[i].Work(walk.End).Duration().Seconds()
		}
		if c.claimedWalks[walk] || len(ops) <= slots || work < minMeanWork*time.Duration(len(ops)) || c.schedule(walk) == nil {
			continue
		}
		schedule := c.schedule(walk)
		now := schedule.Replay(slots)
		suggested, then := suggestSlots(schedule, slots)
		saving := min(now, walk.Duration()) - then
		if saving.Seconds() < minSlotSaving*walk.Duration().Seconds() || !c.weigh(f, saving, Estimated) {
			continue
		}
		// Claim the operations that took their turn, and leave any that is slow in its own right.
		for i := range ops {
			c.claimedOperations[&ops[i]] = c.claimedOperations[&ops[i]] || ops[i].Work(walk.End).Duration() < saving
		}
		f.blame(weights)
		f.Costs = nil // operations already carry this time
		f.Facts.Parallelism, f.Facts.SecondsAtParallelism = suggested, phrase.Round((walk.Duration() - saving).Seconds())
		f.Summary = phrase.New("About {} went to waiting for a slot: {} shared {}. With -parallelism={} the {} would take about {}, not {}.",
			c.shareOfRun(saving), phrase.Plural(len(ops), "operation"), phrase.Plural(slots, "slot"),
			phrase.Count(suggested), phrase.Phase(walk), phrase.Duration(walk.Duration()-saving), phrase.Duration(walk.Duration()))
		last := &ops[0]
		for i := range ops {
			if ops[i].Queue(walk.End).Duration() >= last.Queue(walk.End).Duration() {
				last = &ops[i]
			}
		}
		if queued := last.Queue(walk.End).Duration(); queued > 0 {
			f.cite(last.Position, phrase.New("{} gets a slot after waiting {}", phrase.Address(last.Address), phrase.Duration(queued)))
		} else {
			f.cite(last.Position, phrase.New("{} starts", phrase.Address(last.Address)))
		}
		f.advise(phrase.New("Run with `-parallelism={}`. The estimate assumes that the service keeps up; watch for throttling.", phrase.Count(suggested)))
		return true
	}
	return false
}

// suggestSlots returns the lowest multiple of slots that gets within a tenth of the best time.
func suggestSlots(schedule *timeline.Schedule, slots int) (int, time.Duration) {
	best := schedule.Replay(slots * maxSuggestedFactor)
	for factor := 2; factor < maxSuggestedFactor; factor++ {
		if took := schedule.Replay(slots * factor); took <= best+best/10 {
			return slots * factor, took
		}
	}
	return slots * maxSuggestedFactor, best
}
