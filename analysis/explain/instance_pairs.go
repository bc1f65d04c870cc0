package explain

import (
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

// minPairs is about the number that it takes to cost a tenth of a second.
const minPairs = 5_000

func findInstancePairs(c *runCase, f *Finding) bool {
	var set stepSet
	var largest *run.Phase
	graphs := 0
	for _, build := range c.builds() {
		if build.Pairs < minPairs {
			continue
		}
		c.gather(&set, build, from(build, "DestroyEdgeTransformer"))
		if graphs++; largest == nil || build.Pairs > largest.Pairs {
			largest = build
		}
	}
	if largest == nil || !c.claimSteps(f, set, 0) {
		return false
	}
	f.blameLinks(largest, func(b run.BlockLinks) int { return b.Pairs })
	f.Facts.Pairs = largest.Pairs
	f.Summary = phrase.New("{} went to {} of instances: each is linked to every instance that it depends on, however indirectly. Most involve {}.",
		c.shareOfRun(set.total), phrase.Plural(largest.Pairs, "pair"), f.subjectList())
	f.detail(phrase.New("The pairs are linked and then reduced again in each of {}.", phrase.Plural(graphs, "graph")))
	f.advise(
		phrase.New("Break the chain between the resources with many instances: pass a name or ID as a variable, not a reference. Apply once to store the change."),
		phrase.New("Or move one of them to a state of its own. `tfgraph hotspots` prices both."))
	return true
}
