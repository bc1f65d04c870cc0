package repro

import (
	"cmp"
	"slices"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

// link turns the graph's edges into references, and adds those that only the log has:
// transitive reduction removes them from a graph, but Terraform pays for them before that.
func (s *shape) link(o *original, acyclic bool) {
	legacy := !dialectOf(o.Engine).moduleArguments
	edges := s.references(o.Graph, legacy)
	for _, phase := range slices.Backward(o.log.Phases) {
		if phase.References != nil && phase.References.Form == graph.FormReferences && o.Graph.Form.ShowsValues() {
			edges = append(edges, s.references(phase.References, legacy)...)
			break
		}
	}
	down := graph.NewAdjacency(len(s.blocks), edges)
	if o.Graph.Form == graph.FormState {
		down = withoutImplied(down)
	}
	if acyclic { // merging instances into blocks can close a loop that was not there
		component, _ := graph.Directed{Down: down, Up: down.Reversed()}.Components()
		down = down.Filter(func(e graph.Edge) bool { return component[e.From] != component[e.To] || e.To < e.From })
	}

	readsAll := s.readsInLog(o.log)
	for e := range down.Edges {
		from, to := s.blocks[e.From], s.blocks[e.To]
		if to.Kind == addr.KindOutput && down.Has(e.From, graph.Node(to.in.index)) {
			continue // a reference to a whole module brings its outputs along
		}
		r := read{target: to, whole: from.Kind.IsValue()}
		if whole, known := readsAll[e]; known {
			r.whole = whole
		}
		if from.Kind == addr.KindModule {
			call, configured := o.Model.Config.Call(from.Module)
			r.dependsOn = to.Kind == addr.KindModule || call.DependsOn != nil || !configured && !from.counted && to.Kind.IsResource()
		}
		from.reads = append(from.reads, r)
	}
}

// blocksOf gives each node of another graph its block, or nil.
func (s *shape) blocksOf(g *graph.Graph) ([]*block, []addr.Address) {
	blocks, addresses := make([]*block, g.Len()), make([]addr.Address, g.Len())
	for v := range blocks {
		addresses[v] = g.Address(graph.Node(v))
		blocks[v] = s.byName[addresses[v].Block()]
	}
	return blocks, addresses
}

// references returns the edges that someone wrote, between blocks. Terraform adds the others again by itself.
// Legacy releases have no vertex for a module: depends_on shows as an edge to everything in it.
func (s *shape) references(g *graph.Graph, legacy bool) []graph.Edge {
	blocks, addresses := s.blocksOf(g)
	var edges []graph.Edge
	for e := range g.Down.Edges {
		reader, target := e.From, e.To
		if g.Form == graph.FormDestroy || addresses[reader].Destroys() && addresses[target].Destroys() {
			reader, target = target, reader
		} else if addresses[reader].Destroys() {
			continue
		}
		from, to := blocks[reader], blocks[target]
		switch {
		case from == nil, to == nil, from == to, addresses[e.To].Destroys() && !addresses[e.From].Destroys() && from.Kind.IsResource():
		case from.Kind == addr.KindModule && (from.holds(to) || addresses[reader].Suffix == "close"):
		case to.Kind == addr.KindModule && (to.in != from.scope() || to.holds(from) || addresses[target].Suffix != "close"):
		case to.Kind == addr.KindOutput && to.in.holds(from) && from.Kind != addr.KindVariable, to.Kind == addr.KindOutput && to.in == nil:
		case from.Kind == addr.KindVariable && (from.in == nil || addresses[reader].Suffix == "validation" || addresses[reader].Suffix == "expand, reference"):
		default:
			if call := from.scope().callTowards(to); legacy && g.Form.ShowsValues() && call != nil && (to.in != call || to.Kind != addr.KindOutput) {
				to = call
			}
			edges = append(edges, graph.Edge{From: graph.Node(from.index), To: graph.Node(to.index)})
		}
	}
	return edges
}

// scope is the module in which the block's expression is written. A variable's is in the caller.
func (b *block) scope() *block {
	if b.Kind == addr.KindVariable && b.in != nil {
		return b.in.in
	}
	return b.in
}

// withoutImplied reduces a state's dependencies, which are transitive, to the direct ones.
func withoutImplied(down graph.Adjacency) graph.Adjacency {
	var edges []graph.Edge
	impliedFor := make([]graph.Node, down.Len())
	for v := range graph.Node(down.Len()) {
		// A dependency has more dependencies than any that it implies.
		targets := slices.Clone(down.Of(v))
		slices.SortStableFunc(targets, func(a, b graph.Node) int { return cmp.Compare(len(down.Of(b)), len(down.Of(a))) })
		for _, w := range targets {
			if impliedFor[w] != v+1 {
				edges = append(edges, graph.Edge{From: v, To: w})
				for _, x := range down.Of(w) {
					impliedFor[x] = v + 1
				}
			}
		}
	}
	return graph.NewAdjacency(down.Len(), edges)
}

// readsInLog tells from an apply graph whether a reference is to one instance or to all, which decides its edges there.
func (s *shape) readsInLog(log *run.Run) map[graph.Edge]bool {
	whole, firstKey := map[graph.Edge]bool{}, map[graph.Edge]string{}
	for _, phase := range log.Phases {
		g := cmp.Or(phase.References, phase.Graph)
		if phase.Walk || phase.Stage != run.StageApply || g == nil {
			continue
		}
		blocks, addresses := s.blocksOf(g)
		for e := range g.Down.Edges {
			reader, target := e.From, e.To
			if addresses[reader].Destroys() && g.Kind(target).IsValue() { // a destroy reverses these
				reader, target = target, reader
			}
			from, to := addresses[reader], addresses[target]
			if blocks[reader] == nil || blocks[target] == nil || to.Key == "" || from.Destroys() || to.Destroys() && !from.Kind.IsValue() {
				continue
			}
			pair := graph.Edge{From: graph.Node(blocks[reader].index), To: graph.Node(blocks[target].index)}
			firstKey[pair] = cmp.Or(firstKey[pair], to.Key)
			whole[pair] = whole[pair] || firstKey[pair] != to.Key
		}
	}
	return whole
}
