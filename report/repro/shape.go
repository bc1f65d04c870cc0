package repro

import (
	"slices"
	"strings"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
	"tfgraph/report/anon"
)

// shape is a configuration without its values. It still has the real names.
type shape struct {
	// blocks come dependencies first, as far as cycles allow.
	blocks []*block
	byName map[string]*block
	// ofNode has nil for nodes that no block stands for.
	ofNode []*block
}

// block is a resource, data source, value or module call.
type block struct {
	addr.Address
	index int
	// in is the call of the module that declares it, or nil in the root.
	in    *block
	reads []read

	// count is per instance of its module.
	count   int
	counted bool
	// family is the same for calls of one module source.
	family int

	provider anon.ProviderConfig
	// bytes is the size of one instance, or 0 if unknown.
	bytes int64
	// replaced is set if the run that is being reproduced replaced it.
	replaced bool
}

// read is a reference to a block.
type read struct {
	target *block
	// whole reads all instances and not just the first.
	whole bool
	// dependsOn is set for a module's depends_on. Its other reads are those of its count.
	dependsOn bool
}

// instances counts a module's instances over those of all its callers. The root, nil, has one.
func (b *block) instances() int {
	if b == nil {
		return 1
	}
	return b.count * b.in.instances()
}

// holds reports whether other is declared in or below the module that b calls. The root, nil, holds all.
func (b *block) holds(other *block) bool {
	for m := other.in; m != b; m = m.in {
		if m == nil {
			return false
		}
	}
	return true
}

// callTowards returns the call in b's module that holds other, or nil.
func (b *block) callTowards(other *block) *block {
	call := other.in
	for call != nil && call.in != b {
		call = call.in
	}
	return call
}

func newShape(o *original) *shape {
	g := o.Graph
	s := &shape{byName: map[string]*block{}, ofNode: make([]*block, g.Len())}
	component, components := g.Gonum().Components()
	order := make([]graph.Node, g.Len())
	for v := range order {
		order[v] = graph.Node(v)
	}
	slices.SortStableFunc(order, func(a, b graph.Node) int { return int(component[a] - component[b]) })
	if g.Form == graph.FormDestroy {
		slices.Reverse(order)
	}
	for _, v := range order {
		if kind := g.Kind(v); kind.IsResource() || kind.IsValue() || kind == addr.KindModule {
			s.ofNode[v] = s.declare(g.Address(v))
		}
	}
	for _, m := range o.Model.Modules.Modules {
		if call := s.byName[m.Name]; call != nil {
			call.family = m.Family
		}
	}
	s.countInstances(o)
	s.assignProviders(o)
	s.link(o, components == g.Len())
	s.markReplaced(o.log)
	return s
}

func (s *shape) declare(a addr.Address) *block {
	name := a.Block()
	if s.byName[name] == nil {
		b, module := &block{Address: a, count: 1}, a.Module
		if a.Kind == addr.KindModule {
			module = addr.ParentModule(module)
		}
		if module != "" {
			b.in = s.declare(addr.Parse(module))
		}
		b.index, s.byName[name], s.blocks = len(s.blocks), b, append(s.blocks, b)
	}
	return s.byName[name]
}

// countInstances spreads a block's instances evenly over those of its module.
// A state does not tell a module's instances apart, so there the resources get them all.
func (s *shape) countInstances(o *original) {
	totals, bytes := make([]int, len(s.blocks)), make([]int64, len(s.blocks))
	seen, named := map[string]bool{}, make([]int, len(s.blocks))
	for _, address := range o.addresses {
		a := addr.Parse(address)
		if b := s.byName[a.Block()]; b != nil && a.Kind.IsResource() && a.Keyed() && !seen[a.Instance()] {
			seen[a.Instance()] = true
			named[b.index]++
		}
		module := a.ModuleInstance
		if seen[module] {
			continue
		}
		parts := addr.Split(module, ".")
		for end := 2; end <= len(parts); end += 2 {
			path := strings.Join(parts[:end], ".")
			if call := s.byName[addr.Parse(path).Module]; call != nil && !seen[path] && strings.HasSuffix(path, "]") {
				call.counted = true
				totals[call.index]++
			}
			seen[path] = true
		}
	}
	census := o.Model.Census
	for v, b := range s.ofNode {
		if b != nil && b.Kind.IsResource() {
			totals[b.index] += int(census.Instances[v])
			bytes[b.index] += census.Bytes[v]
		}
	}
	for i, b := range s.blocks { // a call comes before what it holds
		if !census.HasState { // an unfinished run has still shown some
			totals[i] = max(totals[i], named[i])
		}
		if b.counted || b.Kind == addr.KindResource || b.Kind == addr.KindData {
			callers := b.in.instances()
			b.count = max((totals[i]+callers/2)/callers, min(totals[i], 1))
			b.counted = b.counted || b.count != 1
		}
		if census.HasSizes && totals[i] > 0 {
			b.bytes = bytes[i] / int64(totals[i])
		}
	}
}

func (s *shape) markReplaced(log *run.Run) {
	mark := func(address string) {
		if b := s.byName[addr.Block(address)]; b != nil && b.Kind == addr.KindResource && !log.Command.Destroy {
			b.replaced = true
		}
	}
	for _, op := range log.Operations {
		if op.Action == run.ActionDelete {
			mark(op.Address)
		}
	}
	// A plan deletes nothing, but it links what it would.
	for _, phase := range log.Phases {
		for _, links := range phase.Blocks {
			mark(links.Block)
		}
	}
}
