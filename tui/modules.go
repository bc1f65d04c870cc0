package tui

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/family"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/tui/look"
)

type moduleRow struct {
	*hotspots.Module
	// branches are the lines of the tree that lead to the row.
	branches string
}

// moduleTree has the modules in the order asked for, by the index of their parent.
type moduleTree struct {
	ranking  *ranking
	order    hotspots.Order
	filter   string
	children [][]*hotspots.Module
	matches  []moduleRow
}

func newModuleTree(r *ranking, order hotspots.Order, filter string) moduleTree {
	index, sorted := r.Model.Modules.Modules, r.SelectModules(hotspots.Query{Order: order})
	t := moduleTree{ranking: r, order: order, filter: filter, children: make([][]*hotspots.Module, len(index))}
	if filter != "" {
		for _, i := range matching(filter, len(sorted), func(i int) string { return sorted[i].Name }) {
			t.matches = append(t.matches, moduleRow{Module: &sorted[i]})
		}
		return t
	}
	for i, m := range sorted {
		parent := index[m.Index].Parent
		t.children[parent] = append(t.children[parent], &sorted[i])
	}
	return t
}

type modulesView struct {
	app      *app
	table    table[moduleRow]
	tree     moduleTree
	sorting  job
	unfolded map[string]bool

	// reason is for the module named explained. Finding it takes a pass over all nodes.
	reason    phrase.Text
	explained *hotspots.Module
}

func newModulesView(a *app) *modulesView {
	v := &modulesView{app: a, unfolded: map[string]bool{}}
	v.table.order, v.table.rearrange = hotspots.ByCost, v.refresh
	return v
}

func (v *modulesView) title() string { return "Modules" }

func (v *modulesView) refresh() tea.Cmd {
	r, order, filter := v.app.study.ranking, v.table.order, v.table.filter
	if r == nil {
		return nil
	}
	return v.sorting.start(func(context.Context) finished {
		tree := newModuleTree(r, order, filter)
		return just(func() {
			var selected string
			if order == v.tree.order && filter == v.tree.filter {
				selected = v.target().address
			}
			if top := tree.children[family.Root]; v.tree.ranking == nil && len(top) > 0 {
				v.unfolded[top[0].Name] = true
			}
			v.tree = tree
			v.layOut(selected)
		})
	})
}

func (v *modulesView) layOut(selected string) {
	rows := slices.Clip(v.tree.matches)
	var add func(parent int, trunk string)
	add = func(parent int, trunk string) {
		for i, m := range v.tree.children[parent] {
			branch, below := "├ ", "│ "
			if parent == family.Root {
				branch, below = "", ""
			} else if i == len(v.tree.children[parent])-1 {
				branch, below = "└ ", "  "
			}
			if rows = append(rows, moduleRow{m, trunk + branch}); v.unfolded[m.Name] {
				add(m.Index, trunk+below)
			}
		}
	}
	add(family.Root, "")
	v.table.set(rows, func(r moduleRow) bool { return r.Name == selected })
}

func (v *modulesView) fold(module string, open bool) {
	v.unfolded[module] = open
	v.layOut(module)
}

func (v *modulesView) target() target {
	if row, ok := v.table.current(); ok && v.app.study.ranking != nil {
		return target{address: row.Name}
	}
	return target{}
}

func (v *modulesView) listNodes() tea.Cmd { return v.app.hotspots.openModule(v.target().address) }

func (v *modulesView) actions() []action {
	row, _ := v.table.current()
	name := v.target().address
	folds := name != "" && len(v.tree.children[row.Index]) > 0
	open, toFold := folds && v.unfolded[name], name
	if !open {
		toFold = addr.ParentModule(name)
	}
	return append([]action{
		on("enter", "its nodes", "list the module's nodes", v.listNodes).when(name != ""),
		on("right l space", "unfold", "show the modules in it", just(func() { v.fold(name, true) })).when(folds && !open),
		on("left h space", "fold", "hide them", just(func() { v.fold(toFold, false) })).when(toFold != "" && v.tree.filter == ""),
	}, v.table.actions(v.app)...)
}

func (v *modulesView) name(row moduleRow, width int) look.Line {
	name := row.Name
	if v.tree.filter == "" {
		name = strings.TrimPrefix(name, addr.ParentModule(name)+".")
	}
	lead := look.Join(look.Border.Text(row.branches), foldMark(len(v.tree.children[row.Index]) > 0, v.unfolded[row.Name]))
	return look.Join(lead, markMatch(look.Address.Short(name, width-lead.Width()), v.tree.filter))
}

func (v *modulesView) draw(width, height int) []look.Line {
	r := v.tree.ranking
	switch {
	case r == nil || v.app.study.ranking == nil:
		return v.app.study.drawUnranked(v.title(), width, height)
	case len(r.Modules) == 0:
		return notice(v.title(), width, height, phrase.New("This graph has no modules."), phrase.New("All its nodes are in the root module; `2` ranks them."))
	}
	above := func(height int) []look.Line {
		columns := slices.Concat([]column[moduleRow]{
			{heading: "nodes", width: countWidth, from: 110, cell: func(row moduleRow) look.Line { return count(row.Nodes) }},
			{heading: "own", width: timeWidth, from: 72, cell: func(row moduleRow) look.Line { return r.cost(row.OwnSeconds) }},
		}, figureColumns(r, r.Modules[0].Seconds, width, func(row moduleRow) *hotspots.Figures { return &row.Figures }))
		columns[2].heading = "total"
		return v.table.draw(look.Panel{Title: v.title(), Note: r.basis()}, columns, v.name, v.listNodes, width, height)
	}
	panel, detail := look.Panel{Title: "module"}, []look.Line(nil)
	if row, ok := v.table.current(); ok {
		if v.explained != row.Module {
			v.explained, v.reason = row.Module, r.ModuleReason(*row.Module)
		}
		panel.Note = sourceLine(r.Source(row.Name))
		size := phrase.New("{}, {}", phrase.Plural(row.Nodes, "node"), phrase.Plural(row.Instances, "instance"))
		detail = append(look.Address.Text(row.Name).Wrap(width-look.FrameWidth), look.Dotted(look.Plain.Prose(v.reason), look.Faint.Prose(size)))
	}
	return withDetail(above, panel, detail, detailRows(height), width, height)
}
