package explain

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
)

// retried is an operation's retries. series is the longest, and took covers them all.
type retried struct {
	series timeline.Series
	// owners has one operation if the log settles which it was.
	owners   []*run.Operation
	took     time.Duration
	attempts int
	// failed is set if the retries did not help, and ongoing if the input ends during them.
	failed, ongoing bool
}

func (r *retried) blocksDelete() bool {
	request := strings.ToLower(r.series.Last().Request)
	deletes := len(r.owners) > 0 && r.owners[0].Action == run.ActionDelete || len(r.owners) == 0 && strings.Contains(request, "delete")
	return r.series.Kind() == run.Refused && deletes && !r.throttled()
}

func (r *retried) throttled() bool {
	code := r.series.Last().Code
	return code == "429" || strings.Contains(code, "Throttl") || strings.Contains(code, "LimitExceeded") || strings.Contains(code, "TooMany")
}

// subject names the operation, or says how little is known about it.
func (r *retried) subject() phrase.Arg {
	switch last := r.series.Last(); {
	case len(r.owners) == 1:
		return phrase.Address(r.owners[0].Address)
	case len(r.owners) > 1:
		return phrase.New("one of {}", phrase.List(phrase.Addresses(r.addresses()), 3))
	case last.Provider != "":
		return phrase.New("a request of the {} provider", phrase.Term{Kind: phrase.ProviderName, Name: last.Provider})
	}
	return phrase.New("a provider's request")
}

func (r *retried) addresses() []string {
	var addresses []string
	for _, op := range r.owners {
		addresses = append(addresses, op.Address)
	}
	return addresses
}

// gatherRetries returns the retried operations, the costliest first.
func (c *runCase) gatherRetries() []retried {
	series := timeline.RetrySeries(c.Run)
	if len(series) == 0 {
		return nil
	}
	owners := timeline.NewOwners(c.Run)
	var all []retried
	index := map[*run.Operation]int{}
	spans := map[int][]run.Span{}
	for _, s := range series {
		r := retried{series: s, owners: owners.Of(&s)}
		span := c.settle(&r)
		i, seen := len(all), false
		if len(r.owners) == 1 {
			if i, seen = index[r.owners[0]]; !seen {
				i, index[r.owners[0]] = len(all), len(all)
			}
		}
		switch {
		case !seen:
			all = append(all, r)
		case r.attempts > all[i].attempts:
			all[i] = r
		}
		spans[i] = append(spans[i], span)
	}
	for i := range all {
		all[i].took = timeline.Union(spans[i]).Within(run.Span{End: c.Duration})
	}
	slices.SortStableFunc(all, func(a, b retried) int { return cmp.Compare(b.took, a.took) })
	return all
}

// settle works out how a series ended, and returns the time that it cost.
// The log shows failures only, so a success is inferred from the operation's end.
func (c *runCase) settle(r *retried) run.Span {
	s := &r.series
	span, last := s.Span, s.Last()
	var lastGap time.Duration
	if gaps := s.Gaps(); len(gaps) > 0 {
		lastGap = gaps[len(gaps)-1]
	}
	// A series that ended long before its operation did is not why that failed or hung.
	reach := span.End + 2*lastGap + 5*time.Second
	end := c.Duration
	r.failed, r.ongoing = s.GaveUp, c.Outcome == run.Unfinished && end <= reach
	if len(r.owners) > 0 {
		op := r.owners[0]
		end = op.Work(c.Duration).End
		r.failed = r.failed || end <= reach && slices.ContainsFunc(r.owners, func(op *run.Operation) bool { return op.Failed })
		r.ongoing = r.ongoing && !op.Finished()
		if last.Kind == run.Throttled && last.Sleep == 0 { // logged after a first sleep of a second or two
			span.Start = max(op.Called, span.Start-2*time.Second)
		}
	} else {
		r.failed = r.failed || c.Outcome == run.Failed && end <= reach
	}
	// A client library says when it gives up, or first retries several times. After one retry, the failure is another's.
	if last.Kind == run.Throttled && !s.GaveUp && len(s.Retries) < 3 {
		r.failed = false
	}
	if last.Kind == run.Refused && !r.failed { // the attempt that succeeded, or is yet to come, follows one more pause
		span.End = min(end, span.End+lastGap+lastGap/10)
	}

	r.attempts = len(s.Retries)
	loggedAfterSleep := last.Kind == run.Throttled && last.Sleep == 0
	if loggedAfterSleep || !r.ongoing && (!r.failed || last.Kind == run.Throttled) {
		r.attempts++
	}
	return span
}

// reportRetries fills in what blocked deletes and other retries have in common. It returns the costliest.
func (c *runCase) reportRetries(f *Finding, wanted func(*retried) bool) *retried {
	const problemRetryTime = 10 * time.Second
	var worst *retried
	all := c.retried()
	for i := range all {
		if r := &all[i]; wanted(r) && (worst == nil || r.failed && !worst.failed) {
			worst = r
		}
	}
	if worst == nil {
		return nil
	}
	f.decisive = worst.failed || worst.ongoing && !c.CutShort && worst.attempts > 2
	if c.weigh(f, worst.took, Measured); worst.took < max(time.Second, 2*c.Tick) && !f.decisive {
		return nil
	}
	if worst.took >= problemRetryTime {
		f.Severity = Problem
	}
	f.Subjects = worst.addresses()
	for i := range all {
		r := &all[i]
		if !wanted(r) {
			continue
		}
		for _, op := range r.owners {
			c.claimedOperations[op] = c.claimedOperations[op] || r.ongoing || 3*r.took >= op.Work(c.Duration).Duration()
		}
		if r != worst && r.took >= worst.took/10 && len(f.Details) < 5 {
			f.Subjects = append(f.Subjects, slices.DeleteFunc(r.addresses(), func(a string) bool { return slices.Contains(f.Subjects, a) })...)
			f.detail(phrase.New("Also {}: {} in {}.", r.subject(), phrase.Plural(r.attempts, "attempt"), phrase.Duration(r.took)))
		}
	}

	f.Subjects = f.Subjects[:min(len(f.Subjects), maxSubjects)]

	var gaps []phrase.Arg
	for _, gap := range worst.series.Gaps() {
		gaps, f.Facts.Gaps = append(gaps, phrase.Duration(gap)), append(f.Facts.Gaps, phrase.Round(gap.Seconds()))
	}
	if len(gaps) > 0 {
		f.Details = slices.Insert(f.Details, 0, phrase.New("The log shows pauses of {}.", phrase.List(gaps, 12)))
	}
	if len(worst.owners) != 1 {
		f.detail(phrase.New("Providers log no address with a retry, and this log's times do not single one out. The lines cited may show which object it was."))
	}
	f.Facts.Attempts, f.Facts.Exhausted = worst.attempts, worst.failed
	f.cite(worst.series.Retries[0].Position, phrase.New("the first retry"))
	if len(worst.series.Retries) > 1 {
		f.cite(worst.series.Last().Position, phrase.New("the last retry"))
	}
	return worst
}

func (r *retried) ending() phrase.Text {
	switch {
	case r.failed:
		return phrase.New("then the backoff ran out and it failed")
	case r.ongoing:
		return phrase.New("and it was still trying when the log ends")
	}
	return phrase.New("then the request went through")
}
