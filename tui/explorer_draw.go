package tui

import (
	"fmt"
	"slices"
	"strings"

	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/graph"
	"tfgraph/tui/look"
)

func (v *explorerView) draw(width, height int) []look.Line {
	if !v.ready() {
		return v.app.study.drawUnranked(v.title(), width, height)
	}
	above := func(height int) []look.Line {
		sideWidth := width * 5 / 16
		return look.Beside(
			v.drawSide(dependents, "Dependents", "Nothing waits for it.", sideWidth, height),
			v.drawCentre(width-2*sideWidth, height),
			v.drawSide(dependencies, "Dependencies", "It waits for nothing.", sideWidth, height),
		)
	}
	r, inner := v.ranking, width-look.FrameWidth
	n := r.node(v.selected())
	panel := look.Panel{Title: n.Kind.String(), Note: sourceLine(r.Source(n.Name)), Foot: v.app.study.forecastLine()}
	relation := look.Address.Text(n.Name)
	if v.side != centre {
		edge := v.edgeTo(v.side, n.ID)
		name := func(end graph.Node) look.Line {
			if end == n.ID {
				return relation
			}
			return look.Faint.Text("the node")
		}
		relation = look.Join(name(edge.From), look.Faint.Text(" waits for "), name(edge.To))
	}
	detail := append(relation.Wrap(inner), look.Dotted(r.cost(n.Seconds), look.Plain.Prose(r.Reason(*n))))
	rows := detailRows(height)
	if len(v.trail) > 0 && len(detail) < rows {
		var names []string
		for _, s := range v.trail[max(len(v.trail)-4, 0):] {
			names = append(names, s.name)
		}
		detail = append(detail, look.Faint.Short("came by "+strings.Join(names, " › "), inner))
	}
	return withDetail(above, panel, detail, rows, width, height)
}

// shortName leaves out what a narrow column has no room for: first a module that goes
// without saying, if there is one, then the word "module", then the middle.
func shortName(role look.Role, name, module string, width int) look.Line {
	if local, inside := strings.CutPrefix(name, module+"."); inside && len(name) > width {
		name = "…" + local
	}
	if len(name) > width {
		name = strings.ReplaceAll(strings.TrimPrefix(strings.TrimSuffix(name, " (expand)"), "module."), ".module.", ".")
	}
	return role.Short(name, width)
}

func (v *explorerView) drawSide(s side, title, whenEmpty string, width, height int) []look.Line {
	const timesFrom = 44
	r, column, cuts, inner := v.ranking, &v.columns[s], &v.app.study.cuts, width-look.FrameWidth
	panel := look.Panel{Title: title, Note: look.Faint.Text(phrase.FormatCount(column.count)), Focused: v.side == s}
	module := r.Graph.Address(v.node).ModuleInstance
	row := func(i int) look.Line {
		n := &r.Nodes[column.places[i]]
		role, mark := cuts.style(cuts.nodes[n.ID])
		if cuts.edges[v.edgeTo(s, n.ID)] {
			role, mark = look.Faint, look.Problem.Text("✂ ")
		} else if mark == nil && r.inCycle[n.ID] {
			mark = look.Problem.Text("↻ ")
		}
		var took look.Line
		if width >= timesFrom && n.Seconds > 0 {
			took = look.Join(look.Gap(1), r.cost(n.Seconds))
		}
		room := inner - took.Width()
		return look.Join(look.Join(mark, shortName(role, n.Name, module, room-mark.Width())).Fit(room), took)
	}
	var lines []look.Line
	switch {
	case column.count == 0:
		lines = look.Faint.Text(whenEmpty).Wrap(inner)
	case v.side == s:
		lines, panel.Foot = column.draw(inner, height-look.FrameHeight, row, v.walk), column.position()
	default:
		for i := range column.visible(height - look.FrameHeight) {
			lines = append(lines, row(i).Fit(inner).OnClick(just(func() { v.side, column.at = s, i })))
		}
	}
	n := r.node(v.node)
	if further := [...]int{dependents: n.FanIn, dependencies: n.FanOut}[s] - column.count; further > 0 {
		lines = append(append(lines, nil), look.Faint.Textf("and %s more through these", phrase.FormatCount(further)).Wrap(inner)...)
	}
	return panel.Draw(lines, width, height)
}

func (v *explorerView) drawCentre(width, height int) []look.Line {
	const nameRows = 4
	r, cuts, inner := v.ranking, &v.app.study.cuts, width-look.FrameWidth
	n := r.node(v.node)
	role, mark := cuts.style(cuts.nodes[n.ID])
	lines := look.AtMost(look.Join(mark, role.Text(n.Name)).Wrap(inner), nameRows, inner)
	for i, line := range lines {
		if lines[i] = line.Fit(inner).OnClick(just(func() { v.side = centre })); v.side == centre {
			lines[i] = lines[i].Select()
		}
	}
	if r.inCycle[n.ID] {
		lines = append(lines, look.Problem.Text("↻ in a cycle"))
	}
	lines = slices.Concat(lines, []look.Line{nil}, r.figureList(n, min(inner, 34)), v.excerpt.draw(inner))
	return look.Panel{Title: "→ Node →", Focused: v.side == centre}.Draw(lines, width, height)
}

func (r *ranking) figureList(n *hotspots.Node, width int) []look.Line {
	figure := func(name string, value look.Line) look.Line { return look.Spread(look.Faint.Text(name), value, width) }
	lines := []look.Line{
		figure("rank", look.Plain.Text(fmt.Sprint(phrase.FormatCount(r.place[n.ID]+1), " of ", phrase.FormatCount(len(r.Nodes))))),
		figure("time", look.Dotted(r.cost(n.Seconds), r.share(n.Seconds))),
		figure("fan-in", count(n.FanIn)),
		figure("fan-out", count(n.FanOut)),
		figure("destroy fan-in", count(n.DestroyFanIn)),
	}
	if n.Instances > 0 {
		lines = append(lines, figure("instances", count(n.Instances)))
	}
	return lines
}
