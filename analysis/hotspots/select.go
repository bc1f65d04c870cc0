package hotspots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tfgraph/analysis/family"
	"tfgraph/graphload/addr"
)

// Order is a way to sort nodes and modules.
type Order string

const (
	ByCost         Order = "cost"
	ByFanIn        Order = "fan-in"
	ByFanOut       Order = "fan-out"
	ByDestroyFanIn Order = "destroy-fan-in"
	ByName         Order = "name"
)

// Orders lists them all.
var Orders = []Order{ByCost, ByFanIn, ByFanOut, ByDestroyFanIn, ByName}

// ParseOrder accepts the name of an order, with dashes or underscores.
func ParseOrder(name string) (Order, error) {
	if order := Order(strings.ReplaceAll(name, "_", "-")); slices.Contains(Orders, order) {
		return order, nil
	}
	return "", fmt.Errorf("unknown order %q; the orders are %s", name, strings.Trim(strings.ReplaceAll(fmt.Sprint(Orders), " ", ", "), "[]"))
}

// Compare puts the highest figures first, and names in alphabetical order.
func (o Order) Compare(a, b *Figures) int {
	switch o {
	case ByFanIn:
		return b.FanIn - a.FanIn
	case ByFanOut:
		return b.FanOut - a.FanOut
	case ByDestroyFanIn:
		return b.DestroyFanIn - a.DestroyFanIn
	case ByName:
		return cmp.Compare(a.Name, b.Name)
	}
	return cmp.Compare(b.Seconds, a.Seconds)
}

// Query narrows and orders a result. The zero value selects everything, hottest first.
type Query struct {
	Kinds []addr.Kind
	// Module is a module's address; it selects that module and those in it.
	Module string
	Order  Order
}

// HasKind reports whether the query admits a kind.
func (q Query) HasKind(kind addr.Kind) bool {
	return len(q.Kinds) == 0 || slices.Contains(q.Kinds, kind)
}

// SelectNodes returns the matching nodes. The caller must not change them.
func (r *Result) SelectNodes(q Query) []Node {
	if len(q.Kinds) == 0 && q.Module == "" && cmp.Or(q.Order, ByCost) == ByCost {
		return r.Nodes
	}
	index := r.Model.Modules
	nodes := slices.DeleteFunc(slices.Clone(r.Nodes), func(n Node) bool {
		return !q.HasKind(n.Kind) || !addr.InModule(index.Modules[index.Of[n.ID]].Name, q.Module)
	})
	slices.SortStableFunc(nodes, func(a, b Node) int { return q.Order.Compare(&a.Figures, &b.Figures) })
	return nodes
}

// SelectModules returns the matching modules. Kinds do not narrow them.
func (r *Result) SelectModules(q Query) []Module {
	modules := slices.DeleteFunc(slices.Clone(r.Modules), func(m Module) bool { return !addr.InModule(m.Name, q.Module) })
	slices.SortStableFunc(modules, func(a, b Module) int { return q.Order.Compare(&a.Figures, &b.Figures) })
	return modules
}

// Group is one block of source code, or one module source, wherever it is repeated.
// Its figures are the members' highest, its seconds and instances their sum, and its name the first one's.
type Group[Member Node | Module] struct {
	Figures
	Members []Member
	// Calls is the number of different module calls among the members.
	Calls int
}

func (g *Group[Member]) add(member Member, f Figures) {
	g.Members = append(g.Members, member)
	g.Name, g.Seconds, g.Instances = cmp.Or(g.Name, f.Name), g.Seconds+f.Seconds, g.Instances+f.Instances
	g.FanIn, g.FanOut, g.DestroyFanIn = max(g.FanIn, f.FanIn), max(g.FanOut, f.FanOut), max(g.DestroyFanIn, f.DestroyFanIn)
}

// FoldNodes groups the nodes of each block across module calls and instances.
func (r *Result) FoldNodes(nodes []Node, order Order) []Group[Node] {
	type call struct{ group, module int32 }
	var groups []Group[Node]
	index, counted := map[family.Key]int{}, map[call]bool{}
	modules := r.Model.Modules
	for _, n := range nodes {
		key := modules.Key(n.ID)
		i, seen := index[key]
		if !seen {
			i, index[key], groups = len(groups), len(groups), append(groups, Group[Node]{Calls: 1})
		} else if c := (call{int32(i), modules.Of[n.ID]}); c.module != modules.Of[groups[i].Members[0].ID] && !counted[c] {
			counted[c] = true
			groups[i].Calls++
		}
		groups[i].add(n, n.Figures)
	}
	return sortGroups(groups, order)
}

// FoldModules groups the calls of each module source.
func (r *Result) FoldModules(modules []Module, order Order) []Group[Module] {
	var groups []Group[Module]
	index := map[int]int{}
	for _, m := range modules {
		source := r.Model.Modules.Modules[m.Index].Family
		if _, seen := index[source]; !seen {
			index[source], groups = len(groups), append(groups, Group[Module]{})
		}
		groups[index[source]].add(m, m.Figures)
		groups[index[source]].Calls++
	}
	return sortGroups(groups, order)
}

func sortGroups[Member Node | Module](groups []Group[Member], order Order) []Group[Member] {
	slices.SortStableFunc(groups, func(a, b Group[Member]) int { return order.Compare(&a.Figures, &b.Figures) })
	return groups
}

// Top returns the first n of a list, or all for 0.
func Top[T any](list []T, n int) []T {
	if n == 0 {
		return list
	}
	return list[:min(n, len(list))]
}
