package explain

import (
	"slices"
	"time"

	"tfgraph/analysis/phrase"
)

const minLockstepRetries = 3

// marcher is one run's series of retries.
type marcher struct {
	*runCase
	*retried
}

func (m marcher) at(i int) time.Time { return m.Start.Add(m.series.Retries[i].At) }

// findLockstepRetries looks for runs that retry at the same moments, and so keep colliding.
func findLockstepRetries(s *inquiry) []Finding {
	const seriesPerRun = 20
	var all []marcher
	for _, c := range s.cases {
		retries := c.retried()
		for i := range retries[:min(len(retries), seriesPerRun)] {
			if len(retries[i].series.Retries) >= minLockstepRetries {
				all = append(all, marcher{c, &retries[i]})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b marcher) int { return a.at(0).Compare(b.at(0)) })
	var group []marcher
	for i, first := range all {
		candidate := []marcher{first}
		for _, other := range all[i+1:] {
			if other.at(0).Sub(first.at(0)) > 3*time.Second {
				break
			}
			sameRun := func(m marcher) bool { return m.runCase == other.runCase }
			if inStep(first, other) && !slices.ContainsFunc(candidate, sameRun) {
				candidate = append(candidate, other)
			}
		}
		if len(candidate) > len(group) {
			group = candidate
		}
	}
	if len(group) < 2 {
		return nil
	}

	f := Finding{Severity: Problem, Facts: Facts{Runs: len(group), Attempts: group[0].attempts}}
	var spread, longest time.Duration
	failures := 0
	for _, m := range group {
		spread = max(spread, m.at(0).Sub(group[0].at(0)), m.Tick)
		f.Subjects = append(f.Subjects, slices.DeleteFunc(m.addresses(), func(a string) bool { return slices.Contains(f.Subjects, a) })...)
		f.cite(m.series.Retries[0].Position, phrase.New("run {} first retries, at {} UTC", phrase.Count(m.number), phrase.Clock(m.at(0))))
		if longest = max(longest, m.took); m.failed {
			failures++
		}
	}
	f.took(longest, Measured)
	f.decisive = failures > 0
	f.Summary = phrase.New("{} retried at the same moments, within {} of each other: their backoff has no jitter, so they collide again each time. {} of them failed.",
		phrase.Plural(len(group), "run"), phrase.Duration(spread), phrase.Count(failures))
	f.advise(
		phrase.New("Stagger the jobs' starts by several seconds, or run them one after another."),
		phrase.New("Better, let one configuration own the object that they all change."))
	return []Finding{f}
}

// inStep reports whether two series keep the offset with which they began.
func inStep(a, b marcher) bool {
	const drift, maxOffset = 300 * time.Millisecond, time.Second
	tick := max(a.Tick, b.Tick)
	offset := b.at(0).Sub(a.at(0))
	twoCopies := tick < time.Second && a.Start.Equal(b.Start) && a.Duration == b.Duration
	if offset > maxOffset+tick || a.series.Kind() != b.series.Kind() || twoCopies {
		return false
	}
	for i := range min(len(a.series.Retries), len(b.series.Retries)) {
		if (b.at(i).Sub(a.at(i)) - offset).Abs() > drift+tick {
			return false
		}
	}
	return true
}
