package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/hotspots"
	"tfgraph/tui/look"
)

// The widths of "~3 min 56 s" and of "100,000" under a heading with its arrow.
const timeWidth, countWidth = 11, 8

// column is one of the figures to the right of a row's name.
type column[Row any] struct {
	heading string
	width   int
	// order is what a click on the heading sorts by, if anything.
	order hotspots.Order
	// from is the narrowest table that has room for the column.
	from int
	cell func(Row) look.Line
}

// figureColumns are those that nodes and modules share. most is the cost that fills a bar.
func figureColumns[Row any](r *ranking, most float64, width int, of func(Row) *hotspots.Figures) []column[Row] {
	barWidth := clamp(width/4-13, 4, 32)
	return []column[Row]{
		{heading: "time", width: timeWidth, order: hotspots.ByCost, cell: func(row Row) look.Line { return r.cost(of(row).Seconds) }},
		{width: barWidth, cell: func(row Row) look.Line { return costBar(of(row).Seconds, most, barWidth) }},
		{heading: "share", width: 5, from: 100, cell: func(row Row) look.Line { return r.share(of(row).Seconds) }},
		{heading: "instances", width: 10, from: 130, cell: func(row Row) look.Line { return count(of(row).Instances) }},
		{heading: "fan-in", width: countWidth - 1, order: hotspots.ByFanIn, cell: func(row Row) look.Line { return count(of(row).FanIn) }},
		{heading: "fan-out", width: countWidth, order: hotspots.ByFanOut, cell: func(row Row) look.Line { return count(of(row).FanOut) }},
		{heading: "destroy", width: countWidth, order: hotspots.ByDestroyFanIn, from: 90, cell: func(row Row) look.Line { return count(of(row).DestroyFanIn) }},
	}
}

// table is a list of names with figures, which can be sorted and filtered.
type table[Row any] struct {
	cursor
	rows   []Row
	order  hotspots.Order
	filter string
	// rearrange is called when the order or the filter has changed.
	rearrange func() tea.Cmd
}

func (t *table[Row]) current() (row Row, ok bool) {
	if len(t.rows) == 0 {
		return row, false
	}
	return t.rows[t.at], true
}

// set puts the cursor on the first row for which keep is true, or else at the top.
func (t *table[Row]) set(rows []Row, keep func(Row) bool) {
	t.rows = rows
	t.place(slices.IndexFunc(rows, keep), len(rows))
}

func (t *table[Row]) sortBy(order hotspots.Order) tea.Cmd {
	t.order = order
	return t.rearrange()
}

func (t *table[Row]) filterBy(pattern string) tea.Cmd {
	t.filter = pattern
	return t.rearrange()
}

func (t *table[Row]) actions(a *app) []action {
	next := hotspots.Orders[(slices.Index(hotspots.Orders, t.order)+1)%len(hotspots.Orders)]
	return append(t.cursor.actions(),
		on("esc", "clear filter", "clear the filter", func() tea.Cmd { return t.filterBy("") }).when(t.filter != ""),
		on("/", "filter", "filter by a fuzzy match", just(func() { a.prompt = &prompt{label: "filter", text: t.filter, changed: t.filterBy} })),
		on("s", "sort", "sort by the next column", func() tea.Cmd { return t.sortBy(next) }),
	)
}

// draw gives the name whatever width the columns leave.
func (t *table[Row]) draw(panel look.Panel, columns []column[Row], name func(row Row, width int) look.Line, open func() tea.Cmd, width, height int) []look.Line {
	inner := width - look.FrameWidth
	columns = slices.DeleteFunc(columns, func(c column[Row]) bool { return width < c.from && c.order != t.order })
	head := func(title string, order hotspots.Order) look.Line {
		switch order {
		case "":
			return look.Faint.Text(title)
		case t.order:
			return look.Accent.Text("▾" + title)
		}
		return look.Faint.Text(title).OnClick(func() tea.Cmd { return t.sortBy(order) })
	}
	var headings look.Line
	for _, c := range columns {
		headings = look.Join(headings, head(c.heading, c.order).Right(c.width+1))
	}
	nameWidth := inner - headings.Width()
	lines := append([]look.Line{look.Join(look.Gap(2), head("name", hotspots.ByName).Fit(nameWidth-2), headings)},
		t.cursor.draw(inner, height-look.FrameHeight-1, func(i int) look.Line {
			line := name(t.rows[i], nameWidth).Fit(nameWidth)
			for _, c := range columns {
				line = append(line, c.cell(t.rows[i]).Right(c.width+1)...)
			}
			return line
		}, open)...)
	if t.filter != "" {
		if panel.Note = look.Dotted(look.Warning.Text("/"+t.filter), panel.Note); len(t.rows) == 0 {
			lines = append(lines, look.Faint.Text("  Nothing matches."))
		}
	}
	panel.Focused, panel.Foot = true, t.position()
	return panel.Draw(lines, width, height)
}

// foldMark shows whether a row has rows under it, and whether they are in sight.
func foldMark(folds, open bool) look.Line {
	switch {
	case !folds:
		return look.Gap(2)
	case open:
		return look.Faint.Text("▾ ")
	}
	return look.Faint.Text("▸ ")
}

// detailRows is how many rows describe the current item.
func detailRows(height int) int { return clamp(height/9, 2, 4) }
