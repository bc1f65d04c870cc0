package explain

import "tfgraph/analysis/phrase"

func findBlockedDelete(c *runCase, f *Finding) bool {
	r := c.reportRetries(f, (*retried).blocksDelete)
	if r == nil {
		return false
	}
	f.Summary = phrase.New("{} went to deleting {}, which the service kept refusing with {}: {}, {}.",
		c.shareOfRun(r.took), r.subject(), phrase.Term{Kind: phrase.ErrorCode, Name: r.series.Last().Code}, phrase.Plural(r.attempts, "attempt"), r.ending())
	f.advise(
		phrase.New("Something that Terraform does not know of still uses the object, such as a network interface that a service left behind. Find it in the service's console and delete it first."),
		phrase.New("If that user is in this configuration, make it reference the object or name it in depends_on, and apply before you destroy."),
		phrase.New("If it goes away by itself, raise `delete` in the resource's `timeouts` block."))
	return true
}
