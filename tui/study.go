package tui

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis"
	"tfgraph/analysis/explain"
	"tfgraph/analysis/forecast"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/paths"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
	"tfgraph/tui/look"
)

// study is what all views show. It fills in by stages: inputs, results, ranking, suggested cuts.
type study struct {
	inputs *graphload.Inputs
	// picked is the number of the run that the user chose, or 0.
	picked int
	// all is about every run, and results about the one in sight.
	all     *explain.Explanation
	results *analysis.Results
	// ranking is nil until it is computed, or if rankErr says why there is none.
	ranking *ranking
	rankErr error
	cuts    cuts

	analysing, ranks, suggesting job
	// These pace a followed run, whose Terraform shares the machine.
	rankedAt, restUntil time.Time
}

func (s *study) run() *explain.Run { return s.results.Explanation.Telling }

// ranking is a result with what takes too long to look up while drawing.
type ranking struct {
	*hotspots.Result
	verdict phrase.Text
	hottest []nodeGroup
	// place is each graph node's index in Nodes, or -1.
	place     []int32
	cycles    []paths.Cycle
	inCycle   map[graph.Node]bool
	suggested []forecast.Cut
}

func newRanking(result *hotspots.Result) *ranking {
	g := result.Graph
	r := &ranking{Result: result, verdict: result.Verdict(), place: make([]int32, g.Len()), cycles: paths.Cycles(g), inCycle: map[graph.Node]bool{}}
	const hottestShown = 6
	r.hottest = slices.Clone(hotspots.Top(r.FoldNodes(r.Nodes, hotspots.ByCost), hottestShown))
	for v := range r.place {
		r.place[v] = -1
	}
	for i, n := range r.Nodes {
		r.place[n.ID] = int32(i)
	}
	for _, cycle := range r.cycles {
		for _, v := range cycle.Members {
			r.inCycle[v] = true
		}
	}
	g.Find("") // builds the index of names here and not on a key press
	return r
}

func (r *ranking) node(v graph.Node) *hotspots.Node { return &r.Nodes[r.place[v]] }

func (a *app) receive(in *graphload.Inputs) tea.Cmd {
	if in == a.study.inputs || time.Now().Before(a.study.restUntil) { // a followed log is offered again
		return nil
	}
	a.study.inputs = in
	return a.analyse()
}

func (a *app) pick(number int) tea.Cmd {
	s := &a.study
	s.picked, s.rankedAt, a.overlay = number, time.Time{}, nil
	return a.analyse()
}

func (a *app) analyse() tea.Cmd {
	s := &a.study
	in, number := s.inputs, s.picked
	if log := a.options.Follow; log != nil && (number == 0 || number > len(in.Runs)) {
		number = log.Latest(in)
	}
	return s.analysing.follow(func(context.Context) finished {
		began := time.Now()
		results, err := analysis.Analyze(in, number)
		all := results
		if err == nil && number > 0 && len(in.Runs) > 1 {
			all, err = analysis.Analyze(in, 0)
		}
		restUntil := time.Now().Add(4 * time.Since(began))
		return func() tea.Cmd {
			if err != nil {
				return a.fail(err)
			}
			if s.results != nil && s.run() != nil && number > 0 && s.run().Number != number {
				s.ranks.stop()
				s.ranking, s.rankErr, a.log.at = nil, nil, run.Position{}
			}
			s.all, s.results, s.restUntil = all.Explanation, results, restUntil
			return tea.Batch(a.rank(), a.current.refresh())
		}
	})
}

func (a *app) rank() tea.Cmd {
	const liveInterval = 5 * time.Second
	s, results := &a.study, a.study.results
	if r := s.run(); s.ranking != nil && r != nil && r.Progress != nil && time.Since(s.rankedAt) < liveInterval {
		return nil
	}
	s.rankedAt = time.Now()
	return s.ranks.follow(func(context.Context) finished {
		var ranked *ranking
		result, err := results.Hotspots()
		if err == nil {
			ranked = newRanking(result)
		}
		return func() tea.Cmd {
			if ranked != nil && s.ranking != nil && ranked.Graph == s.ranking.Graph {
				ranked.suggested = s.ranking.suggested
			} else {
				s.cuts.clear()
			}
			s.ranking, s.rankErr = ranked, err
			return tea.Batch(a.suggestCuts(), a.current.refresh())
		}
	})
}

func (a *app) suggestCuts() tea.Cmd {
	r := a.study.ranking
	if r == nil || r.suggested != nil {
		return nil
	}
	return a.study.suggesting.start(func(context.Context) finished {
		suggested := r.Cuts()
		return func() tea.Cmd {
			if now := a.study.ranking; now != nil && now.Graph == r.Graph {
				now.suggested = suggested
			}
			return a.current.refresh()
		}
	})
}

// drawUnranked stands in for a view that needs the ranking.
func (s *study) drawUnranked(title string, width, height int) []look.Line {
	switch binary := phrase.Binary(s.inputs.Engine(s.run().Log())); {
	case s.rankErr == nil:
		return notice(title, width, height, phrase.New("Ranking the graph…"))
	case errors.Is(s.rankErr, hotspots.ErrNoGraph):
		return notice(title, width, height, phrase.New("This view needs a graph, and the inputs hold none."),
			phrase.New("Save one with `{} graph -type=plan > graph.dot` and pass it too. A state, or a log recorded with `TF_LOG=TRACE`, also holds one.", binary))
	}
	return notice(title, width, height, phrase.New("There is no graph to show: {}.", phrase.Private(s.rankErr.Error())))
}
