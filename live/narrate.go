package live

import (
	"context"
	"fmt"
	"time"

	"tfgraph/analysis"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/run"
)

// No log has a last line, so a run is taken to be over when it looks over and stays quiet.
// One whose outcome the log does not show may only be between two steps.
const settled, settledUnknown = time.Second, 30 * time.Second

// Narrate says a line whenever the activity changes, until the log's last run is over.
// It returns the last results that had a run, even with an error.
func (l Log) Narrate(ctx context.Context, loader graphload.Loader, say func(string)) (last *analysis.Results, err error) {
	var said string
	err = l.Watch(ctx, loader, func(in *graphload.Inputs) (more bool) {
		latest := l.Latest(in)
		results, err := analysis.Analyze(in, latest)
		if err != nil || latest == 0 {
			if waiting := "waiting for Terraform to write " + l.Path; said != waiting {
				said = waiting
				say(waiting)
			}
			return true
		}
		last = results
		r := results.Explanation.Telling
		if p := r.Progress; p != nil && p.Activity.String() != said {
			said = p.Activity.String()
			say(fmt.Sprintf("at %s: %s", phrase.FormatSeconds(r.Duration.Seconds()), said))
		}
		switch {
		case r.Outcome == run.Completed, r.Outcome == run.Failed:
			return l.Quiet() < settled
		case r.Outcome == run.Undetermined, len(r.Interrupts) > 0:
			return l.Quiet() < settledUnknown
		}
		return true
	})
	return last, err
}
