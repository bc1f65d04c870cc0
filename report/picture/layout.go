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
}

const (
	charWidth, boxPadding, boxHeight = 7, 20, 54
	columnGap, rowGap, margin        = 18, 34, 8
	pageWidth                        = 940
	// detour is the room at the side for edges that skip a row or lead back up.
	detour = 60
)

// Layout is meant for a dozen nodes or so.
func (p *Picture) Layout() Layout {
	l := Layout{Boxes: make([]Box, len(p.Nodes))}
	for i, n := range p.Nodes {
		l.Boxes[i] = Box{Node: n, Height: boxHeight}
		for _, line := range n.Lines() {
			l.Boxes[i].Width = max(l.Boxes[i].Width, boxPadding+charWidth*utf8.RuneCountInString(line))
		}
	}
	y := margin
	for _, layer := range p.layers() {
		slices.SortStableFunc(layer, func(a, b int) int { return cmp.Compare(p.pull(l.Boxes, a), p.pull(l.Boxes, b)) })
		for len(layer) > 0 {
			count, width := 1, l.Boxes[layer[0]].Width
			for ; count < len(layer) && width+columnGap+l.Boxes[layer[count]].Width <= pageWidth; count++ {
				width += columnGap + l.Boxes[layer[count]].Width
			}
			x := detour + (pageWidth-width)/2
			for _, i := range layer[:count] {
				l.Boxes[i].X, l.Boxes[i].Y = x, y
				x += l.Boxes[i].Width + columnGap
			}
			layer, y = layer[count:], y+boxHeight+rowGap
		}
	}
	l.Width, l.Height = pageWidth+2*detour, y-rowGap+margin
	for _, e := range p.Edges {
		l.Lines = append(l.Lines, Line{Path: curve(l.Boxes[e.From], l.Boxes[e.To]), Indirect: e.Indirect})
	}
	return l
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

// pull is the mean position of the placed nodes that wait for v. Sorting by it untangles edges.
func (p *Picture) pull(boxes []Box, v int) int {
	sum, count := 0, 0
	for _, e := range p.Edges {
		if from := boxes[e.From]; e.To == v && from.Y > 0 {
			sum, count = sum+from.X+from.Width/2, count+1
		}
	}
	return sum / max(count, 1)
}

func curve(from, to Box) string {
	const form = "M%d %d C%d %d %d %d %d %d"
	x0, x1 := from.X+from.Width/2, to.X+to.Width/2
	drop := to.Y - from.Y
	if drop == boxHeight+rowGap || drop > 0 && max(x0-x1, x1-x0) > from.Width/2 {
		y := from.Y + boxHeight
		return fmt.Sprintf(form, x0, y, x0, y+rowGap/2, x1, to.Y-rowGap*2/3, x1, to.Y)
	}
	// A straight line would hide behind the boxes in between.
	y0, y1 := from.Y+boxHeight/2, to.Y+boxHeight/2
	x0, x1 = from.X+from.Width, to.X+to.Width
	side := max(x0, x1) + detour
	if drop <= 0 {
		x0, x1, side = from.X, to.X, min(from.X, to.X)-detour
	}
	return fmt.Sprintf(form, x0, y0, side, y0, side, y1, x1, y1)
}
