package explain

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

// stepSet is graph steps that one cause may account for.
type stepSet struct {
	steps []*run.Step
	total time.Duration
	// open is set if the run's input ends in one of them.
	open bool
}

// gather adds a build's unclaimed steps that pass a test.
func (c *runCase) gather(set *stepSet, build *run.Phase, wanted func(index int, step *run.Step) bool) {
	for i := range build.Steps {
		if step := &build.Steps[i]; !c.claimedSteps[step] && wanted(i, step) {
			set.steps, set.total = append(set.steps, step), set.total+step.Duration()
			set.open = set.open || build == c.open() && i == len(build.Steps)-1
		}
	}
}

func named(parts ...string) func(int, *run.Step) bool {
	return func(_ int, step *run.Step) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(step.Name, part) })
	}
}

// from passes a step and all after it, which have to handle the edges that it added.
func from(build *run.Phase, name string) func(int, *run.Step) bool {
	first := slices.IndexFunc(build.Steps, func(s run.Step) bool { return s.Name == name })
	return func(index int, _ *run.Step) bool { return first >= 0 && index >= first }
}

// claimSteps weighs the steps' time and any further time, and if that is material takes them as the finding's evidence.
func (c *runCase) claimSteps(f *Finding, set stepSet, further time.Duration) bool {
	basis := Measured
	if further > 0 {
		basis = Estimated
	}
	f.decisive = set.open && !c.CutShort && c.material(set.total) && set.total >= minStuckTime
	if !c.weigh(f, set.total+further, basis) {
		return false
	}
	for _, step := range set.steps {
		c.claimedSteps[step] = true
	}
	longest := slices.Clone(set.steps)
	slices.SortStableFunc(longest, func(a, b *run.Step) int { return cmp.Compare(b.Duration(), a.Duration()) })
	for i, step := range longest[:min(len(longest), 3)] {
		if i == 0 || step.Duration() >= longest[0].Duration()/10 {
			f.cite(c.At(step.Line), phrase.New("{} starts, and takes {}", stepName(step.Name), phrase.Duration(step.Duration())))
		}
	}
	return true
}

func stepName(name string) phrase.Arg {
	if name == "" {
		return phrase.New("a step whose name was not yet logged")
	}
	return phrase.Term{Kind: phrase.StepName, Name: name}
}

// blameLinks blames a build's blocks by one count of their destroy links.
func (f *Finding) blameLinks(build *run.Phase, count func(run.BlockLinks) int) {
	weights := map[string]float64{}
	for _, block := range build.Blocks {
		weights[block.Block] = float64(count(block))
	}
	f.blame(weights)
}
