// Package timeline accounts for a run's time, and works out its critical path and use of slots.
package timeline

import (
	"cmp"
	"slices"
	"time"

	"tfgraph/graphload/run"
)

// Spans is a set of instants: sorted spans that do not overlap.
type Spans []run.Span

// Union sorts and merges spans in place.
func Union(spans []run.Span) Spans {
	spans = slices.DeleteFunc(spans, func(s run.Span) bool { return s.Duration() == 0 })
	slices.SortFunc(spans, func(a, b run.Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := spans[:0]
	for _, s := range spans {
		if n := len(merged); n > 0 && s.Start <= merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, s.End)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// Within is how much of the set lies in window.
func (set Spans) Within(window run.Span) time.Duration {
	first, _ := slices.BinarySearchFunc(set, window.Start, func(s run.Span, t time.Duration) int { return cmp.Compare(s.End, t) })
	var total time.Duration
	for _, s := range set[first:] {
		if s.Start >= window.End {
			break
		}
		total += run.Span{Start: max(s.Start, window.Start), End: min(s.End, window.End)}.Duration()
	}
	return total
}
