package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/analysis/timeline"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

const (
	minReads = 10_000
	// minReferenceBytes is less than any address takes in a logged list of references.
	minReferenceBytes = 4
)

func findInstanceReferences(c *runCase, f *Finding) bool {
	reads, total, worst := c.wholeResourceReads()
	if total == 0 {
		return false
	}
	// An apply graph links each reader to each instance read, and all later steps pay for those edges.
	var set stepSet
	for _, build := range c.builds() {
		if build.ReferenceBytes >= minReferenceBytes*worst.reads && (build.Stage == run.StageApply || build.Stage == run.StageApplyCheck) {
			c.gather(&set, build, from(build, "ReferenceTransformer"))
		}
	}
	var evaluating time.Duration
	var first *run.Operation
	var walks []*run.Phase
	for _, walk := range c.walks() {
		var readers, all time.Duration
		ops := c.OperationsOf(walk)
		for i := range ops {
			op := &ops[i]
			own := op.Slot(walk.End).Duration() - op.Work(walk.End).Duration() - op.Saving(walk.End).Duration()
			if all += own; op.Action != run.ActionDelete && reads[addr.Block(op.Address)] > 0 {
				if readers += own; first == nil {
					first = op
				}
			}
		}
		if readers > 0 {
			evaluating += time.Duration(float64(c.ledger.Account(walk.Span)[timeline.Evaluating]) * float64(readers) / float64(all))
			walks = append(walks, walk)
		}
	}
	if !c.claimSteps(f, set, evaluating) {
		return false
	}
	for _, walk := range walks {
		c.claimedEvaluation[walk] = true
	}
	if first != nil {
		f.cite(first.Position, phrase.New("{} is evaluated", phrase.Address(first.Address)))
	}
	f.blame(reads)
	f.Facts.Reads = total
	f.Summary = phrase.New("{} went to references between large resources: each of the {} of {} reads all {} of {}, even to pick one.",
		c.shareOfRun(set.total+evaluating), phrase.Plural(worst.readers, "instance"), phrase.Address(worst.reader),
		phrase.Count(worst.reads/worst.readers), phrase.Address(worst.target))
	f.advise(phrase.New("Read the resource once, in a local value that keeps only the attribute you need, and index that local."))
	c.upgrade(f, func(t engine.Traits) bool { return t.ScansChangesPerInstance },
		phrase.New("Upgrading to Terraform 1.13 or OpenTofu 1.10 makes each read cheaper."))
	return true
}

type wholeRead struct {
	reader, target string
	readers, reads int
}

// wholeResourceReads counts, by reading block, the instances decoded for its direct references to large resources.
func (c *runCase) wholeResourceReads() (reads map[string]float64, total int, worst wholeRead) {
	var references *graph.Graph
	for _, build := range c.builds() {
		if build.References != nil && build.References.Form == graph.FormReferences {
			references = build.References
		}
	}
	if references == nil || len(c.Operations) < 100 {
		return nil, 0, worst
	}
	instances := map[string]int{}
	for _, walk := range c.walks() {
		counts := map[string]int{}
		for _, op := range c.OperationsOf(walk) {
			// A reference reads the instances in its own module instance only.
			if a := addr.Parse(op.Address); op.Action != run.ActionDelete && a.Key != "" {
				counts[a.ModuleInstance+"\x00"+a.Local()]++
				instances[a.Block()] = max(instances[a.Block()], counts[a.ModuleInstance+"\x00"+a.Local()])
			}
		}
	}
	reads = map[string]float64{}
	for e := range references.Down.Edges {
		if !references.Kind(e.From).IsResource() || !references.Kind(e.To).IsResource() {
			continue
		}
		read := wholeRead{reader: references.Address(e.From).Block(), target: references.Address(e.To).Block()}
		read.readers = instances[read.reader]
		if read.reads = read.readers * instances[read.target]; read.reads >= minReads {
			reads[read.reader] += float64(read.reads)
			if total += read.reads; read.reads > worst.reads {
				worst = read
			}
		}
	}
	return reads, total, worst
}
