package forecast

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/graph/flow"

	"tfgraph/analysis/family"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// maxDominatorNodes bounds gonum's dominator search, which keeps its state in maps.
const maxDominatorNodes = 50_000

// outputCuts proposes deleting the module outputs that nothing reads; the costliest
// root output with all that hangs on it alone; and every output that no resource needs.
func (m *Model) outputCuts(cost []float64) []Cut {
	if m.outputs == nil {
		return nil
	}
	var inner, roots []graph.Node
	for v := range graph.Node(m.Graph.Len()) {
		switch {
		case m.Graph.Kind(v) != addr.KindOutput || !m.Has(v):
		case m.Modules.Of[v] == family.Root:
			roots = append(roots, v)
		default:
			inner = append(inner, v)
		}
	}
	var cuts []Cut
	propose := func(candidates []graph.Node) {
		nodes := m.deletable(candidates)
		if len(nodes) > 0 && !slices.ContainsFunc(cuts, func(c Cut) bool { return slices.Equal(c.Removal.Nodes, nodes) }) {
			cuts = append(cuts, m.outputCut(nodes, cost))
		}
	}
	propose(inner)
	// Deleting a root output is a risk, and only worth it for clearly more than the safe cut saves.
	safe := len(cuts)
	if len(roots) > 0 {
		propose(slices.Concat(inner, roots))
		propose(slices.Concat(inner, m.costliestRootOutput(roots, cost)))
	}
	return append(cuts[:safe], slices.DeleteFunc(cuts[safe:], func(c Cut) bool { return safe > 0 && c.promise < 1.2*cuts[0].promise })...)
}

// deletable narrows outputs to those that nothing else reads. Deleting an output's
// block deletes it from every call of the module, so it must be unread in all of them.
func (m *Model) deletable(outputs []graph.Node) []graph.Node {
	g := m.Graph
	doomed := make([]bool, g.Len())
	relatives := map[family.Key][]graph.Node{}
	for _, v := range outputs {
		doomed[v], relatives[m.Modules.Key(v)] = true, append(relatives[m.Modules.Key(v)], v)
	}
	var kept []graph.Node
	for v := range graph.Node(g.Len()) {
		if m.Has(v) && !doomed[v] && g.Kind(v) != addr.KindModule {
			kept = append(kept, v)
		}
	}
	for i := 0; i < len(kept); i++ {
		for _, read := range g.Down.Of(kept[i]) {
			if doomed[read] {
				for _, relative := range relatives[m.Modules.Key(read)] {
					doomed[relative], kept = false, append(kept, relative)
				}
			}
		}
	}
	return slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(outputs), func(v graph.Node) bool { return !doomed[v] })))
}

// costliestRootOutput goes by the cost of all that each root output dominates: the nodes that only it reads.
func (m *Model) costliestRootOutput(roots []graph.Node, cost []float64) []graph.Node {
	g := m.Graph
	if g.Len() > maxDominatorNodes {
		return nil
	}
	var entries []graph.Node
	for v := range graph.Node(g.Len()) {
		if m.Has(v) && (g.Kind(v) != addr.KindOutput || m.Modules.Of[v] == family.Root) {
			entries = append(entries, v)
		}
	}
	down := g.Down.Filter(func(e graph.Edge) bool { return m.Has(e.From) && g.Kind(e.To) == addr.KindOutput }).Extended([][]graph.Node{entries})
	readers := graph.Directed{Down: down, Up: down.Reversed()}
	tree := flow.Dominators(readers.Node(int64(g.Len())), readers)

	var costliest graph.Node
	var most float64
	for _, root := range roots {
		var sum float64
		for stack := []int64{int64(root)}; len(stack) > 0; stack = stack[1:] {
			sum += math.Round(cost[stack[0]] * 1e6) // whole numbers add up alike in any order
			for _, below := range tree.DominatedBy(stack[0]) {
				stack = append(stack, below.ID())
			}
		}
		if sum >= most {
			costliest, most = root, sum
		}
	}
	return []graph.Node{costliest}
}

func (m *Model) outputCut(nodes []graph.Node, cost []float64) Cut {
	cut := Cut{Kind: DeleteOutputs, Removal: Removal{Nodes: nodes}}
	var roots, blocks []string
	var first graph.Node
	inner, oneFamily := 0, true
	seen := map[family.Key]bool{}
	for _, v := range nodes {
		cut.promise += cost[v]
		cut.Subjects = append(cut.Subjects, m.block(v))
		if key := m.Modules.Key(v); m.Modules.Of[v] == family.Root {
			roots = append(roots, m.block(v))
		} else if inner++; !seen[key] {
			if len(blocks) == 0 {
				first = v
			}
			seen[key], blocks, oneFamily = true, append(blocks, m.block(v)), oneFamily && key.Family == m.Modules.Key(first).Family
			cut.Source = cmp.Or(cut.Source, m.Config.Locate(m.Graph.Address(v)))
		}
	}
	slices.Sort(cut.Subjects)
	const maxNames = 12
	which := phrase.List(phrase.Addresses(blocks), maxNames)
	if module := m.Graph.Address(first).Module; oneFamily && inner > len(blocks) {
		var names []string
		for _, block := range blocks {
			names = append(names, addr.Parse(block).Local())
		}
		which = phrase.New("{}, in the source of {} and so in all its calls", phrase.List(phrase.Addresses(names), maxNames), phrase.Address(module))
	} else if inner > len(blocks) {
		which = phrase.New("{}, in all calls of those modules", which)
	}
	switch rootList := phrase.List(phrase.Addresses(roots), 3); {
	case len(roots) == 0:
		cut.Summary = phrase.New("Delete the outputs that nothing reads: {} ({} in all).", which, phrase.Count(inner))
	case inner == 0:
		cut.Summary = phrase.New("If nothing outside this configuration reads them, delete {}.", rootList)
	default:
		cut.Summary = phrase.New("If nothing outside this configuration reads {}, delete that and the {} that nothing else reads: {}.",
			rootList, phrase.Plural(inner, "module output"), which)
	}
	return cut
}
