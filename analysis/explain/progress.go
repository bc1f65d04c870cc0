package explain

import (
	"time"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

func (c *runCase) progress() *Progress {
	p := &Progress{Working: true, Left: run.Unknown}
	phase := c.open()
	switch prompts := len(c.Prompts); {
	case prompts > 0 && !c.Prompts[prompts-1].Answered:
		p.Activity, p.Working, p.Since = phrase.New("waiting for an answer to its question"), false, c.Prompts[prompts-1].Start
	case c.Lock.Awaited() && len(c.Phases) == 0:
		p.Activity, p.Working, p.Since = phrase.New("waiting for the state lock"), false, c.Lock.Requested.At
	case phase == nil && c.LastPhase() != nil:
		p.Activity, p.Since = phrase.New("past the {}", phrase.Phase(c.LastPhase())), c.LastPhase().End
	case phase == nil:
		p.Activity = phrase.New("starting up")
	case phase.Walk:
		c.walkProgress(p, phase)
	default:
		buildProgress(p, phase)
	}
	return p
}

func buildProgress(p *Progress, build *run.Phase) {
	p.Activity, p.Since = phrase.New("building the {}", phrase.Phase(build)), build.Start
	if len(build.Steps) == 0 {
		return
	}
	step := build.Steps[len(build.Steps)-1]
	p.Activity, p.Since = phrase.New("{}, in {}", p.Activity, stepName(step.Name)), step.Start
	if step.Name == "DestroyOutputTransformer" && len(build.Outputs) > 0 {
		p.Done, p.Total = len(build.Outputs), outputsToLink(build)
		p.Activity = phrase.New("linking outputs, {} of {}", phrase.Count(p.Done), phrase.Count(p.Total))
		if left, ok := linkingTimeLeft(build); ok {
			p.Left = left
		}
	}
}

func (c *runCase) walkProgress(p *Progress, walk *run.Phase) {
	p.Activity, p.Since = phrase.New("in the {}", phrase.Phase(walk)), walk.Start
	var lastFinish time.Duration
	for _, op := range c.OperationsOf(walk) {
		if op.Finished() {
			p.Done, lastFinish = p.Done+1, max(lastFinish, op.Done)
		}
	}
	if g := walk.Graph; g != nil && walk.Stage == run.StageApply && c.Detail == run.Trace {
		for v := range graph.Node(g.Len()) {
			if kind := g.Kind(v); (kind == addr.KindResource || kind == addr.KindData) && !g.Address(v).Expands() {
				p.Total++
			}
		}
	}
	blockers := c.blockers(walk)
	for _, b := range blockers {
		p.Running = append(p.Running, b.address)
	}
	if len(blockers) > 0 {
		p.Activity, p.Since, p.Waiting = blockers[0].activity(), blockers[0].since, blockers[0].waiting
	}
	if len(blockers) > 1 {
		p.Activity = phrase.New("{} and {} more", p.Activity, phrase.Count(len(blockers)-1))
	}
	if p.Total < p.Done {
		p.Total = 0
	}
	if p.Total > 0 {
		p.Activity = phrase.New("{}, {} of {} done", p.Activity, phrase.Count(p.Done), phrase.Count(p.Total))
	}
	// The pace so far predicts the rest only while operations keep finishing.
	const minSample = 10
	if elapsed := lastFinish - walk.Start; p.Done >= minSample && p.Total > p.Done && c.Duration-lastFinish <= elapsed {
		p.Left = elapsed * time.Duration(p.Total-p.Done) / time.Duration(p.Done)
	}
}
