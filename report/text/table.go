package text

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// table has right-aligned figures and then one column of text, which takes the remaining width.
type table struct {
	header []string
	rows   []tableRow
}

type tableRow struct {
	cells []string
	// note goes under the last cell.
	note string
}

func (t *table) add(note string, cells ...string) { t.rows = append(t.rows, tableRow{cells, note}) }

func (p *Page) table(t table) {
	if len(t.rows) == 0 {
		return
	}
	last := len(t.rows[0].cells) - 1
	widths := make([]int, last)
	for _, row := range append(t.rows, tableRow{cells: t.header}) {
		for i := range min(last, len(row.cells)) {
			widths[i] = max(widths[i], ansi.StringWidth(row.cells[i]))
		}
	}
	write := func(row tableRow, style ansi.Style) {
		lead := "  "
		for i, width := range widths {
			lead += strings.Repeat(" ", width-ansi.StringWidth(row.cells[i])) + row.cells[i] + "  "
		}
		text, indent := row.cells[last], ansi.StringWidth(lead)
		if p.width > 0 {
			text = Shorten(text, max(p.width-indent, 12))
		}
		p.line(style.Styled(lead + text))
		if row.note != "" {
			p.paragraph(strings.Repeat(" ", indent+2), row.note, faint)
		}
	}
	if t.header != nil {
		write(tableRow{cells: t.header}, faint)
	}
	for _, row := range t.rows {
		write(row, plain)
	}
}
