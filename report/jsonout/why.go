package jsonout

import (
	"io"

	"tfgraph/analysis/paths"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
)

type whyDocument struct {
	Schema  int         `json:"schema"`
	Summary phrase.Text `json:"summary"`
	Depends bool        `json:"depends"`
	Chains  [][]string  `json:"chains"`
	Reverse [][]string  `json:"reverse_chains"`
}

// Why writes the chains by name.
func Why(w io.Writer, g *graph.Graph, answer paths.Answer) error {
	d := whyDocument{Schema: Schema, Summary: answer.Summary, Depends: len(answer.Chains) > 0 && !answer.Reversed}
	list := &d.Chains
	if answer.Reversed {
		list = &d.Reverse
	}
	for _, chain := range answer.Chains {
		*list = append(*list, chain.Names(g))
	}
	return Write(w, d)
}
