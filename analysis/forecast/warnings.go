package forecast

import (
	"maps"
	"slices"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// Warning is a cost of plans and applies, which a destroy's forecast does not show in full.
type Warning struct {
	ID      CauseID     `json:"id"`
	Subject string      `json:"subject"`
	Summary phrase.Text `json:"summary"`
}

// CrossProviderChecks is only ever a warning: destroys skip those checks.
const CrossProviderChecks CauseID = "cross-provider-checks"

// Below these amounts the work takes well under a second.
const (
	minCrossProviderPairs = 2_000
	minReads              = 40_000
	maxProviderGroups     = 32
)

func (m *Model) warnings() []Warning {
	list := []Warning{}
	if pairs, worst := m.crossProviderPairs(); pairs >= minCrossProviderPairs {
		name := m.Graph.Address(worst).Block()
		list = append(list, Warning{CrossProviderChecks, name, phrase.New(
			"{} of instances cross provider configurations, most of them from {}. On {} an apply that replaces or deletes them searches the whole graph for cycles once per pair.",
			phrase.Plural(pairs, "pair"), phrase.Address(name), phrase.Release(m.Engine))})
	}
	var worst graph.Node
	var most int64
	for v := range graph.Node(m.Graph.Len()) {
		if reads := m.reads(v); reads > most && m.Has(v) {
			worst, most = v, reads
		}
	}
	if most >= minReads {
		name := m.Graph.Address(worst).Block()
		list = append(list, Warning{InstanceReferences, name, phrase.New(
			"Each instance of {} reads whole resources, even to pick one element: {} in every plan. Read them once, in a local value.",
			phrase.Address(name), phrase.Plural(most, "instance"))})
	}
	return list
}

// crossProviderPairs counts the pairs whose two instances have different provider configurations.
func (m *Model) crossProviderPairs() (total int64, worst graph.Node) {
	if !m.Engine.Traits().ChecksCyclesPerEdge {
		return 0, 0
	}
	members := map[string][]graph.Node{}
	for v, provider := range m.Census.Providers {
		if m.Graph.Kind(v) == addr.KindResource && provider != "" {
			members[provider] = append(members[provider], v)
		}
	}
	if len(members) < 2 {
		return 0, 0
	}
	providers := slices.Sorted(maps.Keys(members))
	var most int64
	for _, provider := range providers[:min(len(providers), maxProviderGroups)] {
		own := make([]int64, m.Graph.Len())
		for _, v := range members[provider] {
			own[v] = m.weights.Instances[v]
		}
		same := m.down.Totals(nil, own)[0]
		for _, v := range slices.Sorted(slices.Values(members[provider])) {
			pairs := own[v] * (m.Below.Instances[v] - same[v])
			if total += pairs; pairs > most {
				worst, most = v, pairs
			}
		}
	}
	return total, worst
}
