package repro

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/report/anon"
)

// Telling a provider's configurations apart by reachability costs two searches each.
const maxSearchedProviders = 64

func providerOf(a addr.Address) anon.ProviderConfig {
	p := anon.ParseProvider(a)
	return anon.ProviderConfig{Name: p.Name, Alias: p.Alias}
}

// assignProviders goes from the weakest evidence to the strongest: a resource's type, its place between
// a provider's start and close, the state, and an edge to either end that transitive reduction has left.
func (s *shape) assignProviders(o *original) {
	g := o.Graph
	assign := func(v graph.Node, p anon.ProviderConfig) {
		if b := s.ofNode[v]; b != nil && b.Kind.IsResource() {
			b.provider = p
		}
	}
	for v, b := range s.ofNode {
		if b != nil {
			name, _, _ := strings.Cut(b.Type, "_")
			assign(graph.Node(v), anon.ProviderConfig{Name: name})
		}
	}

	type ends struct {
		anon.ProviderConfig
		start, close graph.Node
	}
	var providers []ends
	for v := range graph.Node(g.Len()) {
		if g.Kind(v) == addr.KindProvider {
			p := ends{providerOf(g.Address(v)), v, v}
			if end, found := g.Find(g.Name(v) + " (close)"); found {
				p.close = end
			}
			providers = append(providers, p)
		}
	}
	// Those without an alias come last, so that they win where several fit.
	slices.SortStableFunc(providers, func(a, b ends) int { return cmp.Compare(b.Alias, a.Alias) })
	if len(providers) > 1 && providers[0].Alias != "" {
		for _, p := range providers[max(len(providers)-maxSearchedProviders, 0):] {
			after, before := g.Up.Reachable(p.start), g.Down.Reachable(p.close)
			for v, b := range s.ofNode {
				if b != nil && after[v] && before[v] && b.provider.Name == p.Name {
					b.provider = p.ProviderConfig
				}
			}
		}
	}
	for _, v := range slices.Sorted(maps.Keys(o.Model.Census.Providers)) {
		if a := addr.Parse(o.Model.Census.Providers[v]); a.Kind == addr.KindProvider {
			assign(v, providerOf(a))
		}
	}
	for _, p := range providers {
		users := g.Up.Of(p.start)
		if p.close != p.start {
			users = slices.Concat(users, g.Down.Of(p.close))
		}
		for _, v := range users {
			assign(v, p.ProviderConfig)
		}
	}
}

// aliases names a configuration of the stand-in provider for each that has managed resources.
// The one with most instances is the default, and is left out.
func (s *shape) aliases(names *anon.Names) map[anon.ProviderConfig]string {
	instances, aliases := map[anon.ProviderConfig]int{}, map[anon.ProviderConfig]string{}
	var main anon.ProviderConfig
	for _, b := range s.blocks {
		if b.Kind != addr.KindResource {
			continue
		}
		if instances[b.provider] == 0 {
			aliases[b.provider] = strings.NewReplacer(".", "_", "-", "_").Replace(names.Provider(b.provider))
		}
		if instances[b.provider] += max(b.instances(), 1); instances[b.provider] > instances[main] {
			main = b.provider
		}
	}
	delete(aliases, main)
	return aliases
}
