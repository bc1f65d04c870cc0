package timeline

import (
	"regexp"
	"slices"
	"time"

	"tfgraph/graphload/run"
)

// Series is one request failing again and again.
type Series struct {
	// Span runs from the first failure to the last attempt, as far as the log shows them.
	run.Span
	Retries []run.Retry
	// GaveUp is set if the client library said that it had run out of attempts.
	GaveUp bool
}

var (
	// Providers poll with reads, and confirm a delete by its NotFound.
	expectedCode = regexp.MustCompile(`NotFound|NoSuch|NotExist|Unknown|^404$`)
	readRequest  = regexp.MustCompile(`(^|/)(Describe|Get|List|Head)`)
)

// maxRetryGap is longer than any client library sleeps.
const maxRetryGap = 6 * time.Minute

// RetrySeries groups a run's retries by the request that they repeat.
func RetrySeries(r *run.Run) []Series {
	type key struct {
		provider, call, request string
		kind                    run.RetryKind
	}
	var all []Series
	open := map[key][]int{}
	throttled := map[string]int{} // each call's latest such series
	for _, retry := range r.Retries {
		if retry.Kind == run.Refused && (expectedCode.MatchString(retry.Code) || readRequest.MatchString(retry.Request)) {
			continue
		}
		k := key{retry.Provider, retry.CallID, retry.Request, retry.Kind}
		if retry.Kind == run.Exhausted { // this line does not name the request
			if i, found := throttled[retry.CallID]; found {
				all[i].GaveUp = true
			}
			continue
		}
		const concurrent = 64 // more series than can be under way at once
		recent := open[k][max(len(open[k])-concurrent, 0):]
		i := continued(all, recent, retry, r.Tick)
		if i < 0 {
			i, open[k], all = len(all), append(recent, len(all)), append(all, Series{})
		}
		if all[i].Retries = append(all[i].Retries, retry); retry.Kind == run.Throttled {
			throttled[retry.CallID] = i
		}
	}
	all = slices.DeleteFunc(all, func(s Series) bool { return s.Kind() == run.Refused && !s.repeats() })
	all = withoutEchoes(all)
	for i := range all {
		first, last := all[i].Retries[0], all[i].Last()
		all[i].Span = run.Span{Start: first.At, End: min(last.At+last.Sleep, r.Duration)}
	}
	return all
}

// withoutEchoes drops a series of 429 responses if the client library logged its retries of them too.
func withoutEchoes(all []Series) []Series {
	type moment struct {
		provider string
		second   time.Duration
	}
	retried := map[moment]bool{}
	for _, s := range all {
		if first := s.Retries[0]; first.Kind == run.Throttled {
			retried[moment{first.Provider, first.At / time.Second}] = true
		}
	}
	return slices.DeleteFunc(all, func(s Series) bool {
		first := s.Retries[0]
		second := first.At / time.Second
		return first.Kind == run.Refused && first.Code == "429" && (retried[moment{first.Provider, second}] || retried[moment{first.Provider, second + 1}])
	})
}

// continued returns the series that retry best continues, or -1.
func continued(all []Series, candidates []int, retry run.Retry, tick time.Duration) int {
	best, bestMiss := -1, maxRetryGap
	for _, i := range candidates {
		last := all[i].Last()
		miss := retry.At - last.At - last.Sleep
		switch {
		case retry.Attempt > 0 && retry.Attempt != last.Attempt+1:
		case retry.Sleep < last.Sleep, miss < -tick-last.Sleep/10: // backoff only grows, and a sleeper makes no attempt
		case retry.Sleep > 0 && miss > 30*time.Second:
		case miss < bestMiss:
			best, bestMiss = i, miss
		}
	}
	return best
}

// repeats tells one request refused again from several refused once each. Without a call's
// ID, only a number of refusals with ever longer pauses shows that.
func (s *Series) repeats() bool {
	if s.Last().CallID != "" {
		return len(s.Retries) > 1
	}
	gaps := s.Gaps()
	return len(gaps) > 1 && gaps[len(gaps)-1] >= max(gaps[0], time.Second)
}

// Kind is the same for all the series' retries.
func (s *Series) Kind() run.RetryKind { return s.Retries[0].Kind }

// Last is the latest retry.
func (s *Series) Last() run.Retry { return s.Retries[len(s.Retries)-1] }

// Gaps returns the announced sleeps, or else the pauses between the lines.
func (s *Series) Gaps() []time.Duration {
	var gaps []time.Duration
	for i, retry := range s.Retries {
		if retry.Sleep > 0 {
			gaps = append(gaps, retry.Sleep)
		} else if i > 0 {
			gaps = append(gaps, retry.At-s.Retries[i-1].At)
		}
	}
	return gaps
}
