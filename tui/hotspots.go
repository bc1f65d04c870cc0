package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/family"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/tui/look"
)

type nodeGroup = hotspots.Group[hotspots.Node]

// hotRow is a group of several nodes, or one node. A node under an unfolded group has both.
type hotRow struct {
	group *nodeGroup
	node  *hotspots.Node
}

func (r hotRow) first() *hotspots.Node {
	if r.node != nil {
		return r.node
	}
	return &r.group.Members[0]
}

func (r hotRow) figures() *hotspots.Figures {
	if r.node != nil {
		return &r.node.Figures
	}
	return &r.group.Figures
}

// hotQuery is all that decides which rows there are.
type hotQuery struct {
	ranking        *ranking
	order          hotspots.Order
	module, filter string
	flat           bool
}

// hotList is the answer to a query. It is flat, with nodes, or folded, with groups.
type hotList struct {
	hotQuery
	nodes  []hotRow
	groups []nodeGroup
	most   float64
}

func (q hotQuery) list() hotList {
	l, nodes := hotList{hotQuery: q}, q.ranking.SelectNodes(hotspots.Query{Module: q.module, Order: q.order})
	if q.filter == "" && !q.flat {
		l.groups = q.ranking.FoldNodes(nodes, q.order)
		for i := range l.groups {
			l.most = max(l.most, l.groups[i].Seconds)
		}
		return l
	}
	for _, i := range matching(q.filter, len(nodes), func(i int) string { return nodes[i].Name }) {
		l.nodes, l.most = append(l.nodes, hotRow{node: &nodes[i]}), max(l.most, nodes[i].Seconds)
	}
	return l
}

type hotspotsView struct {
	app    *app
	table  table[hotRow]
	module string
	flat   bool

	asked    hotQuery
	list     hotList
	listing  job
	unfolded map[family.Key]bool
}

func newHotspotsView(a *app) *hotspotsView {
	v := &hotspotsView{app: a, unfolded: map[family.Key]bool{}}
	v.table.order, v.table.rearrange = hotspots.ByCost, v.refresh
	return v
}

func (v *hotspotsView) title() string { return "Hotspots" }

func (v *hotspotsView) ready() bool {
	r := v.app.study.ranking
	return r != nil && v.list.ranking != nil && v.list.ranking.Graph == r.Graph
}

func (v *hotspotsView) openModule(module string) tea.Cmd {
	v.module, v.table.filter = module, ""
	return v.app.follow(v)
}

func (v *hotspotsView) refresh() tea.Cmd {
	if len(v.app.origins) == 0 { // a module narrows the view only on the way from the tree
		v.module = ""
	}
	q := hotQuery{ranking: v.app.study.ranking, order: v.table.order, module: v.module, filter: v.table.filter, flat: v.flat}
	if q == v.asked || q.ranking == nil {
		return nil
	}
	v.asked = q
	return v.listing.start(func(context.Context) finished {
		list := q.list()
		return just(func() {
			// Only new figures for the same question leave the cursor where it is.
			before := v.list.hotQuery
			before.ranking = q.ranking
			row, ok := v.table.current()
			v.list = list
			v.layOut(func(r hotRow) bool {
				return ok && before == q && r.first().Name == row.first().Name && (r.node == nil) == (row.node == nil)
			})
		})
	})
}

func (v *hotspotsView) key(g *nodeGroup) family.Key {
	return v.list.ranking.Model.Modules.Key(g.Members[0].ID)
}

func (v *hotspotsView) layOut(keep func(hotRow) bool) {
	rows := slices.Grow(slices.Clip(v.list.nodes), len(v.list.groups))
	for i := range v.list.groups {
		g := &v.list.groups[i]
		if len(g.Members) == 1 {
			rows = append(rows, hotRow{node: &g.Members[0]})
			continue
		}
		if rows = append(rows, hotRow{group: g}); len(v.unfolded) > 0 && v.unfolded[v.key(g)] {
			for j := range g.Members {
				rows = append(rows, hotRow{group: g, node: &g.Members[j]})
			}
		}
	}
	v.table.set(rows, keep)
}

