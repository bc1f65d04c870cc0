package paths

import (
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
)

// Answer says whether and how one node depends on another.
type Answer struct {
	Summary phrase.Text
	// Chains lead from the first name to the second, shortest first. If Reversed is set
	// there are none that way, and these lead from the second to the first.
	Chains   []Chain
	Reversed bool
}

// Why resolves two names and finds up to limit chains between them.
func Why(g *graph.Graph, fromName, toName string, limit int) (Answer, error) {
	from, err := Resolve(g, fromName)
	if err != nil {
		return Answer{}, err
	}
	to, err := Resolve(g, toName)
	if err != nil {
		return Answer{}, err
	}
	a, b := phrase.Address(fromName), phrase.Address(toName)
	if chains := Chains(g, from, to, limit); len(chains) > 0 {
		if len(chains[0]) == 2 {
			return Answer{Summary: phrase.New("{} depends directly on {}.", a, b), Chains: chains}, nil
		}
		return Answer{Summary: phrase.New("{} depends on {}, by {} at the shortest.", a, b, phrase.Plural(len(chains[0])-1, "step")), Chains: chains}, nil
	}
	if chains := Chains(g, to, from, 1); len(chains) > 0 {
		return Answer{Summary: phrase.New("{} does not depend on {}; it is the other way round.", a, b), Chains: chains, Reversed: true}, nil
	}
	return Answer{Summary: phrase.New("Neither of {} and {} depends on the other.", a, b)}, nil
}
