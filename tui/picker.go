package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"tfgraph/tui/look"
)

// picker chooses a node by typing part of its name.
type picker struct {
	cursor
	title   string
	ranking *ranking
	choose  func(address string) tea.Cmd

	pattern   string
	matches   []int
	filtering job
	// accepted is set when enter came before the matches did.
	accepted bool
}

func (a *app) pickNode(title string, choose func(address string) tea.Cmd) tea.Cmd {
	p := &picker{title: title, ranking: a.study.ranking, choose: func(address string) tea.Cmd {
		if a.overlay = nil; address == "" {
			a.say(look.Warning, "No node matches.")
			return nil
		}
		return choose(address)
	}}
	a.overlay = p
	a.prompt = &prompt{label: "node", changed: p.filter, accepted: func(string) tea.Cmd { return p.accept() }, cancelled: func() { a.overlay = nil }}
	return p.filter("")
}

func (p *picker) filter(pattern string) tea.Cmd {
	nodes := p.ranking.Nodes
	return p.filtering.start(func(context.Context) finished {
		matches := matching(pattern, len(nodes), func(i int) string { return nodes[i].Name })
		return func() tea.Cmd {
			p.pattern, p.matches = pattern, matches
			if p.place(0, len(matches)); p.accepted {
				return p.accept()
			}
			return nil
		}
	})
}

func (p *picker) accept() tea.Cmd {
	if p.accepted = true; p.filtering.busy() {
		return nil
	}
	return p.choose(p.target().address)
}

func (p *picker) target() target {
	if len(p.matches) == 0 {
		return target{}
	}
	return target{address: p.ranking.Nodes[p.matches[p.at]].Name}
}

func (p *picker) actions() []action {
	return append(p.cursor.actions(), on("enter", "choose", "choose this node", p.accept))
}

func (p *picker) draw(width, height int) []look.Line {
	inner := width - look.FrameWidth
	lines := p.cursor.draw(inner, height-look.FrameHeight, func(i int) look.Line {
		n := &p.ranking.Nodes[p.matches[i]]
		return look.Spread(markMatch(look.Address.Short(n.Name, inner-timeWidth-1), p.pattern), p.ranking.cost(n.Seconds), inner)
	}, p.accept)
	return look.Panel{Title: p.title, Foot: p.position(), Focused: true}.Draw(lines, width, height)
}
