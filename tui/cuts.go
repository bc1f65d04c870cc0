package tui

import (
	"context"
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
	"tfgraph/tui/look"
)

// cuts are the nodes and edges that the user is trying to do without.
type cuts struct {
	nodes map[graph.Node]bool
	edges map[graph.Edge]bool
	// seconds is the forecast without them, once pricing is done.
	seconds float64
	pricing job
}

func (c *cuts) count() int { return len(c.nodes) + len(c.edges) }

func (c *cuts) clear() {
	c.pricing.stop()
	c.nodes, c.edges = map[graph.Node]bool{}, map[graph.Edge]bool{}
}

// style gives a name's role, and a mark for terminals that cannot strike text through.
func (*cuts) style(cut bool) (look.Role, look.Line) {
	if cut {
		return look.Removed, look.Problem.Text("✗ ")
	}
	return look.Address, nil
}

// toggle adds the items, or removes them if the first is already there.
func toggle[Item comparable](set map[Item]bool, items []Item) {
	remove := len(items) > 0 && set[items[0]]
	for _, item := range items {
		if set[item] = true; remove {
			delete(set, item)
		}
	}
}

func (a *app) toggleNodes(nodes ...graph.Node) tea.Cmd {
	return a.toggleCut(forecast.Removal{Nodes: nodes})
}

func (a *app) toggleCut(change forecast.Removal) tea.Cmd {
	c, model := &a.study.cuts, a.study.ranking.Model
	toggle(c.nodes, change.Nodes)
	toggle(c.edges, change.Edges)
	removal := forecast.Removal{Nodes: slices.Collect(maps.Keys(c.nodes)), Edges: slices.Collect(maps.Keys(c.edges))}
	return c.pricing.start(func(context.Context) finished {
		seconds := model.SecondsWithout(removal)
		return just(func() { c.seconds = seconds })
	})
}

func (a *app) restoreAction() action {
	return on("u", "uncut", "take back all cuts", just(a.study.cuts.clear)).when(a.study.cuts.count() > 0)
}

// forecastLine compares the forecast with and without the cuts.
func (s *study) forecastLine() look.Line {
	c, before := &s.cuts, s.ranking.Model.Seconds()
	line := look.Join(look.Faint.Text("destroy forecast "), estimated(before))
	switch {
	case c.count() == 0:
		return line
	case c.pricing.busy():
		return look.Join(line, look.Faint.Text(" → …"))
	}
	saving := phrase.New(" with {}, {} less", phrase.Plural(c.count(), "cut"), phrase.Percent(max(before-c.seconds, 0)/before))
	return look.Join(line, look.Faint.Text(" → "), estimated(c.seconds), look.Good.Prose(saving))
}

// suggestionEntries offers each suggested cut for trying out in the explorer.
func (a *app) suggestionEntries() []entry {
	r := a.study.ranking
	var entries []entry
	for _, cut := range r.suggested {
		e := entry{lead: timeLead(estimated(cut.Saving)), text: look.Plain.Prose(cut.Summary), note: sourceLine(cut.Source)}
		if len(cut.Subjects) > 0 {
			e.address = cut.Subjects[0]
		}
		if cut.Kind != forecast.SplitState { // what moves to another state is not gone, so a removal would overstate it
			e.verb, e.open = "try it", func() tea.Cmd {
				if now := a.study.ranking; now == nil || now.Graph != r.Graph {
					return nil
				}
				a.study.cuts.clear()
				return tea.Batch(a.toggleCut(cut.Removal), a.explorer.open(e.address))
			}
		}
		entries = append(entries, e)
	}
	return entries
}
