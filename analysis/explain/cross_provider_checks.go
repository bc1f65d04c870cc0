package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/run"
)

// checkedPairTime is several times what linking and logging a pair takes without a cycle search.
const checkedPairTime = 25 * time.Microsecond

func findCrossProviderChecks(c *runCase, f *Finding) bool {
	if c.engine.Known() && !c.engine.Traits().ChecksCyclesPerEdge {
		return false
	}
	var set stepSet
	var largest *run.Phase
	for _, build := range c.builds() {
		var own stepSet
		c.gather(&own, build, named("DestroyEdgeTransformer"))
		if build.CrossProviderPairs == 0 || own.total < checkedPairTime*time.Duration(max(build.Pairs, build.CrossProviderPairs)) {
			continue
		}
		c.gather(&set, build, named("DestroyEdgeTransformer"))
		if largest == nil || build.CrossProviderPairs > largest.CrossProviderPairs {
			largest = build
		}
	}
	if largest == nil || !c.claimSteps(f, set, 0) {
		return false
	}
	f.blameLinks(largest, func(b run.BlockLinks) int { return b.CrossProviderPairs })
	f.Facts.Edges = largest.CrossProviderPairs
	f.Summary = phrase.New("{} went to searching the whole graph for cycles, once for each of {} between provider configurations. They join {}.",
		c.shareOfRun(set.total), phrase.Plural(f.Facts.Edges, "destroy edge"), f.subjectList())
	c.upgrade(f, func(t engine.Traits) bool { return t.ChecksCyclesPerEdge }, phrase.New("Upgrade to Terraform 1.11 or later, where the check is cheap."))
	f.advise(
		phrase.New("Use one provider configuration for both sides, where the provider allows it."),
		phrase.New("Or delete the dependent side first, with `{} destroy -target=ADDRESS`, and then apply: destroys skip the check.", phrase.Binary(c.engine)))
	return true
}
