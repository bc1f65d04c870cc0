package ticket

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
	"tfgraph/report/picture"
)

const (
	maxLanes = 20
	// minBar is about two pixels. Narrower bars that touch are merged, which bounds a chart's size.
	minBar = 0.25
)

// track collects one row's bars, in order of time.
type track struct {
	Row
	length time.Duration
	// merged counts the narrow bars in the last one.
	merged int
}

func (t *track) add(span run.Span, tone Tone, label string) {
	percent := func(d time.Duration) float64 { return 100 * float64(d) / float64(t.length) }
	label = picture.Shorten(label, maxName)
	bar := Bar{Left: percent(span.Start), Width: percent(span.Duration()), Tone: tone, Label: label}
	bar.Tip = fmt.Sprintf("%s: %s, at %s", label, phrase.FormatSeconds(span.Duration().Seconds()), phrase.FormatSeconds(span.Start.Seconds()))
	if bar.Width >= minBar {
		t.Bars, t.merged = append(t.Bars, bar), 0
		return
	}
	if t.merged > 0 {
		if last := &t.Bars[len(t.Bars)-1]; bar.Left <= last.Left+last.Width+minBar {
			t.merged++
			last.Width, last.Label, last.Tip = max(last.Width, bar.Left+bar.Width-last.Left), "", phrase.FormatCount(t.merged)+" short ones"
			return
		}
	}
	t.Bars, t.merged = append(t.Bars, bar), 1
}

func (b *builder) timeline(r *explain.Run) *Chart {
	if r.Duration <= 0 {
		return nil
	}
	var tracks []*track
	newTrack := func(label string) *track {
		tracks = append(tracks, &track{Row: Row{Label: label}, length: r.Duration})
		return tracks[len(tracks)-1]
	}
	phases, steps, waits, retries := newTrack("phases"), newTrack("graph steps"), newTrack("waits"), newTrack("retries")
	for i := range r.Phases {
		phase, tone := &r.Phases[i], toneBuild
		if phase.Walk {
			tone = toneWalk
		}
		phases.add(phase.Span, tone, phaseLabel(phase))
		for _, step := range phase.Steps {
			if step.Duration() > 0 && step.Name != "" {
				steps.add(step.Span, toneBuild, b.names.Term(phrase.StepName, step.Name))
			}
		}
	}
	if wait := timeline.LockWait(r.Run); wait.Duration() > r.Duration/100 {
		waits.add(wait, toneWait, timeline.Lock.String())
	}
	for _, prompt := range r.Prompts {
		waits.add(prompt.Span, toneWait, timeline.Prompt.String())
	}
	for _, retry := range r.Retries {
		retries.add(run.Span{Start: retry.At, End: retry.At}, toneTrouble, "a failed attempt")
	}

	if r.TimesOperations() {
		ops := slices.Clone(r.Operations)
		slices.SortStableFunc(ops, func(a, b run.Operation) int { return cmp.Compare(a.Started, b.Started) })
		lanes, used := timeline.Lanes(ops, r.Duration)
		var slots []*track
		for i := range min(used, maxLanes) {
			slots = append(slots, newTrack(fmt.Sprint("slot ", i+1)))
		}
		if used > maxLanes {
			slots[maxLanes-1].Label += fmt.Sprint(" of ", used)
		}
		for i, op := range ops {
			tone := toneWork
			if op.Failed || !op.Finished() {
				tone = toneTrouble
			}
			if lanes[i] >= 0 && lanes[i] < maxLanes {
				slots[lanes[i]].add(op.Slot(r.Duration), tone, strings.TrimSpace(b.names.Address(op.Address)+" "+string(op.Action)))
			}
		}
	}
	return chartOf(tracks, r.Duration)
}

func chartOf(tracks []*track, length time.Duration) *Chart {
	chart := &Chart{}
	used := map[Tone]bool{}
	for _, t := range tracks {
		if len(t.Bars) > 0 {
			chart.Rows = append(chart.Rows, t.Row)
		}
		for _, bar := range t.Bars {
			used[bar.Tone] = true
		}
	}
	if len(chart.Rows) == 0 {
		return nil
	}
	chart.Legend = slices.DeleteFunc([]Bar{
		{Tone: toneBuild, Label: "building a graph"}, {Tone: toneWalk, Label: "walking it"}, {Tone: toneWork, Label: "operation"},
		{Tone: toneWait, Label: "waiting"}, {Tone: toneTrouble, Label: "failed or unfinished"},
	}, func(entry Bar) bool { return !used[entry.Tone] })
	for left := 0.0; left <= 100; left += 25 {
		chart.Ticks = append(chart.Ticks, Tick{Left: left, Label: phrase.FormatSeconds(length.Seconds() * left / 100)})
	}
	return chart
}
