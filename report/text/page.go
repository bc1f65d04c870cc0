// Package text writes results for a terminal or a pipe.
//
// It always writes colours; the caller's writer removes those that its terminal cannot show.
package text

import (
	"bufio"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tfgraph/analysis/phrase"
)

// Page lays text out. Call Flush when done.
type Page struct {
	out *bufio.Writer
	// width is 0 when lines need not fit anything.
	width int
}

// maxProseWidth keeps paragraphs readable on a wide terminal.
const maxProseWidth = 110

// NewPage writes to w. With a width of 0 nothing is wrapped or cut.
func NewPage(w io.Writer, width int) *Page { return &Page{out: bufio.NewWriter(w), width: width} }

// Flush reports any error in writing.
func (p *Page) Flush() error { return p.out.Flush() }

var (
	plain  = ansi.Style{}
	bold   = ansi.Style{}.Bold()
	faint  = ansi.Style{}.Faint()
	red    = ansi.Style{}.Bold().ForegroundColor(ansi.Red)
	yellow = ansi.Style{}.ForegroundColor(ansi.Yellow)
	green  = ansi.Style{}.ForegroundColor(ansi.Green)
	cyan   = ansi.Style{}.ForegroundColor(ansi.Cyan)
)

func (p *Page) line(text string) { p.out.WriteString(strings.TrimRight(text, " ") + "\n") }

func (p *Page) heading(text string) {
	p.line("")
	p.paragraph("", text, bold)
}

// paragraph wraps text after a lead, and indents further lines to match.
func (p *Page) paragraph(lead, text string, style ansi.Style) {
	indent := ansi.StringWidth(lead)
	lines := []string{text}
	if p.width > 0 {
		lines = Wrap(text, max(min(p.width, maxProseWidth)-indent, 20))
	}
	for _, line := range lines {
		p.line(lead + style.Styled(line))
		lead = strings.Repeat(" ", indent)
	}
}

func (p *Page) paragraphs(lead string, texts []phrase.Text, style ansi.Style) {
	for _, text := range texts {
		p.paragraph(lead, text.String(), style)
	}
}

func (p *Page) hints(hints []phrase.Text) {
	if len(hints) > 0 {
		p.heading("To sharpen this")
		p.paragraphs("  ", hints, faint)
	}
}

// Wrap breaks plain text at spaces only, so that flags and addresses can be copied whole.
// A word longer than a line is split.
func Wrap(text string, width int) []string {
	var lines []string
	line, used := "", 0
	for word := range strings.SplitSeq(text, " ") {
		length := ansi.StringWidth(word)
		switch {
		case used == 0:
			line, used = word, length
		case used+1+length <= width:
			line, used = line+" "+word, used+1+length
		default:
			lines, line, used = append(lines, line), word, length
		}
		if used > width {
			parts := strings.Split(ansi.Hardwrap(line, width, true), "\n")
			lines, line = append(lines, parts[:len(parts)-1]...), parts[len(parts)-1]
			used = ansi.StringWidth(line)
		}
	}
	return append(lines, line)
}

// Shorten cuts the middle out of text, since an address is told apart by both its ends.
func Shorten(text string, width int) string {
	length := ansi.StringWidth(text)
	if length <= width {
		return text
	}
	head := ansi.Truncate(text, max(width-1, 0)/3, "")
	tail := ansi.TruncateLeft(text, length-(width-1-ansi.StringWidth(head)), "")
	if ansi.StringWidth(head)+1+ansi.StringWidth(tail) > width { // the cut fell inside a wide character
		tail = ansi.TruncateLeft(tail, 2, "")
	}
	return ansi.Truncate(head+"…"+tail, width, "")
}

// Bar draws a fraction in eighths of a cell, padded to width.
func Bar(fraction float64, width int) string {
	eighths := int(min(max(fraction, 0), 1)*float64(8*width) + 0.5)
	bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	return bar + strings.Repeat(" ", width-(eighths+7)/8)
}
