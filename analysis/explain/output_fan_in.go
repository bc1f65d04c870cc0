package explain

import (
	"math"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

func findOutputFanIn(c *runCase, f *Finding) bool {
	var set stepSet
	var build *run.Phase
	for _, b := range c.builds() {
		if len(b.Outputs) > 0 {
			build = b
			c.gather(&set, b, named("DestroyOutputTransformer"))
		}
	}
	if build == nil {
		return false
	}
	for _, links := range build.Outputs {
		f.Facts.Edges += links.Edges
	}
	// These releases log whole seconds, too coarse for a small reproduction; there the edges are evidence enough.
	const telltaleEdges = 5_000
	if !c.claimSteps(f, set, 0) && (f.Facts.Edges < telltaleEdges || set.total == 0) {
		return false
	}
	weights := map[string]float64{}
	widest := build.Outputs[0]
	for _, links := range build.Outputs {
		// Each dependent is sorted once per output that reaches it, so the work grows faster than their number.
		weights[links.Output] = float64(links.Dependents) * float64(links.Dependents)
		if links.Dependents > widest.Dependents {
			widest = links
		}
	}
	f.blame(weights)
	f.cite(c.At(widest.Line), phrase.New("{} is linked to {}", phrase.Address(widest.Output), phrase.Plural(widest.Dependents, "dependent")))

	done, total := len(build.Outputs), outputsToLink(build)
	f.Summary = phrase.New("{} went to linking {} to their dependents, a known fault of 0.12 and earlier",
		c.shareOfRun(set.total), phrase.Plural(total, "output"))
	if set.open {
		f.Summary = phrase.New("{}; it had reached output {}.", f.Summary, phrase.Count(done))
		f.cite(c.At(build.Outputs[done-1].Line), phrase.New("the last output reached"))
	} else {
		f.Summary = phrase.New("{}.", f.Summary)
	}
	f.detail(phrase.New("It added {}. The outputs with most dependents are {}.", phrase.Plural(f.Facts.Edges, "edge"), f.subjectList()))
	f.advise(
		phrase.New("Run `terraform plan -destroy -out=destroy.plan`, then `terraform apply destroy.plan`: that skips the step. If it reports a cycle, use one of the other ways."),
		phrase.New("Upgrade to Terraform 0.13 or later, which does not link the outputs of modules."),
		phrase.New("Delete the outputs that nothing needs; `tfgraph hotspots` names them and the saving."))
	return true
}

// outputsToLink counts the outputs of the graph as it was before the step.
func outputsToLink(build *run.Phase) int {
	if build.Finished || build.Graph == nil {
		return len(build.Outputs)
	}
	total := 0
	for v := range int32(build.Graph.Len()) {
		if build.Graph.Kind(v) == addr.KindOutput && !build.Graph.Address(v).Destroys() {
			total++
		}
	}
	return max(total, len(build.Outputs))
}

// linkingTimeLeft extrapolates. Each output is slower than the one before, so the time so
// far is taken to grow as a power of the count, fitted to the halfway point.
func linkingTimeLeft(build *run.Phase) (time.Duration, bool) {
	const minOutputs = 10
	done := len(build.Outputs)
	start := build.Outputs[0].At
	half, elapsed := build.Outputs[done/2].At-start, build.End-start
	if done < minOutputs || half <= 0 {
		return 0, false
	}
	power := min(max(math.Log2(elapsed.Seconds()/half.Seconds()), 1), 3)
	return time.Duration(float64(elapsed) * (math.Pow(float64(outputsToLink(build))/float64(done), power) - 1)), true
}
