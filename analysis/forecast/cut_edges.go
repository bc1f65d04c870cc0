package forecast

import (
	"slices"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// dependsOnCuts proposes one cut for all depends_on on modules, since each link of a chain keeps the rest costly.
func (m *Model) dependsOnCuts(rates *Rates) []Cut {
	edges := m.DependsOnEdges()
	if len(edges) == 0 {
		return nil
	}
	cut := Cut{Kind: ReplaceDependsOn, Removal: Removal{Edges: edges}}
	for _, id := range []CauseID{ModuleDependsOn, InstancePairs, StateWrites, PerNode} {
		cut.promise += m.Work.SecondsOf(id, rates)
	}
	for _, e := range edges {
		cut.Subjects = append(cut.Subjects, m.block(e.From))
	}
	cut.Subjects = slices.Compact(cut.Subjects)
	if call, ok := m.Config.Call(cut.Subjects[0]); ok {
		cut.Source = call.DependsOn
	}
	cut.Summary = phrase.New("Replace depends_on on {} with references from just the resources that must wait.", phrase.List(phrase.Addresses(cut.Subjects), 3))
	return []Cut{cut}
}

// referenceCuts proposes the references that most pairs of instances can pass through.
func (m *Model) referenceCuts(rates *Rates) []Cut {
	const tries = 4
	g := m.Graph
	if m.Work[Pairs] == 0 {
		return nil
	}
	perPair := m.Work.SecondsOf(InstancePairs, rates) / (m.Work[Pairs] + m.Work[SkippedPairs])
	var cuts []Cut
	for e := range g.Down.Edges {
		from, to := g.Kind(e.From), g.Kind(e.To)
		if !(from.IsResource() || from.IsValue()) || !(to.IsResource() || to.IsValue()) || !m.Has(e.From) {
			continue
		}
		// Inside a repeated module, one edit would change every call.
		if m.Modules.Of[e.From] == m.Modules.Of[e.To] && m.Modules.Of[e.From] != 0 {
			continue
		}
		// Where the two ends have other edges, most of the pairs have another way.
		promise := perPair * float64(m.Above.Instances[e.From]) * float64(m.Below.Instances[e.To]) / float64(len(g.Down.Of(e.From)))
		if len(cuts) == tries && promise <= cuts[tries-1].promise {
			continue
		}
		promise /= float64(m.countedDependents(e.To))
		cuts = best(cuts, Cut{Kind: BreakReference, Removal: Removal{Edges: []graph.Edge{e}}, promise: promise}, tries)
	}
	for i := range cuts {
		e := cuts[i].Removal.Edges[0]
		reader := g.Address(e.From)
		cuts[i].Subjects, cuts[i].Source = []string{reader.Block(), m.block(e.To)}, m.Config.Locate(reader)
		if reader.Kind == addr.KindVariable && reader.Module != "" { // its value is written in the module call
			cuts[i].Source = m.Config.Locate(addr.Parse(reader.Module))
		}
		cuts[i].Summary = phrase.New("Break the reference from {} to {}: pass the value as a variable or a fixed name.",
			phrase.Address(reader.Block()), phrase.Address(m.block(e.To)))
	}
	return cuts
}

// countedDependents leaves out the few bookkeeping vertices, which matter only in a short list.
func (m *Model) countedDependents(v graph.Node) int {
	dependents := m.Graph.Up.Of(v)
	count := len(dependents)
	for _, w := range dependents[:min(count, 8)] {
		if !m.Has(w) {
			count--
		}
	}
	return max(count, 1)
}
