package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/run"
)

// minSilentLockWait is longer than a slow backend takes for one uncontended attempt.
const minSilentLockWait = 3 * time.Second

// lockAttemptTime is when Terraform makes attempt n, from 0: it sleeps 1, 2, 4, 8, then 16 s each time.
func lockAttemptTime(n int) time.Duration {
	const doublings = 4
	if n <= doublings {
		return (1<<n - 1) * time.Second
	}
	return lockAttemptTime(doublings) + time.Duration(n-doublings)*16*time.Second
}

// lockAttemptAfter is the first attempt that is not before a wait has passed.
func lockAttemptAfter(wait time.Duration) int {
	n := 0
	for lockAttemptTime(n) < wait {
		n++
	}
	return n
}

func findStateLock(c *runCase, f *Finding) bool {
	lock := c.Lock
	waited := timeline.LockWait(c.Run).Duration()
	attempts := len(lock.Attempts)
	// A console says that it is acquiring the lock whenever that takes 0.4 s, and never that it has.
	neverHad := lock.Awaited() && !c.CutShort && len(c.Phases)+len(c.Prompts) == 0 && c.Outcome == run.Unfinished
	f.decisive = lock.Refused != nil || neverHad
	if !f.decisive && (attempts < 2 && waited < minSilentLockWait || waited < time.Second) {
		return false
	}
	if c.weigh(f, waited, Measured); !c.Detail.IsLog() {
		if f.Basis = Untimed; lock.Refused == nil {
			f.Severity = Note
		}
	}

	tries := phrase.New(" in {}", phrase.Plural(attempts, "attempt"))
	if f.Facts.Attempts = attempts; attempts == 0 {
		if tries = (phrase.Text{}); waited > 0 {
			f.detail(phrase.New("This backend logs no attempts. By Terraform's schedule there were about {}.", phrase.Count(1+lockAttemptAfter(waited*9/10))))
		}
	}
	switch {
	case lock.Acquired != nil:
		f.Summary = phrase.New("{} went to waiting for the state lock, which it got{}.", c.shareOfRun(waited), tries)
	case lock.Refused != nil && waited >= time.Second:
		f.Summary = phrase.New("It could not get the state lock{}, and gave up after {}.", tries, phrase.Duration(waited))
	case lock.Refused != nil:
		f.Summary = phrase.New("It could not get the state lock{}.", tries)
	default:
		f.Summary = phrase.New("It had not got the state lock{} when the input ends: it was refused, or was still waiting.", tries)
	}
	c.describeAttempts(f)
	released := c.describeHolder(f)
	c.adviseOnLock(f, waited, released)
	return true
}

func (c *runCase) describeAttempts(f *Finding) {
	lock := c.Lock
	var gaps []phrase.Arg
	for i := 1; i < len(lock.Attempts); i++ {
		gap := lock.Attempts[i].At - lock.Attempts[i-1].At
		gaps, f.Facts.Gaps = append(gaps, phrase.Duration(gap)), append(f.Facts.Gaps, phrase.Round(gap.Seconds()))
	}
	if lock.Requested != nil {
		f.cite(lock.Requested.Position, phrase.New("the lock is requested"))
	}
	if len(gaps) > 0 {
		f.detail(phrase.New("The pauses between attempts were {}.", phrase.List(gaps, 12)))
		f.cite(lock.Attempts[len(gaps)].Position, phrase.New("the last attempt"))
	}
	if lock.Refused != nil {
		f.cite(*lock.Refused, phrase.New("the refusal"))
	}
}

// describeHolder names whoever held the lock, from a console or from other runs that held one at the
// time. It returns how long after the request the last of those let go, or Unknown.
func (c *runCase) describeHolder(f *Finding) (released time.Duration) {
	released = run.Unknown
	holder := c.Lock.Holder
	wait := timeline.LockWait(c.Run)
	from, to := c.Start.Add(wait.Start), c.Start.Add(wait.End)
	for _, other := range c.inquiry.cases {
		if other == c || !other.Detail.IsLog() || !c.Detail.IsLog() || other.Unit != c.Unit {
			continue
		}
		overlaps := func(s run.Span) bool {
			return !other.Start.Add(s.Start).After(to) && !other.Start.Add(s.End).Before(from)
		}
		if holder.Who == "" && overlaps(timeline.LockWait(other.Run)) {
			holder = other.Lock.Holder // another waiter was told who it is
		}
		if other.Lock.Acquired == nil {
			continue
		}
		held := run.Span{Start: other.Lock.Acquired.At, End: other.Duration}
		if other.Lock.Released != nil {
			held.End = other.Lock.Released.At
		}
		if !overlaps(held) {
			continue
		}
		f.detail(phrase.New("Run {} ({}) held a lock from {} to {} UTC; logs do not show whether it is of the same state.",
			phrase.Count(other.number), phrase.Private(other.File), phrase.Clock(other.Start.Add(held.Start)), phrase.Clock(other.Start.Add(held.End))))
		f.cite(other.Lock.Acquired.Position, phrase.New("run {} gets the lock", phrase.Count(other.number)))
		if holder.Who == "" {
			holder.Who = other.Lock.Owner
		}
		if other.Lock.Released != nil {
			released = max(released, other.Start.Add(held.End).Sub(from))
		}
	}
	if f.Facts.Holder = holder.Who; holder.Who != "" {
		by := phrase.New("It was held by {}", phrase.Private(holder.Who))
		if !holder.Since.IsZero() {
			by = phrase.New("{}, since {} UTC", by, phrase.Clock(holder.Since))
		}
		f.Summary = f.Summary.Then(phrase.New("{}.", by))
	} else if released == run.Unknown && c.Lock.Refused == nil {
		f.detail(phrase.New("A log does not name the holder. The console of a run that was refused does, and the holder's own log shows when it let go."))
	}
	return released
}

func (c *runCase) adviseOnLock(f *Finding, waited, released time.Duration) {
	// The margin covers the time that the attempts themselves take.
	const margin = 5 * time.Second
	switch {
	case c.Lock.HTTP && c.engine.Traits().HTTPLockIgnoresTimeout:
		f.advise(phrase.New("On {} the http backend fails at once, whatever `-lock-timeout` says. Retry the whole command, or upgrade.", phrase.Release(c.engine)))
	case c.Lock.Acquired != nil:
		f.Facts.LockTimeout = (waited + margin).Round(time.Second).Seconds()
		f.advise(phrase.New("`-lock-timeout={}` was enough for this wait. To avoid it, queue the jobs of one state in CI, so that they do not start together.",
			phrase.Flag((waited + margin).Round(time.Second))))
	case released != run.Unknown:
		enough := lockAttemptTime(lockAttemptAfter(released)) + margin
		f.Facts.LockTimeout = enough.Seconds()
		f.advise(phrase.New("`-lock-timeout={}` would have sufficed: the other run let go after {}.", phrase.Flag(enough), phrase.Duration(released)))
	default:
		f.advise(phrase.New("Set `-lock-timeout` (now {}) above the length of the longest run on this state. With the holder's log, tfgraph says what would have sufficed.",
			phrase.Flag(c.Command.LockTimeout)))
	}
	if c.Command.Name == "plan" {
		f.advise(phrase.New("For a speculative plan that will never be applied, `-lock=false` is safe. Never use it for an apply."))
	}
	if id := c.Lock.Holder.ID; id != "" && released == run.Unknown {
		f.advise(phrase.New("Only if you are sure that the holder has died: `{} force-unlock {}`.", phrase.Binary(c.engine), phrase.Private(id)))
	}
}
