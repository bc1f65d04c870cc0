package tui

import (
	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/phrase"
	"tfgraph/tui/look"
)

// entry is a paragraph of a document.
type entry struct {
	lead, text look.Line
	// note follows the text if there is room on its last line.
	note look.Line
	// passive entries are skipped by the cursor.
	passive bool
	address string
	// verb says in the footer what open does.
	verb string
	open func() tea.Cmd
}

func heading(text look.Line) entry { return entry{text: text, passive: true} }

func paragraph(role look.Role, text phrase.Text) entry { return entry{text: role.Prose(text)} }

// section appends a blank line, a title and entries, if there are any.
func section(document []entry, title look.Line, entries ...entry) []entry {
	if len(entries) == 0 {
		return document
	}
	if len(document) > 0 {
		document = append(document, heading(nil))
	}
	return append(append(document, heading(title)), entries...)
}

// document is wrapped text with a cursor that moves by paragraph.
type document struct {
	entries []entry
	at, top int
}

// set keeps the cursor's place as far as it can.
func (d *document) set(entries []entry) {
	d.entries, d.at = entries, clamp(d.at, 0, len(entries)-1)
	if d.current().passive {
		d.move(1)
	}
}

func (d *document) current() entry {
	if d.at >= len(d.entries) {
		return entry{passive: true}
	}
	return d.entries[d.at]
}

func (d *document) move(count int) tea.Cmd {
	step := clamp(count, -1, 1)
	for i := d.at + step; count != 0 && i >= 0 && i < len(d.entries); i += step {
		if !d.entries[i].passive {
			d.at, count = i, count-step
		}
	}
	return nil
}

func (d *document) actions() []action {
	const page = 6
	e := d.current()
	return append(movement(page, d.move), on("enter", e.verb, "open what is selected", e.open).when(e.open != nil))
}

func (d *document) target() target {
	return target{address: d.current().address, text: d.current().text.String()}
}

func (e entry) wrap(width int) []look.Line {
	const maxProseWidth = 120
	lines := e.text.Hang(e.lead, min(width, maxProseWidth))
	if end := &lines[len(lines)-1]; e.note != nil && end.Width()+2+e.note.Width() <= width {
		*end = look.Spread(*end, e.note, width)
	}
	return lines
}

// scroll keeps the current entry in sight, with the headings around it if there is room.
func (d *document) scroll(width, rows int) {
	first, last := d.at, d.at
	for first > 0 && d.entries[first-1].passive {
		first--
	}
	for last+1 < len(d.entries) && d.entries[last+1].passive {
		last++
	}
	// topFor is the earliest entry from which all up to end fit.
	topFor := func(end int) int {
		for room := rows; end >= 0; end-- {
			if room -= len(d.entries[end].wrap(width)); room < 0 {
				break
			}
		}
		return end + 1
	}
	d.top = min(max(min(d.top, first, topFor(len(d.entries)-1)), topFor(last)), d.at)
}

// draw shows the cursor only in a focused panel. focus, if not nil, is called on a click.
func (d *document) draw(panel look.Panel, focus func(), width, height int) []look.Line {
	inner, rows := width-look.FrameWidth, height-look.FrameHeight
	if len(d.entries) > 0 {
		d.scroll(inner, rows)
	}
	var lines []look.Line
	for i := d.top; i < len(d.entries) && len(lines) <= rows; i++ {
		e := d.entries[i]
		for _, line := range e.wrap(inner) {
			switch line = line.Fit(inner); {
			case e.passive:
			case i == d.at && panel.Focused:
				line = line.Select().OnClick(e.open)
			default:
				line = line.OnClick(just(func() {
					if d.at = i; focus != nil {
						focus()
					}
				}))
			}
			lines = append(lines, line)
		}
	}
	if len(lines) > rows {
		panel.Foot = look.Faint.Text("↓ more")
	}
	return panel.Draw(lines, width, height)
}
