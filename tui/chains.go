package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/paths"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
	"tfgraph/tui/look"
)

func (v *explorerView) askWhy() tea.Cmd {
	const maxChains = 3
	g, from := v.ranking.Graph, v.target().address
	return v.app.pickNode("Why does "+from+" depend on…", func(to string) tea.Cmd {
		s := v.app.showSheet("Why", []entry{heading(look.Faint.Text("Searching…"))})
		return v.resolving.start(func(context.Context) finished {
			answer, err := paths.Why(g, from, to, maxChains)
			if err != nil {
				answer.Summary = phrase.New("{}", phrase.Private(err.Error()))
			}
			return just(func() {
				entries := []entry{heading(look.Strong.Prose(answer.Summary))}
				title := phrase.New("Shortest chain")
				for _, chain := range answer.Chains {
					steps := phrase.New(", {}; each waits for the next", phrase.Plural(len(chain)-1, "step"))
					entries = section(entries, look.Join(look.Strong.Prose(title), look.Faint.Prose(steps)), v.chainEntries(g, chain, "● ", "↓ ", "● ")...)
					title = phrase.New("Another way")
				}
				s.set(entries)
			})
		})
	})
}

func (v *explorerView) showCycles() {
	var entries []entry
	for _, cycle := range v.ranking.cycles {
		loop := cycle.Loop[:len(cycle.Loop)-1]
		title := phrase.New("A loop of {}: each waits for the next, and the last for the first", phrase.Plural(len(loop), "node"))
		first := "╭─▶ "
		if len(loop) == 1 {
			first = "↻ "
		}
		entries = section(entries, look.Strong.Prose(title), v.chainEntries(v.ranking.Graph, loop, first, "│ ↓ ", "╰─↓ ")...)
		if others := len(cycle.Members) - len(loop); others > 0 {
			entries = append(entries, heading(look.Faint.Prose(phrase.New("Longer loops take in {}.", phrase.Plural(others, "more node")))))
		}
	}
	v.app.showSheet("Cycles", entries)
}

// chainEntries links to each node, behind the glyphs that draw the chain.
func (v *explorerView) chainEntries(g *graph.Graph, chain paths.Chain, first, between, last string) []entry {
	entries := v.app.addressEntries(chain.Names(g), len(chain))
	for i := range entries {
		entries[i].lead = look.Heat.Text(between)
	}
	entries[len(entries)-1].lead = look.Heat.Text(last)
	entries[0].lead = look.Heat.Text(first)
	return entries
}
