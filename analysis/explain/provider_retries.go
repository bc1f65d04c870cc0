package explain

import (
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
)

func findProviderRetries(c *runCase, f *Finding) bool {
	r := c.reportRetries(f, func(r *retried) bool { return !r.blocksDelete() })
	if r == nil {
		return false
	}
	var why phrase.Text
	switch last := r.series.Last(); {
	case last.Kind == run.Conflict:
		why = phrase.New("whose writes lost to concurrent changes of the same policy")
		f.advise(
			phrase.New("Let one configuration own the policy, or run the jobs that change it one after another."),
			phrase.New("Running it again is safe: each attempt reads the policy afresh."))
	case last.Kind == run.Refused && !r.throttled():
		why = phrase.New("which the service kept refusing with {}", phrase.Term{Kind: phrase.ErrorCode, Name: last.Code})
		f.advise(phrase.New("The provider expects this error to pass, as it does while a new role or key spreads. If it never does, the argument that it names is wrong."))
	default:
		why = phrase.New("whose requests were throttled or failed in passing")
		f.advise(
			phrase.New("Lower `-parallelism` (now {}), and do not run other jobs against the same account at the same time.", phrase.Count(c.Command.Slots())),
			phrase.New("Ask the service for a higher rate limit. More retries in the provider block only make the wait longer."))
	}
	f.Summary = phrase.New("{} went to retrying {}, {}: {}, {}.", c.shareOfRun(r.took), r.subject(), why, phrase.Plural(r.attempts, "attempt"), r.ending())
	return true
}
