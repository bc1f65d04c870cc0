// Package picture cuts a readable slice out of a ranked graph, and draws it as DOT, Mermaid or boxes and lines.
package picture

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/report/anon"
)

// Picture is a few nodes of a graph, under the names that may be shown.
type Picture struct {
	Nodes []Node
	Edges []Edge
	// Caption says what is shown, and how to read it.
	Caption string
}

// Node is a box of up to three lines.
type Node struct {
	Module, Name, Cost string
	// Heat runs from 0, for next to no cost, to MaxHeat for the costliest shown.
	Heat    int
	Focused bool
}

// Edge says that one of the picture's nodes waits for another.
type Edge struct {
	From, To int
	// Indirect edges pass through nodes that are not shown.
	Indirect bool
}

// MaxHeat is the hottest colour's index.
const MaxHeat = 3

// fills all take dark text.
var fills = [MaxHeat + 1]string{"#eef1f5", "#ffe9b8", "#ffc285", "#ff9580"}

// Fill is the node's colour.
func (n Node) Fill() string { return fills[n.Heat] }

// Lines are those of the node's label.
func (n Node) Lines() []string {
	return slices.DeleteFunc([]string{n.Module, n.Name, n.Cost}, func(line string) bool { return line == "" })
}

// selection is the nodes chosen so far.
type selection struct {
	*hotspots.Result
	limit  int
	chosen []graph.Node
	// place is a chosen node's index plus one, and rank a counted node's index in Nodes.
	place, rank []int
}

func newSelection(r *hotspots.Result, limit int) *selection {
	s := &selection{Result: r, limit: limit, place: make([]int, r.Graph.Len()), rank: make([]int, r.Graph.Len())}
	for i, n := range r.Nodes {
		s.rank[n.ID] = i
	}
	return s
}

func (s *selection) add(nodes ...graph.Node) {
	for _, v := range nodes {
		if s.place[v] == 0 && len(s.chosen) < s.limit {
			s.chosen = append(s.chosen, v)
			s.place[v] = len(s.chosen)
		}
	}
}

func (s *selection) hottestFirst(nodes []graph.Node) []graph.Node {
	slices.SortFunc(nodes, func(a, b graph.Node) int { return cmp.Compare(s.rank[a], s.rank[b]) })
	return slices.Compact(nodes)
}

// neighbours returns the counted nodes one edge on from some nodes, that are not yet chosen.
func (s *selection) neighbours(edges graph.Adjacency, of ...graph.Node) []graph.Node {
	var found []graph.Node
	for _, v := range of {
		for _, w := range edges.Of(v) {
			if s.place[w] == 0 && s.Graph.Counted(w) {
				found = append(found, w)
			}
		}
	}
	return s.hottestFirst(found)
}

// Hottest shows the marked nodes, the hottest ones, and in the last third of limit what they wait for and hold up.
func Hottest(r *hotspots.Result, names *anon.Names, limit int, marked []graph.Node) *Picture {
	s := newSelection(r, limit)
	s.add(marked...)
	for _, n := range r.Nodes {
		if len(r.Nodes) > limit && 3*len(s.chosen) >= 2*limit {
			break
		}
		s.add(n.ID)
	}
	for i := 0; i < len(s.chosen) && len(s.chosen) < limit; i++ {
		for _, edges := range []graph.Adjacency{r.Graph.Down, r.Graph.Up} {
			s.add(hotspots.Top(s.neighbours(edges, s.chosen[i]), 1)...)
		}
	}
	return s.draw(names, marked, "the hottest and their neighbours")
}

// Around shows what lies up to depth edges above and below the focus. Past limit, the nearest and then the hottest stay.
func Around(r *hotspots.Result, names *anon.Names, limit int, focus []graph.Node, depth int) *Picture {
	s := newSelection(r, limit)
	below := s.hottestFirst(slices.Clone(focus))
	above := below
	s.add(below...)
	for ; depth > 0 && len(below)+len(above) > 0 && len(s.chosen) < limit; depth-- {
		below, above = s.neighbours(r.Graph.Down, below...), s.neighbours(r.Graph.Up, above...)
		s.add(s.hottestFirst(slices.Concat(below, above))...)
	}
	return s.draw(names, focus, "those nearest to the focus")
}

func (s *selection) draw(names *anon.Names, marked []graph.Node, which string) *Picture {
	p := &Picture{Edges: s.links()}
	var most float64
	if s.Seconds < quickSeconds { // a quick graph should not look alarming
		most = quickSeconds
	}
	for _, v := range s.chosen {
		most = max(most, s.Nodes[s.rank[v]].Seconds)
	}
	for _, v := range s.chosen {
		a, seconds := s.Graph.Address(v), s.Nodes[s.rank[v]].Seconds
		n := Node{Name: names.Address(s.Graph.Name(v))}
		if a.Kind != addr.KindModule {
			n.Module = strings.Join(names.Calls(a.ModuleInstance), ".")
			n.Name = strings.TrimSuffix(strings.TrimPrefix(n.Name, n.Module+"."), " (expand)")
		}
		n.Module, n.Name = Shorten(n.Module, maxLine), Shorten(n.Name, maxLine)
		if seconds >= 0.001 {
			n.Heat, n.Cost = int(math.Round(MaxHeat*seconds/most)), phrase.FormatSeconds(seconds)
			if s.Run == nil {
				n.Cost = "≈ " + n.Cost
			}
		}
		p.Nodes = append(p.Nodes, n)
	}
	for _, v := range marked {
		if s.place[v] > 0 {
			p.Nodes[s.place[v]-1].Focused = true
		}
	}

	shown, basis := "All "+phrase.FormatCount(len(s.Nodes))+" nodes", "forecast"
	if len(p.Nodes) < len(s.Nodes) {
		shown = phrase.FormatCount(len(p.Nodes)) + " of " + phrase.FormatCount(len(s.Nodes)) + " nodes: " + which
	}
	if s.Run != nil {
		basis = "measured"
	}
	p.Caption = shown + ". Redder is more " + basis + " time. An arrow means “waits for”; a dashed one passes through nodes not shown."
	return p
}

const (
	maxLine      = 60
	quickSeconds = 1
)

// Shorten cuts the middle out of a name that has more than limit characters.
func Shorten(name string, limit int) string {
	runes := []rune(name)
	if len(runes) <= limit {
		return name
	}
	return string(runes[:limit/2]) + "…" + string(runes[len(runes)-(limit-1)/2:])
}
