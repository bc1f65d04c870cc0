package emulated

import (
	"cmp"
	"fmt"
	"html"
	"image/color"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
)

// A cell's size in pixels, at which common monospace fonts fit.
const cellWidth, cellHeight, fontSize, margin = 9, 19, 15, 10

// SVG draws the screen. Borders and bars are shapes, so that they join up in any font.
func (t *Terminal) SVG() string {
	rows := t.Cells()
	foreground, background := t.setup.colours()
	var b strings.Builder
	width, height := len(rows[0])*cellWidth+2*margin, len(rows)*cellHeight+2*margin
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-size="%d" `+
		`font-family="DejaVu Sans Mono,Menlo,Consolas,monospace"><rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", width, height, fontSize, hex(background))
	for y, row := range rows {
		for x := 0; x < len(row); {
			first := row[x]
			n := slices.IndexFunc(row[x:], func(c uv.Cell) bool {
				return !c.Style.Equal(&first.Style) || c.Content != first.Content && !(isText(c) && isText(first))
			})
			if n < 0 {
				n = len(row) - x
			}
			drawRun(&b, row[x:x+n], margin+x*cellWidth, margin+y*cellHeight, foreground, background)
			x += n
		}
		b.WriteByte('\n')
	}
	return b.String() + "</svg>\n"
}

// strokes are paths from the middle of a cell.
var strokes = map[string]string{
	"─": "m-4.5 0h9", "│": "m0-9.5v19",
	"╭": "m0 9.5v-5q0-4.5 4.5-4.5", "╮": "m0 9.5v-5q0-4.5-4.5-4.5", "╰": "m0-9.5v5q0 4.5 4.5 4.5", "╯": "m0-9.5v5q0 4.5-4.5 4.5",
}

// block returns the share of a cell that a block element fills, from its left and its bottom.
func block(glyph string) (width, height float64, ok bool) {
	if i := slices.Index(strings.Split("▁▂▃▄▅▆▇█", ""), glyph); i >= 0 {
		return 1, float64(i+1) / 8, true
	}
	i := slices.Index(strings.Split("▏▎▍▌▋▊▉", ""), glyph)
	return float64(i+1) / 8, 1, i >= 0
}

func isText(c uv.Cell) bool {
	_, _, isBlock := block(c.Content)
	return !isBlock && strokes[c.Content] == "" && !strings.ContainsAny(c.Content, "━╸")
}

// drawRun draws cells of one style that are all text, or all the same shape.
func drawRun(b *strings.Builder, cells []uv.Cell, x, y int, foreground, background color.Color) {
	style, glyph, width := cells[0].Style, cells[0].Content, len(cells)*cellWidth
	ink, paper := hex(cmp.Or(style.Fg, foreground)), hex(cmp.Or(style.Bg, background))
	if style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if paper != hex(background) {
		fmt.Fprintf(b, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, width, cellHeight, paper)
	}
	var effects string
	for _, effect := range []struct {
		flag      uint8
		attribute string
	}{
		{uv.AttrBold, ` font-weight="bold"`}, {uv.AttrItalic, ` font-style="italic"`},
		{uv.AttrFaint, ` opacity=".55"`}, {uv.AttrStrikethrough, ` text-decoration="line-through"`},
	} {
		if style.Attrs&effect.flag != 0 {
			effects += effect.attribute
		}
	}
	var text strings.Builder
	for _, c := range cells {
		text.WriteString(c.Content)
	}
	switch w, h, isBlock := block(glyph); {
	case isBlock:
		fmt.Fprintf(b, `<rect x="%d" y="%g" width="%g" height="%g" fill="%s"%s/>`, x, float64(y)+(1-h)*cellHeight, w*float64(width), h*cellHeight, ink, effects)
	case glyph == "━", glyph == "╸":
		fmt.Fprintf(b, `<path d="M%d %d.5h%d" stroke="%s" stroke-width="3"/>`, x, y+cellHeight/2, width-strings.Count(glyph, "╸")*cellWidth/2, ink)
	case glyph == "─":
		fmt.Fprintf(b, `<path d="M%d %d.5h%d" stroke="%s"%s/>`, x, y+cellHeight/2, width, ink, effects)
	case strokes[glyph] != "":
		for i := range cells {
			fmt.Fprintf(b, `<path d="M%d.5 %d.5%s" fill="none" stroke="%s"%s/>`, x+i*cellWidth+cellWidth/2, y+cellHeight/2, strokes[glyph], ink, effects)
		}
	case strings.TrimSpace(text.String()) != "":
		words := strings.TrimSpace(text.String())
		indent, spaces := strings.Index(text.String(), words), text.Len()-len(words)
		fmt.Fprintf(b, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`, x+indent*cellWidth, y+fontSize-1, width-spaces*cellWidth,
			ink, effects, html.EscapeString(strings.ReplaceAll(words, " ", "\u00a0"))) // SVG collapses plain spaces
	}
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
