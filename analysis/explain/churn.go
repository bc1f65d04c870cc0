package explain

import (
	"slices"

	"tfgraph/analysis/paths"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/plan"
)

// choosePlanGraph returns the graph that orders a plan's resources, or nil.
func (s *inquiry) choosePlanGraph() *graph.Graph {
	if len(s.cases) > 0 && s.cases[len(s.cases)-1].blocks() != nil {
		return s.cases[len(s.cases)-1].blocks()
	}
	g, _ := s.BestGraph(nil) // a state too large for a graph only costs the list of dependents
	return g.Graph
}

// dependents answers which resources depend on one of them.
type dependents struct {
	graph   *graph.Graph
	source  []graph.Node
	reaches map[string]graph.Node // by block
}

// dependentsOf returns nil if there is no graph, or the address is not in it.
func (s *inquiry) dependentsOf(address string) *dependents {
	if block := addr.Block(address); block != s.lastAsked {
		s.lastAsked, s.lastDependents = block, findDependents(s.planGraph(), block)
	}
	return s.lastDependents
}

func findDependents(g *graph.Graph, block string) *dependents {
	if g == nil || g.Form < graph.FormState {
		return nil
	}
	source, err := paths.Resolve(g, block)
	if err != nil {
		return nil
	}
	d := &dependents{graph: g, source: source, reaches: map[string]graph.Node{}}
	for v, reaches := range g.Up.Reachable(source...) {
		if reaches && g.Kind(graph.Node(v)).IsResource() && !slices.Contains(source, graph.Node(v)) {
			d.reaches[g.Address(graph.Node(v)).Block()] = graph.Node(v)
		}
	}
	return d
}

func (d *dependents) has(address string) bool {
	_, ok := d.reaches[addr.Block(address)]
	return ok
}

// chain writes the way from a dependent to the source.
func (d *dependents) chain(address string) phrase.Text {
	names := []string{address}
	if chains := paths.Chains(d.graph, []graph.Node{d.reaches[addr.Block(address)]}, d.source, 1); len(chains) > 0 {
		for _, v := range chains[0][1:] {
			names = append(names, d.graph.Address(v).Block())
		}
	}
	return phrase.Join(phrase.Addresses(slices.Compact(names)), " → ")
}

// changes reports whether an existing object is updated or replaced without anyone asking.
func changes(c *plan.Change) bool {
	return c.Action == plan.Update || c.Action == plan.Replace && !c.Requested
}

// followsOthers reports whether a change comes from values that other changes leave unknown.
func followsOthers(c *plan.Change) bool {
	marked := slices.ContainsFunc(c.Attributes, func(a plan.Attribute) bool { return a.ForcesReplacement })
	return changes(c) && slices.ContainsFunc(c.Attributes, func(a plan.Attribute) bool { return a.Unknown && (a.ForcesReplacement || !marked) })
}

// splitByAction returns the addresses of the replaced and of the updated.
func splitByAction(list []*plan.Change) (replaced, updated []string) {
	for _, c := range list {
		if c.Action == plan.Replace {
			replaced = append(replaced, c.Address)
		} else {
			updated = append(updated, c.Address)
		}
	}
	return replaced, updated
}

func byAddress(list []plan.Change) map[string]*plan.Change {
	index := make(map[string]*plan.Change, len(list))
	for i := range list {
		index[list[i].Address] = &list[i]
	}
	return index
}

// maxPlanFindings bounds the findings of one kind, each of which searches the graph.
const maxPlanFindings = 10
