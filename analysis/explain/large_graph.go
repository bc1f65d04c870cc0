package explain

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/analysis/family"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

const (
	minLargeNodes = 2_000
	// ownWorkShare is the part of a run that Terraform must spend on no one cause in particular.
	ownWorkShare = 0.4
)

func findLargeGraph(c *runCase, f *Finding) bool {
	var set stepSet
	for _, build := range c.builds() {
		c.gather(&set, build, func(int, *run.Step) bool { return true })
	}
	var evaluating time.Duration
	for _, walk := range c.walks() {
		if !c.claimedEvaluation[walk] {
			evaluating += c.ledger.Account(walk.Span)[timeline.Evaluating]
		}
	}
	own := set.total + evaluating
	if own.Seconds() < ownWorkShare*c.Duration.Seconds() || !c.material(own) || c.blocks() == nil || c.blocks().Size() < minLargeNodes {
		return false
	}
	c.claimSteps(f, set, evaluating)
	f.Basis = Measured // all of the evaluation, and no share of it

	g := c.blocks()
	modules := family.New(g, c.inquiry.Config)
	weights := map[string]float64{}
	calls, nodes := map[int]int{}, map[int]int{}
	largest := family.Root
	for i, subtree := range modules.Subtrees() {
		if m := modules.Modules[i+1]; m.Parent == family.Root {
			weights[m.Name] = float64(len(subtree))
			calls[m.Family]++
			if nodes[m.Family] += len(subtree); nodes[m.Family] > nodes[largest] {
				largest = m.Family
			}
		}
	}
	f.blame(weights)
	f.Costs = nil // it is spread over all nodes alike
	f.Facts.Nodes = g.Size()

	type tally struct {
		kind  addr.Kind
		count int
	}
	var tallies []tally
	for kind := range addr.KindBookkeeping {
		tallies = append(tallies, tally{kind, g.Count(kind)})
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
	var kinds []phrase.Arg
	for _, t := range tallies {
		if t.count*20 >= g.Size() {
			kinds = append(kinds, phrase.New("{} {} nodes", phrase.Count(t.count), phrase.Kind(t.kind)))
		}
	}
	f.Summary = phrase.New("{} went to building and walking a graph of {}, with no one hot spot: {}.",
		c.shareOfRun(own), phrase.Plural(g.Size(), "node"), phrase.List(kinds, len(kinds)))
	if largest != family.Root {
		f.detail(phrase.New("{} of the nodes are in {} like {}.", phrase.Count(nodes[largest]),
			phrase.Plural(calls[largest], "module call"), phrase.Address(modules.Modules[largest].Name)))
	}
	if calls[largest] > 1 {
		f.advise(phrase.New("Call the module once, with for_each (0.13 and later): its blocks are then in the graph once, not once per call."))
	}
	if tallies[0].kind.IsValue() {
		f.advise(phrase.New("Each variable, local and output is a node. Delete the unused ones, and group the rest into objects."))
	}
	f.advise(phrase.New("Split the configuration into several states."))
	if len(f.Evidence) == 0 {
		f.cite(c.Position, phrase.New("the run starts"))
	}
	return true
}
