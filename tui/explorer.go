package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/paths"
	"tfgraph/graphload/graph"
	"tfgraph/tui/look"
)

// side is one of the explorer's columns.
type side int

const (
	dependents side = iota
	centre
	dependencies
)

// stop is a node that was walked away from. It is kept by name, since a live run brings new graphs.
type stop struct {
	name string
	side side
	at   int
}

type explorerView struct {
	app     *app
	ranking *ranking
	node    graph.Node
	// columns hold places in the ranking, so they are hottest first.
	columns [3]struct {
		cursor
		places []int32
	}
	side  side
	trail []stop

	// wanted is an address to go to once there is a ranking.
	wanted             string
	resolving, reading job
	excerpt            excerpt
}

func newExplorerView(a *app) *explorerView { return &explorerView{app: a, side: centre} }

func (v *explorerView) title() string { return "Explorer" }

func (v *explorerView) ready() bool { return v.ranking != nil && len(v.ranking.Nodes) > 0 }

// open shows the node that an address stands for. From within the explorer that is a step which can be taken back.
func (v *explorerView) open(address string) tea.Cmd {
	if v.wanted = address; v.app.current != v {
		v.trail = nil
	} else if v.ready() {
		v.remember()
	}
	return v.app.follow(v)
}

func (v *explorerView) refresh() tea.Cmd {
	var cmd tea.Cmd
	if r := v.app.study.ranking; r != v.ranking {
		var here stop
		if v.ready() {
			here = v.here()
		}
		if v.ranking = r; v.ready() {
			cmd = v.returnTo(here)
		}
	}
	if v.wanted == "" || !v.ready() {
		return cmd
	}
	r, address := v.ranking, v.wanted
	v.wanted, v.side = "", centre
	if node, found := r.Graph.Find(address); found && r.place[node] >= 0 {
		return tea.Batch(cmd, v.centreOn(node))
	}
	return tea.Batch(cmd, v.resolving.start(func(context.Context) finished {
		nodes, err := paths.Resolve(r.Graph, address)
		return func() tea.Cmd {
			if err != nil || v.ranking == nil || v.ranking.Graph != r.Graph {
				v.app.say(look.Warning, "This graph has no node "+address+".")
				return nil
			}
			return v.centreOn(slices.MinFunc(nodes, func(a, b graph.Node) int { return int(r.place[a] - r.place[b]) }))
		}
	}))
}

func (v *explorerView) here() stop {
	return stop{name: v.ranking.Graph.Name(v.node), side: v.side, at: v.columns[v.side].at}
}

func (v *explorerView) remember() { v.trail = append(v.trail, v.here()) }

// returnTo goes to a cycle, or else the hottest node, if the graph lacks the stop's.
func (v *explorerView) returnTo(s stop) tea.Cmd {
	node, found := v.ranking.Graph.Find(s.name)
	if !found {
		node, s = v.ranking.Nodes[0].ID, stop{side: centre}
		if cycles := v.ranking.cycles; len(cycles) > 0 && v.ranking.Graph.Counted(cycles[0].Loop[0]) {
			node = cycles[0].Loop[0]
		}
	}
	v.side = s.side
	cmd := v.centreOn(node)
	column := &v.columns[v.side]
	column.place(s.at, column.count)
	return cmd
}

func (v *explorerView) centreOn(node graph.Node) tea.Cmd {
	r := v.ranking
	v.node = node
	for s, nodes := range [...][]graph.Node{dependents: r.Graph.Up.Of(node), centre: {node}, dependencies: r.Graph.Down.Of(node)} {
		places := make([]int32, 0, len(nodes))
		for _, w := range nodes {
			if r.place[w] >= 0 {
				places = append(places, r.place[w])
			}
		}
		slices.Sort(places)
		v.columns[s].places = places
		v.columns[s].place(0, len(places))
	}
	if v.columns[v.side].count == 0 {
		v.side = centre
	}
	config, source := r.Model.Config, r.Source(r.Graph.Name(node))
	if source == nil || *source != v.excerpt.source {
		v.excerpt = excerpt{}
	}
	return v.reading.start(func(context.Context) finished {
		e := readExcerpt(config, source)
		return just(func() { v.excerpt = e })
	})
}

func (v *explorerView) selected() graph.Node {
	column := &v.columns[v.side]
	return v.ranking.Nodes[column.places[column.at]].ID
}

// edgeTo is the edge between the centre and a neighbour on one side.
func (v *explorerView) edgeTo(s side, neighbour graph.Node) graph.Edge {
	if s == dependents {
		return graph.Edge{From: neighbour, To: v.node}
	}
	return graph.Edge{From: v.node, To: neighbour}
}

func (v *explorerView) walk() tea.Cmd {
	v.remember()
	return v.centreOn(v.selected())
}

// head moves the cursor a column towards a side. Once it is there, it walks on in that direction.
func (v *explorerView) head(towards side) tea.Cmd {
	switch {
	case v.side == towards:
		return v.walk()
	case v.side != centre:
		v.side = centre
	case v.columns[towards].count > 0:
		v.side = towards
	}
	return nil
}

func (v *explorerView) stepBack() tea.Cmd {
	last := v.trail[len(v.trail)-1]
	v.trail = v.trail[:len(v.trail)-1]
	return v.returnTo(last)
}

func (v *explorerView) target() target {
	if !v.ready() {
		return target{}
	}
	return target{address: v.ranking.Graph.Name(v.selected())}
}

func (v *explorerView) actions() []action {
	a, ready := v.app, v.ready()
	aside := ready && v.side != centre
	return append(v.columns[v.side].actions(),
		on("left h", "", "go to the dependents, then walk to one", func() tea.Cmd { return v.head(dependents) }).when(ready),
		on("right l", "walk", "go to the dependencies, then walk to one", func() tea.Cmd { return v.head(dependencies) }).labelled("←→").when(ready),
		on("enter", "", "put the selected node in the centre", v.walk).when(aside),
		on("esc backspace", "back", "take back a step", v.stepBack).when(ready && len(v.trail) > 0),
		on("c", "cycles", "draw the graph's cycles", just(v.showCycles)).when(ready && len(v.ranking.cycles) > 0),
		on("x", "cut", "forecast a destroy without the selected node", func() tea.Cmd { return a.toggleNodes(v.selected()) }).when(ready),
		on("X", "cut edge", "forecast it without the edge to that node", func() tea.Cmd {
			return a.toggleCut(forecast.Removal{Edges: []graph.Edge{v.edgeTo(v.side, v.selected())}})
		}).when(aside),
		a.restoreAction(),
		on("w", "why", "ask why the selected node depends on another", v.askWhy).when(ready),
		on("/", "find", "go to any node", func() tea.Cmd { return a.pickNode("Go to a node", v.open) }).when(ready),
		on("s", "suggest", "list the cuts that save most", just(func() {
			a.showSheet("What to cut, and what each alone would save", a.suggestionEntries())
		})).when(ready && len(v.ranking.suggested) > 0),
	)
}
