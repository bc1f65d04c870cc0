package jsonout

import (
	"io"
	"math"

	"tfgraph/analysis/forecast"
	"tfgraph/analysis/gate"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/analysis/reach"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/workdir"
)

type hotspotsDocument struct {
	Schema     int               `json:"schema"`
	Engine     *engine.Engine    `json:"engine"`
	Summary    phrase.Text       `json:"summary"`
	Basis      string            `json:"basis"`
	Graph      graphSize         `json:"graph"`
	Hotspots   []hotNode         `json:"hotspots"`
	Modules    []hotModule       `json:"modules"`
	Forecast   forecast.Forecast `json:"forecast"`
	WhatIf     *whatIf           `json:"what_if,omitzero"`
	Cuts       []forecast.Cut    `json:"cuts"`
	Violations []gate.Violation  `json:"violations"`
	Hints      []phrase.Text     `json:"hints"`
	Baseline   *gate.Baseline    `json:"baseline"`
}

type graphSize struct {
	Form  graph.Form `json:"form"`
	Nodes int        `json:"nodes"`
	Edges int        `json:"edges"`
}

type whatIf struct {
	SecondsBefore float64 `json:"seconds_before"`
	Saving        float64 `json:"saves_seconds"`
}

type figures struct {
	FanIn        int             `json:"fan_in"`
	FanOut       int             `json:"fan_out"`
	DestroyFanIn int             `json:"destroy_fan_in"`
	Instances    int             `json:"instances"`
	Seconds      float64         `json:"seconds"`
	Share        float64         `json:"share"`
	Source       *workdir.Source `json:"source,omitzero"`
}

type hotNode struct {
	Name string    `json:"name"`
	Kind addr.Kind `json:"kind"`
	figures
	Cause  forecast.CauseID `json:"cause"`
	Reason phrase.Text      `json:"reason"`
}

type hotModule struct {
	Name string `json:"name"`
	figures
	Nodes int `json:"nodes"`
}

// Hotspots writes the ranking. top limits the lists of nodes and modules, unless it is 0.
func Hotspots(w io.Writer, r *hotspots.Result, q hotspots.Query, top int, violations []gate.Violation) error {
	d := hotspotsDocument{
		Schema: Schema, Engine: r.Engine.OrNil(), Summary: r.Verdict(), Basis: "forecast",
		Graph:    graphSize{Form: r.Graph.Form, Nodes: len(r.Nodes), Edges: r.Graph.Down.EdgeCount()},
		Forecast: r.Forecast, Violations: violations, Hints: r.Hints,
	}
	reach.Both(func() { d.Cuts = r.Cuts() }, func() { d.Baseline = gate.NewBaseline(r.Model) })
	if r.Run != nil {
		d.Basis = "measured"
	}
	if r.Before != nil {
		d.WhatIf = &whatIf{SecondsBefore: r.Before.Seconds, Saving: phrase.Round(r.Before.Seconds - r.Forecast.Seconds)}
	}
	convert := func(f hotspots.Figures) figures {
		return figures{
			FanIn: f.FanIn, FanOut: f.FanOut, DestroyFanIn: f.DestroyFanIn, Instances: f.Instances,
			Seconds: phrase.Round(f.Seconds), Share: math.Round(r.Share(f.Seconds)*1e4) / 1e4, Source: r.Source(f.Name),
		}
	}
	for _, n := range hotspots.Top(r.SelectNodes(q), top) {
		d.Hotspots = append(d.Hotspots, hotNode{Name: n.Name, Kind: n.Kind, figures: convert(n.Figures), Cause: n.Cause, Reason: r.Reason(n)})
	}
	for _, m := range hotspots.Top(r.SelectModules(q), top) {
		d.Modules = append(d.Modules, hotModule{Name: m.Name, figures: convert(m.Figures), Nodes: m.Nodes})
	}
	return Write(w, d)
}
