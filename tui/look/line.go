// Package look lays out text for the terminal view. Text carries a role and not a colour, so views
// know nothing of themes, and it can only be made by Role.Text, which removes control characters.
package look

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"tfgraph/analysis/phrase"
	"tfgraph/report/text"
)

type span struct {
	text     string
	width    int
	role     Role
	selected bool
	// graphic text is a picture, which reverse video would turn into its complement.
	graphic bool
	// solid, if set, fills the cells in a theme that needs no patterns.
	solid string
	click func() tea.Cmd
}

func (s span) with(text string) span {
	s.text, s.width = text, ansi.StringWidth(text)
	return s
}

// Line is a row of text. Its methods leave it unchanged.
type Line []span

// Text makes a line of any string, even one from an input.
func (r Role) Text(s string) Line { return Line{span{role: r}.with(phrase.Printable(s))} }

// Textf is Text with a format.
func (r Role) Textf(format string, args ...any) Line { return r.Text(fmt.Sprintf(format, args...)) }

// Short is Text with the middle cut out if it is wider than width.
func (r Role) Short(s string, width int) Line {
	return r.Text(text.Shorten(phrase.Printable(s), max(width, 1)))
}

// Repeat draws a glyph of one cell n times.
func (r Role) Repeat(glyph string, n int) Line {
	n = max(n, 0)
	return Line{{text: strings.Repeat(glyph, n), width: n, role: r}}
}

// Gap is n spaces.
func Gap(n int) Line { return Plain.Repeat(" ", n) }

// Join puts lines end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Dotted joins the parts that are not empty with a dot between them.
func Dotted(parts ...Line) Line {
	var joined Line
	for _, part := range parts {
		if joined != nil && part.Width() > 0 {
			joined = append(joined, Faint.Text(" · ")...)
		}
		if part.Width() > 0 {
			joined = append(joined, part...)
		}
	}
	return joined
}

// Width counts cells.
func (l Line) Width() (width int) {
	for _, s := range l {
		width += s.width
	}
	return width
}

func (l Line) String() string {
	var b strings.Builder
	for _, s := range l {
		b.WriteString(s.text)
	}
	return b.String()
}

// Clip ends a line that is wider than width with an ellipsis.
func (l Line) Clip(width int) Line {
	if l.Width() <= width {
		return l
	}
	var clipped Line
	for _, s := range l {
		if s.width >= width {
			return append(clipped, s.with(ansi.Truncate(s.text+"  ", max(width, 0), "…")))
		}
		clipped, width = append(clipped, s), width-s.width
	}
	return clipped
}

// Fit clips or pads to exactly width.
func (l Line) Fit(width int) Line {
	l = l.Clip(width)
	return Join(l, Gap(width-l.Width()))
}

// Right is Fit with the padding on the left.
func (l Line) Right(width int) Line {
	l = l.Clip(width)
	return Join(Gap(width-l.Width()), l)
}

// Spread puts two parts at the ends of a line. The left one gives way.
func Spread(left, right Line, width int) Line {
	return Join(left.Fit(width-right.Width()-1), Gap(1), right).Fit(width)
}

func (l Line) changed(change func(*span)) Line {
	l = slices.Clone(l)
	for i := range l {
		change(&l[i])
	}
	return l
}

// Select highlights the line.
func (l Line) Select() Line { return l.changed(func(s *span) { s.selected = true }) }

// Graphic marks the line as a picture.
func (l Line) Graphic() Line { return l.changed(func(s *span) { s.graphic = true }) }

// Solid lets a theme with enough colours to tell bars apart draw every cell as one glyph.
func (l Line) Solid(glyph string) Line { return l.changed(func(s *span) { s.solid = glyph }) }

// OnClick says what a click on the line does.
func (l Line) OnClick(do func() tea.Cmd) Line { return l.changed(func(s *span) { s.click = do }) }

// Click does what a click on column x does.
func (l Line) Click(x int) tea.Cmd {
	for _, s := range l {
		if x -= s.width; x < 0 {
			if s.click != nil {
				return s.click()
			}
			break
		}
	}
	return nil
}

// slice cuts by byte offsets into String.
func (l Line) slice(from, to int) Line {
	var part Line
	for _, s := range l {
		if start, end := max(from, 0), min(to, len(s.text)); start < end {
			part = append(part, s.with(s.text[start:end]))
		}
		from, to = from-len(s.text), to-len(s.text)
	}
	return part
}

// Skip drops the first n characters.
func (l Line) Skip(n int) Line {
	whole := l.String()
	for offset := range whole {
		if n--; n < 0 {
			return l.slice(offset, len(whole))
		}
	}
	return nil
}

// Mark highlights the bytes of String from one offset to another.
func (l Line) Mark(from, to int) Line {
	marked := l.slice(from, to).changed(func(s *span) { s.role = Match })
	return Join(l.slice(0, from), marked, l.slice(to, len(l.String())))
}

// Wrap breaks the line at spaces.
func (l Line) Wrap(width int) []Line {
	var lines []Line
	whole, offset := l.String(), 0
	for _, row := range text.Wrap(whole, max(width, 2)) {
		offset += max(strings.Index(whole[offset:], row), 0)
		lines = append(lines, l.slice(offset, offset+len(row)))
		offset = min(offset+len(row), len(whole))
	}
	return lines
}

// Hang wraps the line after a lead, and indents further rows to match.
func (l Line) Hang(lead Line, width int) []Line {
	lines := l.Wrap(width - lead.Width())
	for i := range lines {
		lines[i], lead = Join(lead, lines[i]), Gap(lead.Width())
	}
	return lines
}