func (v *hotspotsView) fold(g *nodeGroup, open bool) {
	v.unfolded[v.key(g)] = open
	v.layOut(func(r hotRow) bool { return r.group == g })
}

func (v *hotspotsView) target() target {
	if row, ok := v.table.current(); ok && v.ready() {
		return target{address: row.first().Name}
	}
	return target{}
}

func (v *hotspotsView) explore() tea.Cmd { return v.app.explorer.open(v.target().address) }

func (v *hotspotsView) actions() []action {
	row, ok := v.table.current()
	ok = ok && v.ready()
	folds := ok && row.group != nil
	open := folds && v.unfolded[v.key(row.group)]
	return slices.Concat([]action{
		on("enter", "explore", "explore the node, or a group's first", v.explore).when(ok),
		on("right l space", "unfold", "list the calls and instances of a block", just(func() { v.fold(row.group, true) })).when(folds && !open),
		on("left h space", "fold", "fold them into one row", just(func() { v.fold(row.group, false) })).when(open),
	}, v.table.actions(v.app), []action{
		on("x", "cut", "forecast a destroy without these nodes", func() tea.Cmd { return v.app.toggleNodes(row.members()...) }).when(ok),
		v.app.restoreAction(),
		on("f", "", "list every node, or fold repeated ones", func() tea.Cmd {
			v.flat = !v.flat
			return v.refresh()
		}),
	})
}

func (r hotRow) members() []graph.Node {
	if r.node != nil {
		return []graph.Node{r.node.ID}
	}
	nodes := make([]graph.Node, len(r.group.Members))
	for i, n := range r.group.Members {
		nodes[i] = n.ID
	}
	return nodes
}

func (v *hotspotsView) name(row hotRow, width int) look.Line {
	n := row.first()
	role, mark := v.app.study.cuts.style(v.app.study.cuts.nodes[n.ID])
	if row.node != nil {
		lead := look.Gap(2)
		if row.group != nil {
			lead = look.Border.Text("  │ ")
		}
		return look.Join(lead, mark, markMatch(role.Short(n.Name, width-lead.Width()-mark.Width()), v.list.filter))
	}
	lead := look.Join(foldMark(true, v.unfolded[v.key(row.group)]), mark)
	return look.Join(lead, groupName(role, row.group, width-lead.Width()))
}

// groupName says what a group of several nodes has in common, and how often it is repeated.
func groupName(role look.Role, g *nodeGroup, width int) look.Line {
	address := addr.Parse(g.Name)
	name, times := address.Block(), look.Faint.Textf(" ×%s", phrase.FormatCount(len(g.Members)))
	if g.Calls > 1 && address.Local() != "" {
		name, times = address.Local(), look.Faint.Textf(" in %s calls", phrase.FormatCount(g.Calls))
	}
	return look.Join(role.Short(name, width-times.Width()), times)
}

func (v *hotspotsView) draw(width, height int) []look.Line {
	if !v.ready() {
		return v.app.study.drawUnranked(v.title(), width, height)
	}
	r := v.list.ranking
	above := func(height int) []look.Line {
		panel := look.Panel{Title: "Nodes", Note: look.Dotted(look.Faint.Textf("%s graph", r.Graph.Form), r.basis())}
		if v.list.module != "" {
			panel.Title = "Nodes in " + v.list.module
		}
		return v.table.draw(panel, figureColumns(r, v.list.most, width, hotRow.figures), v.name, v.explore, width, height)
	}
	panel, detail := look.Panel{Foot: v.app.study.forecastLine()}, []look.Line(nil)
	if row, ok := v.table.current(); ok {
		n, lead := row.first(), look.Line(nil)
		if row.node == nil {
			lead = look.Faint.Textf("first of %s: ", phrase.FormatCount(len(row.group.Members)))
		}
		panel.Title, panel.Note = n.Kind.String(), sourceLine(r.Source(n.Name))
		inner := width - look.FrameWidth
		detail = append(look.Join(lead, look.Address.Text(n.Name)).Wrap(inner), look.Plain.Prose(r.Reason(*n)))
	}
	return withDetail(above, panel, detail, detailRows(height), width, height)
}
