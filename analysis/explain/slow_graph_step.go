package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

// dominantShare is the part of a run that one step must take to be the cause, and not just the graph's size.
const dominantShare = 0.25

func findSlowGraphStep(c *runCase, f *Finding) bool {
	if c.Detail < run.Trace {
		return findSlowBuild(c, f)
	}
	totals := map[string]time.Duration{}
	var name string
	for _, build := range c.builds() {
		for i := range build.Steps {
			if step := &build.Steps[i]; !c.claimedSteps[step] {
				if totals[step.Name] += step.Duration(); totals[step.Name] > totals[name] {
					name = step.Name
				}
			}
		}
	}
	var slowest stepSet
	for _, build := range c.builds() {
		c.gather(&slowest, build, func(_ int, step *run.Step) bool { return step.Name == name })
	}
	if slowest.total.Seconds() < dominantShare*c.Duration.Seconds() || !c.claimSteps(f, slowest, 0) {
		return false
	}
	f.Facts.Step = name
	f.Summary = phrase.New("{} went to one step of building graphs, {}, for a reason that tfgraph does not recognise.", c.shareOfRun(slowest.total), stepName(name))
	f.advise(phrase.New("Run `tfgraph hotspots` on the same input to see which nodes have the most edges and instances."))
	if latest := c.engine.Latest(); c.engine.Traits().PricedAs != latest {
		f.advise(phrase.New("Try {}: most steps have become faster.", phrase.Release(latest)))
	}
	f.advise(phrase.New("If it stays slow, file a ticket with the output of `tfgraph report` and `tfgraph repro`."))
	return true
}

// findSlowBuild is for logs that time whole builds and not their steps.
func findSlowBuild(c *runCase, f *Finding) bool {
	var total time.Duration
	var slowest *run.Phase
	for _, build := range c.builds() {
		if total += build.Duration(); slowest == nil || build.Duration() > slowest.Duration() {
			slowest = build
		}
	}
	// At INFO nothing marks where a build ends and its walk begins.
	if c.Detail != run.Debug || total.Seconds() < dominantShare*c.Duration.Seconds() || !c.weigh(f, total, Measured) {
		return false
	}
	f.Summary = phrase.New("{} went to building graphs, most of it to the {}. A DEBUG log does not show which step.", c.shareOfRun(total), phrase.Phase(slowest))
	f.cite(slowest.Position, phrase.New("the build starts, and takes {}", phrase.Duration(slowest.Duration())))
	f.advise(recordTrace(c.Run, c.engine))
	return true
}
