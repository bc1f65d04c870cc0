package look

import (
	"slices"

	"charm.land/lipgloss/v2"
)

// The cells that a panel's border and padding take.
const (
	FrameWidth  = 4
	FrameHeight = 2
)

// Panel is a box. Title and Note are set in its top edge, and Foot in its bottom edge.
type Panel struct {
	Title      string
	Note, Foot Line
	Focused    bool
}

// Draw returns exactly height lines of exactly width.
func (p Panel) Draw(body []Line, width, height int) []Line {
	box, edge, titleRole := lipgloss.RoundedBorder(), Border, Strong
	if p.Focused {
		edge, titleRole = Work, Accent
	}
	rule := func(left, right string, first, last Line) Line {
		inset := func(l Line, room int) Line {
			if l.Width() == 0 || room < 6 {
				return nil
			}
			return Join(Gap(1), l.Clip(room-2), Gap(1))
		}
		first = inset(first, width-FrameWidth)
		last = inset(last, width-FrameWidth-first.Width()-1)
		fill := edge.Repeat(box.Top, width-FrameWidth-first.Width()-last.Width())
		return Join(edge.Text(left+box.Top), first, fill, last, edge.Text(box.Top+right))
	}
	lines := []Line{rule(box.TopLeft, box.TopRight, titleRole.Short(p.Title, width-FrameWidth-2), p.Note)}
	side := edge.Text(box.Left)
	for y := range height - FrameHeight {
		var row Line
		if y < len(body) {
			row = body[y]
		}
		left, right := Gap(1), Gap(1)
		if len(row) > 0 && row[0].selected {
			left, right = left.Select(), right.Select()
			right[0].graphic = slices.ContainsFunc(row, func(s span) bool { return s.graphic })
		}
		lines = append(lines, Join(side, left, row.Fit(width-FrameWidth), right, side))
	}
	return append(lines, rule(box.BottomLeft, box.BottomRight, nil, p.Foot))
}

// Beside joins blocks of equal height from left to right.
func Beside(blocks ...[]Line) []Line {
	lines := make([]Line, len(blocks[0]))
	for _, block := range blocks {
		for y := range lines {
			lines[y] = append(lines[y], block[y]...)
		}
	}
	return lines
}

// Centre puts a block in the middle of an area, and fills the area's height.
func Centre(block []Line, width, height int) []Line {
	widest := 0
	for _, line := range block {
		widest = max(widest, line.Width())
	}
	lines := make([]Line, max(height, 0))
	for y, line := range block[:min(len(block), len(lines))] {
		lines[y+max(height-len(block), 0)/2] = Join(Gap((width-widest)/2), line)
	}
	return lines
}

// AtMost keeps the first n lines, and ends the last with an ellipsis if there were more.
func AtMost(lines []Line, n, width int) []Line {
	if len(lines) <= n {
		return lines
	}
	return append(lines[:n-1:n-1], Join(lines[n-1], Faint.Text(" …")).Clip(width))
}
