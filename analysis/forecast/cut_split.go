package forecast

import (
	"tfgraph/analysis/family"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// splitCuts proposes moving a top-level module, or a large resource of the root module, to its own state.
func (m *Model) splitCuts(cost []float64) []Cut {
	const tries, minShare = 2, 0.05
	total := m.Seconds()
	var cuts []Cut
	consider := func(name string, nodes []graph.Node, totalsIndex int) {
		var own float64
		var instances int64
		for _, v := range nodes {
			own, instances = own+cost[v], instances+m.weights.Instances[v]
		}
		if m.Above.Instances[totalsIndex] > instances && m.Below.Instances[totalsIndex] > instances {
			return // each of the two states would need the other applied first
		}
		// Costs grow with the square of a state's size, so the best split is in the middle.
		if promise := own * (1 - own/total); own >= minShare*total {
			cuts = best(cuts, Cut{
				Kind: SplitState, Subjects: []string{name}, Removal: Removal{Nodes: nodes}, promise: promise,
				Source: m.Config.Locate(addr.Parse(name)), Summary: phrase.New("Move {} to a state of its own.", phrase.Address(name)),
			}, tries)
		}
	}
	for i, nodes := range m.Modules.Subtrees() {
		if module := m.Modules.Modules[i+1]; module.Parent == family.Root {
			consider(module.Name, nodes, m.Graph.Len()+i)
		}
	}
	for _, v := range m.Modules.Modules[family.Root].Nodes {
		if m.weights.Instances[v] > 1 {
			consider(m.block(v), []graph.Node{v}, int(v))
		}
	}
	return cuts
}
