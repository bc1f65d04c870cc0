package look

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
)

// Role is what a piece of text is for.
type Role uint8

const (
	Plain Role = iota
	Strong
	Faint
	Border
	// Accent is for headings, keys and whatever has the focus.
	Accent
	// Badge is the current tab and the caret.
	Badge
	Address
	Code
	Problem
	Warning
	Good
	Heat
	Work
	Launch
	Estimate
	Match
	Removed
	roleCount
)

// Theme gives each role a style, plain and selected.
type Theme struct {
	plain, selected [roleCount]lipgloss.Style
	tuned           bool
}

type palette struct{ accent, cyan, red, orange, yellow, green, purple color.Color }

// Basic uses the terminal's own colours and reverse video. It suits any background, and NO_COLOR.
func Basic() *Theme {
	t := newTheme(palette{lipgloss.Blue, lipgloss.Cyan, lipgloss.Red, lipgloss.Red, lipgloss.Yellow, lipgloss.Green, lipgloss.Magenta})
	t.plain[Faint], t.plain[Border] = t.plain[Faint].Faint(true), t.plain[Border].Faint(true)
	for role, style := range t.plain {
		t.selected[role] = style.UnsetForeground().Faint(false).Reverse(!style.GetReverse())
	}
	return t
}

// Tuned is for a terminal that has said whether it is dark, and has at least 256 colours.
func Tuned(dark bool) *Theme {
	pick := func(onLight, onDark string) color.Color {
		return lipgloss.LightDark(dark)(lipgloss.Color(onLight), lipgloss.Color(onDark))
	}
	t := newTheme(palette{
		accent: pick("#1f5fc4", "#79a8ff"), cyan: pick("#00707d", "#6fd3de"), red: pick("#c4262e", "#ff7b80"),
		orange: pick("#c2560c", "#ffa35c"), yellow: pick("#8a6500", "#e8c66a"), green: pick("#1c7a35", "#86d68b"),
		purple: pick("#7d3fc4", "#c9a2ff"),
	})
	t.tuned = true
	t.plain[Faint] = t.plain[Faint].Foreground(pick("#666d79", "#8d95a5"))
	t.plain[Border] = t.plain[Border].Foreground(pick("#b4bac4", "#474e5e"))
	for role, style := range t.plain {
		if t.selected[role] = style; !style.GetReverse() {
			t.selected[role] = style.Background(pick("#dde7f8", "#2b3650"))
		}
	}
	return t
}

func newTheme(p palette) *Theme {
	in := lipgloss.NewStyle().Foreground
	return &Theme{plain: [roleCount]lipgloss.Style{
		Strong: lipgloss.NewStyle().Bold(true), Accent: in(p.accent).Bold(true), Badge: in(p.accent).Bold(true).Reverse(true),
		Address: in(p.cyan), Code: in(p.green).Bold(true), Problem: in(p.red).Bold(true), Warning: in(p.yellow),
		Good: in(p.green), Heat: in(p.orange), Work: in(p.accent), Launch: in(p.purple), Estimate: in(p.purple).Italic(true),
		Match: in(p.yellow).Reverse(true), Removed: in(p.red).Strikethrough(true),
	}}
}

func (t *Theme) highlights(s span) bool { return s.selected && (t.tuned || !s.graphic) }

// Paint writes a screen with its escape sequences.
func (t *Theme) Paint(lines []Line) string {
	var screen, run strings.Builder
	for y, line := range lines {
		if y > 0 {
			screen.WriteByte('\n')
		}
		for i, s := range line {
			if s.solid != "" && t.tuned {
				s.text = strings.Repeat(s.solid, s.width)
			}
			if run.WriteString(s.text); i+1 < len(line) && line[i+1].role == s.role && t.highlights(line[i+1]) == t.highlights(s) {
				continue
			}
			switch {
			case run.Len() == 0:
			case t.highlights(s):
				screen.WriteString(t.selected[s.role].Render(run.String()))
			case s.role == Plain:
				screen.WriteString(run.String())
			default:
				screen.WriteString(t.plain[s.role].Render(run.String()))
			}
			run.Reset()
		}
	}
	return screen.String()
}
