package tui

import (
	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/phrase"
	"tfgraph/tui/look"
)

// farthest is more rows than any list or file has.
const farthest = 1 << 30

// movement binds the keys that go up and down. The mouse wheel presses them too.
func movement(page int, move func(rows int) tea.Cmd) []action {
	by := func(rows int) func() tea.Cmd { return func() tea.Cmd { return move(rows) } }
	return []action{
		on("up k", "", "move up", by(-1)),
		on("down j", "", "move down", by(1)),
		on("pgup ctrl+b ctrl+u", "", "page up", by(-max(page-1, 1))),
		on("pgdown ctrl+f ctrl+d", "", "page down", by(max(page-1, 1))),
		on("home g", "", "go to the top", by(-farthest)),
		on("end G", "", "go to the end", by(farthest)),
	}
}

func clamp(value, low, high int) int { return max(min(value, high), low) }

// cursor is a place in a list of any length. Only the rows in sight are ever formatted.
type cursor struct{ at, count, top, page int }

func (c *cursor) place(at, count int) { c.at, c.count = clamp(at, 0, count-1), count }

func (c *cursor) actions() []action {
	return movement(c.page, func(rows int) tea.Cmd {
		c.place(c.at+rows, c.count)
		return nil
	})
}

// visible scrolls to keep the cursor in sight, and yields the rows that are.
func (c *cursor) visible(height int) func(func(int) bool) {
	c.page = height
	c.top = clamp(clamp(c.top, c.at-height+1, c.at), 0, c.count-height)
	return func(yield func(int) bool) {
		for i := c.top; i < min(c.top+height, c.count) && yield(i); i++ {
		}
	}
}

// draw highlights the current row. A click moves the cursor, and a second one calls open.
func (c *cursor) draw(width, height int, row func(i int) look.Line, open func() tea.Cmd) []look.Line {
	var lines []look.Line
	for i := range c.visible(height) {
		if line := row(i).Fit(width); i == c.at {
			lines = append(lines, line.Select().OnClick(open))
		} else {
			lines = append(lines, line.OnClick(just(func() { c.place(i, c.count) })))
		}
	}
	return lines
}

func (c *cursor) position() look.Line {
	if c.count == 0 {
		return nil
	}
	return look.Faint.Textf("%s of %s", phrase.FormatCount(c.at+1), phrase.FormatCount(c.count))
}
