package picture

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"
)

// Layout places a small picture on a page, in pixels, with each node above those that it waits for.
type Layout struct {
	Width, Height int
	Boxes         []Box
	Lines         []Line
}

// Box is a node and its place.
type Box struct {
	Node
	X, Y, Width, Height int
}

// Line is an edge as an SVG path.
type Line struct {
	Path     string
	Indirect bool
	// Joins is set if it ends in another line to the same node, and so has no arrow.
	Joins bool
}

const (
	charWidth, boxPadding, boxHeight = 7, 20, 54
	columnGap, rowGap, margin        = 18, 34, 8
	// A layer wraps at wrapWidth, which leaves room on the page for the edges that pass it.
	wrapWidth, pageWidth = 880, 1020
)

// grid is boxes in rows. An edge that skips a row passes through a box of no width there.
type grid struct {
	boxes []Box
	rows  [][]int
	rowOf []int
	// above has, for each box, those in the row before that lead to it.
	above map[int][]int
}

// Layout is meant for a dozen nodes or so.
func (p *Picture) Layout() Layout {
	g := p.grid()
	type gap struct {
		row, target int
		indirect    bool
	}
	gaps := map[gap]int{}
	routes := make([][]int, len(p.Edges))
	for i, e := range p.Edges {
		if g.rowOf[e.From] >= g.rowOf[e.To] {
			continue
		}
		route, end := []int{e.From}, e.To
		for row := g.rowOf[e.From] + 1; row < g.rowOf[e.To]; row++ {
			at := gap{row, e.To, e.Indirect}
			if shared, made := gaps[at]; made {
				end = shared
				break
			}
			gaps[at] = len(g.boxes)
			route, g.rows[row], g.boxes = append(route, gaps[at]), append(g.rows[row], gaps[at]), append(g.boxes, Box{})
		}
		routes[i] = append(route, end)
		for k, box := range routes[i][1:] {
			g.above[box] = append(g.above[box], routes[i][k])
		}
	}
	l := g.place()
	l.Boxes = g.boxes[:len(p.Nodes)]
	for i, e := range p.Edges {
		line := Line{Path: loopBack(g.boxes[e.From], g.boxes[e.To]), Indirect: e.Indirect}
		if route := routes[i]; route != nil {
			line.Path, line.Joins = g.descend(route), route[len(route)-1] != e.To
		}
		l.Lines = append(l.Lines, line)
	}
	return l
}

func (p *Picture) grid() *grid {
	g := &grid{boxes: make([]Box, len(p.Nodes)), rowOf: make([]int, len(p.Nodes)), above: map[int][]int{}}
	for _, layer := range p.layers() {
		used := wrapWidth
		for _, i := range layer {
			box := Box{Node: p.Nodes[i], Height: boxHeight}
			for _, line := range box.Lines() {
				box.Width = max(box.Width, boxPadding+charWidth*utf8.RuneCountInString(line))
			}
			if used += columnGap + box.Width; used > wrapWidth {
				g.rows, used = append(g.rows, nil), box.Width
			}
			last := len(g.rows) - 1
			g.boxes[i], g.rowOf[i], g.rows[last] = box, last, append(g.rows[last], i)
		}
	}
	return g
}

// layers groups the nodes by their longest chain of dependents. The edge that closes a loop is ignored.
func (p *Picture) layers() [][]int {
	depth, seen, done := make([]int, len(p.Nodes)), make([]bool, len(p.Nodes)), make([]bool, len(p.Nodes))
	var layers [][]int
	var visit func(v int)
	visit = func(v int) {
		if seen[v] {
			return
		}
		seen[v] = true
		for _, e := range p.Edges {
			if e.To == v {
				if visit(e.From); done[e.From] {
					depth[v] = max(depth[v], depth[e.From]+1)
				}
			}
		}
		if done[v] = true; depth[v] == len(layers) {
			layers = append(layers, nil)
		}
		layers[depth[v]] = append(layers[depth[v]], v)
	}
	for v := range p.Nodes {
		visit(v)
	}
	return layers
}

// place centres each row, ordered by the mean position of what leads to each box, which untangles edges.
func (g *grid) place() Layout {
	l := Layout{Width: pageWidth, Height: 2*margin + len(g.rows)*(boxHeight+rowGap) - rowGap}
	widths := make([]int, len(g.rows))
	for r, row := range g.rows {
		for _, i := range row {
			widths[r] += g.boxes[i].Width + columnGap
		}
		l.Width = max(l.Width, widths[r])
	}
	pull := func(i int) int {
		sum := 0
		for _, from := range g.above[i] {
			sum += g.boxes[from].centre()
		}
		return sum / max(len(g.above[i]), 1)
	}
	for r, row := range g.rows {
		slices.SortStableFunc(row, func(a, b int) int { return cmp.Compare(pull(a), pull(b)) })
		x := (l.Width - widths[r] + columnGap) / 2
		for _, i := range row {
			g.boxes[i].X, g.boxes[i].Y = x, margin+r*(boxHeight+rowGap)
			x += g.boxes[i].Width + columnGap
		}
	}
	return l
}

func (b Box) centre() int { return b.X + b.Width/2 }

func (g *grid) descend(route []int) string {
	from := g.boxes[route[0]]
	path := fmt.Sprintf("M%d %d", from.centre(), from.Y+boxHeight)
	for k, i := range route[1:] {
		to := g.boxes[i]
		if k > 0 {
			path += fmt.Sprint(" v", boxHeight)
		}
		path += fmt.Sprintf(" C%d %d %d %d %d %d", from.centre(), to.Y-rowGap/3, to.centre(), to.Y-rowGap*2/3, to.centre(), to.Y)
		from = to
	}
	return path
}

// loopBack draws the edge that closes a cycle, round the left.
func loopBack(from, to Box) string {
	const detour = 70
	side, y0, y1 := max(min(from.X, to.X)-detour, 0), from.Y+boxHeight/2, to.Y+boxHeight/2
	return fmt.Sprintf("M%d %d C%d %d %d %d %d %d", from.X, y0, side, y0, side, y1, to.X, y1)
}
