package explain

import (
	"slices"

	"tfgraph/analysis/paths"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

// findCycles takes the loop from a graph: the error lists a cycle's members in no order.
func findCycles(s *inquiry) []Finding {
	var findings []Finding
	for _, c := range s.cases {
		if p := c.LastPhase(); p != nil && p.Invalid != nil && p.Graph != nil {
			if f, found := describeCycle(p.Graph, *p.Invalid); found {
				f.Run = c.number
				findings = append(findings, f)
			}
		}
	}
	if len(findings) > 0 {
		return findings
	}
	for _, g := range s.Graphs {
		if f, found := describeCycle(g.Graph, g.Position); found {
			findings = append(findings, f)
		}
	}
	for _, c := range s.cases {
		switch i := slices.IndexFunc(c.Errors, func(e run.Error) bool { return len(e.Cycle) > 0 }); {
		case i < 0:
		case len(findings) > 0 && findings[0].Run == 0:
			findings[0].Run = c.number
			findings[0].cite(c.Errors[i].Position, phrase.New("the error"))
		default:
			findings = append(findings, listCycle(c, c.Errors[i]))
		}
	}
	return findings
}

func describeCycle(g *graph.Graph, at run.Position) (Finding, bool) {
	cycles := paths.Cycles(g)
	if len(cycles) == 0 {
		return Finding{}, false
	}
	f := Finding{Severity: Problem, Basis: Untimed, decisive: true}
	loop := cycles[0].Loop
	names := make([]string, len(loop))
	for i, v := range loop {
		if names[i] = g.Name(v); g.Kind(v) != addr.KindModule && g.Address(v).Expands() {
			names[i] = g.Address(v).Instance()
		}
	}
	f.Subjects = names[:len(names)-1]
	const maxShown = 12
	shown := phrase.Addresses(names)
	if len(shown) > maxShown {
		shown = append(shown[:maxShown-2:maxShown-2], phrase.New("({} more)", phrase.Count(len(shown)-maxShown+1)), shown[0])
	}
	f.Summary = phrase.New("The configuration has a cycle, in which each waits for the next: {}.", phrase.Join(shown, " → "))
	if others := len(cycles[0].Members) - len(f.Subjects); others > 0 {
		f.detail(phrase.New("That is a shortest loop. Longer ones take in {}, and may remain when it is broken.", phrase.Plural(others, "more node")))
	}
	if len(cycles) > 1 {
		f.detail(phrase.New("Elsewhere there are at least {}.", phrase.Plural(len(cycles)-1, "separate cycle")))
	}
	f.cite(at, phrase.New("the graph with the cycle"))

	i := weakestLink(g, loop)
	f.advise(phrase.New("Break the edge from {} to {}: remove that reference, or move the value that needs it into a resource of its own.",
		phrase.Address(names[i]), phrase.Address(names[i+1])))
	if slices.ContainsFunc(loop, func(v graph.Node) bool { return g.Address(v).Destroys() }) {
		f.advise(phrase.New("The loop passes through a deletion. Make create_before_destroy the same along it, or apply the deletions first with `-target`."))
	}
	return f, true
}

// weakestLink picks the edge that is easiest to edit: one that a whole module, a provider or
// a named value makes, before one that is in a resource's arguments.
func weakestLink(g *graph.Graph, loop paths.Chain) int {
	ease := func(i int) int {
		switch a := g.Address(loop[i]); {
		case a.Kind == addr.KindModule && a.Expands() && !addr.InModule(a.Module, g.Address(loop[i+1]).Module):
			return 4
		case a.Kind == addr.KindProvider:
			return 3
		case a.Kind == addr.KindLocal, a.Kind == addr.KindVariable:
			return 2
		case a.Kind.IsResource() && !a.Destroys() && g.Kind(loop[i+1]) != addr.KindProvider:
			return 1
		}
		return 0
	}
	best := 0
	for i := range loop[:len(loop)-1] {
		if ease(i) > ease(best) {
			best = i
		}
	}
	return best
}

func listCycle(c *runCase, e run.Error) Finding {
	f := Finding{Run: c.number, Severity: Problem, Basis: Untimed, decisive: true, Subjects: slices.Sorted(slices.Values(e.Cycle))}
	f.Summary = phrase.New("The configuration has a cycle among {}. The error does not give their order.", phrase.List(phrase.Addresses(f.Subjects), 8))
	f.cite(e.Position, phrase.New("the error"))
	f.advise(recordTrace(c.Run, c.engine).Then(phrase.New("It shows the loop and the edge to break.")))
	return f
}
