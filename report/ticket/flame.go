package ticket

import (
	"fmt"
	"slices"
	"strings"

	"tfgraph/analysis/phrase"
	"tfgraph/report/costs"
	"tfgraph/report/picture"
)

const maxFlameDepth = 12

func (b *builder) flame() {
	profile, err := costs.Of(b.results, b.names)
	root := profile.Tree()
	if err != nil || root.Seconds == 0 { // nothing has a cost to draw
		return
	}
	intro, about := "The forecast for each module and what is in it.", "≈ "
	if profile.RunSeconds > 0 {
		intro, about = "The measured time that each module caused, and what in it did.", ""
	}
	chart := &Chart{Legend: []Bar{{Tone: toneBuild, Label: "module"}, {Tone: toneWork, Label: "resource, output or other block, or many narrow bars"}}}
	var place func(frame *costs.Frame, depth int, left float64)
	place = func(frame *costs.Frame, depth int, left float64) {
		if depth == len(chart.Rows) {
			chart.Rows = append(chart.Rows, Row{})
		}
		children, share := frame.Children(), frame.Seconds/root.Seconds
		bar := Bar{Left: left, Width: 100 * share, Tone: toneWork, Label: picture.Shorten(frame.Name, maxName)}
		bar.Tip = fmt.Sprintf("%s: %s%s, %s", bar.Label, about, phrase.FormatSeconds(frame.Seconds), phrase.FormatPercent(share))
		if len(children) > 0 || strings.HasPrefix(frame.Name, "module.") { // a narrow bar has room for little more than a pseudonym
			bar.Tone, bar.Label = toneBuild, strings.TrimPrefix(bar.Label, "module.")
		}
		chart.Rows[depth].Bars = append(chart.Rows[depth].Bars, bar)
		if depth == maxFlameDepth {
			return
		}
		for _, child := range foldNarrow(children, root.Seconds*minBar/200) {
			place(child, depth+1, left)
			left += 100 * child.Seconds / root.Seconds
		}
	}
	root.Name = "all nodes, " + about + phrase.FormatSeconds(root.Seconds)
	place(root, 0, 0)
	b.section(Section{Title: "Time by module", Intro: words(intro + " Point at a bar for its figures."), Chart: chart})
}

// foldNarrow makes one frame of all that take less than least seconds, if together they take more.
func foldNarrow(frames []*costs.Frame, least float64) []*costs.Frame {
	wide := slices.IndexFunc(frames, func(f *costs.Frame) bool { return f.Seconds < least })
	if wide < 0 {
		return frames
	}
	rest := &costs.Frame{Name: phrase.FormatCount(len(frames)-wide) + " more"}
	for _, f := range frames[wide:] {
		rest.Seconds += f.Seconds
	}
	if rest.Seconds < least {
		return frames[:wide]
	}
	return append(frames[:wide], rest)
}
