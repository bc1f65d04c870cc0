// Package paths finds nodes by the names that users type, and the chains and loops between them.
package paths

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

// UnknownNameError is returned for a name that matches no node.
type UnknownNameError struct {
	Name        string
	Suggestions []string
}

func (e *UnknownNameError) Error() string {
	message := fmt.Sprintf("the graph has no node %q", e.Name)
	if len(e.Suggestions) == 0 {
		return message + "; `tfgraph hotspots --top 0` lists them"
	}
	return message + "; did you mean " + phrase.Printable(strings.Join(e.Suggestions, ", ")) + "?"
}

// Resolve returns the nodes that a name stands for. A name without suffix or key stands for
// every vertex of its block, and a module's name for all that is in it.
func Resolve(g *graph.Graph, name string) ([]graph.Node, error) {
	wanted := addr.Parse(strings.TrimPrefix(strings.TrimSpace(name), "[root] "))
	var nodes []graph.Node
	for v := range graph.Node(g.Len()) {
		if g.Counted(v) && strings.Contains(g.Name(v), wanted.Name) && matches(wanted, g.Address(v)) {
			nodes = append(nodes, v)
		}
	}
	if len(nodes) == 0 && wanted.Keyed() { // a plan graph has blocks only
		if blocks, err := Resolve(g, wanted.Block()); err == nil && !g.Address(blocks[0]).Keyed() {
			return blocks, nil
		}
	}
	if len(nodes) == 0 && wanted.Module == "" { // a folded name stands for that block in every module
		for v := range graph.Node(g.Len()) {
			if g.Counted(v) && strings.Contains(g.Name(v), wanted.Name) && wanted.Local() != "" && g.Address(v).Local() == wanted.Local() {
				nodes = append(nodes, v)
			}
		}
	}
	if len(nodes) == 0 {
		return nil, &UnknownNameError{Name: name, Suggestions: suggest(g, name)}
	}
	return nodes, nil
}

func matches(wanted, a addr.Address) bool {
	switch {
	case wanted.Suffix != "":
		return a == wanted
	case wanted.Kind == addr.KindModule:
		return addr.InModule(a.Module, wanted.ModuleInstance) || addr.InModule(a.ModuleInstance, wanted.ModuleInstance)
	case wanted.Keyed():
		return a.Instance() == wanted.Instance()
	}
	return a.Module == wanted.Module && a.Local() == wanted.Local()
}

func suggest(g *graph.Graph, name string) []string {
	const limit, maxEdits = 3, 3
	type candidate struct {
		block    string
		distance int
	}
	var found []candidate
	wantsModule := addr.Parse(name).Kind == addr.KindModule
	for v := range graph.Node(g.Len()) {
		block := g.Address(v).Block()
		if wantsModule {
			block = g.Address(v).Module
		}
		switch gap := len(block) - len(name); {
		case !g.Counted(v):
		case strings.Contains(block, name):
			found = append(found, candidate{block, min(gap, maxEdits)})
		case gap >= -maxEdits && gap <= maxEdits:
			if distance := levenshtein.Distance(name, block, nil); distance <= min(maxEdits, len(name)/3) {
				found = append(found, candidate{block, distance})
			}
		}
	}
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Or(a.distance-b.distance, cmp.Compare(a.block, b.block)) })
	var names []string
	for _, c := range slices.Compact(found) {
		if len(names) < limit {
			names = append(names, c.block)
		}
	}
	return names
}
