package tui

import (
	"cmp"
	"strings"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
	"tfgraph/graphload/workdir"
	"tfgraph/tui/look"
)

// Measured times are plain, estimates have a tilde and a role of their own, and unknown ones are a question mark.

func measured(d time.Duration) look.Line {
	if d == run.Unknown {
		return look.Faint.Text("?")
	}
	return look.Plain.Text(phrase.FormatSeconds(d.Seconds()))
}

func estimated(seconds float64) look.Line {
	return look.Estimate.Text("~" + strings.TrimPrefix(phrase.FormatSeconds(seconds), "<"))
}

func (r *ranking) cost(seconds float64) look.Line {
	switch {
	case r.Run == nil:
		return estimated(seconds)
	case seconds == 0:
		return look.Faint.Text("0 s")
	}
	return look.Plain.Text(phrase.FormatSeconds(seconds))
}

func (r *ranking) basis() look.Line {
	if r.Run == nil {
		return look.Estimate.Text("~ forecast")
	}
	return look.Faint.Text("measured")
}

func (r *ranking) share(seconds float64) look.Line {
	return look.Faint.Text(phrase.FormatPercent(r.Share(seconds)))
}

func count(n int) look.Line { return look.Plain.Text(phrase.FormatCount(n)) }

// costBar draws seconds against the most that any row has.
func costBar(seconds, most float64, width int) look.Line {
	return thinBar(look.Heat, seconds/cmp.Or(most, 1), width).Fit(width)
}

// gauge draws progress on a track.
func gauge(share float64, width int) look.Line {
	done := thinBar(look.Work, share, width)
	return look.Join(done, look.Border.Repeat("─", width-done.Width()))
}

// thinBar draws in halves of a cell. Full blocks on adjacent rows would run together.
func thinBar(role look.Role, share float64, width int) look.Line {
	halves := clamp(int(share*float64(2*width)+0.8), 0, 2*width)
	return look.Join(role.Repeat("━", halves/2), role.Repeat("╸", halves%2))
}

func sourceLine(source *workdir.Source) look.Line {
	if source == nil {
		return nil
	}
	return look.Faint.Textf("%s:%d", source.File, source.Line)
}

// ink is how a kind of time is drawn. Glyphs differ as well as colours, for terminals without any.
type ink struct {
	role  look.Role
	glyph string
	solid bool
}

func solid(role look.Role, glyph string) ink { return ink{role: role, glyph: glyph, solid: true} }

func sign(role look.Role, glyph string) ink { return ink{role: role, glyph: glyph} }

func (i ink) draw(cells int) look.Line { return i.drawAs("▆", cells) }

func (i ink) drawAs(solidGlyph string, cells int) look.Line {
	if i.solid {
		return i.role.Repeat(i.glyph, cells).Solid(solidGlyph)
	}
	return i.role.Repeat(i.glyph, cells)
}

func (i ink) legend(name string) look.Line {
	return look.Join(i.drawAs("■", 1), look.Faint.Text(" "+name))
}

var categoryInks = [timeline.CategoryCount]ink{
	timeline.Prompt:      solid(look.Warning, "╲"),
	timeline.Lock:        solid(look.Problem, "╱"),
	timeline.Building:    solid(look.Heat, "▓"),
	timeline.Saving:      solid(look.Good, "▃"),
	timeline.Providers:   solid(look.Work, "▆"),
	timeline.Launching:   solid(look.Launch, "▒"),
	timeline.Unexplained: sign(look.Warning, "?"),
	timeline.Evaluating:  solid(look.Address, "■"),
	timeline.Setup:       solid(look.Faint, "▁"),
}

// flow sets items side by side, on as many lines as they need.
func flow(items []look.Line, width int) []look.Line {
	const gap = 3
	var lines []look.Line
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+gap+item.Width() <= width {
			lines[last] = look.Join(lines[last], look.Gap(gap), item)
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}
