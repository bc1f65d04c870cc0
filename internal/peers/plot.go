//go:build linux

package main

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"tfgraph/graphload/synth"
)

// igraph's memory grows with the square of the nodes.
const maxIgraphNodes = 100_000

func (b bench) plotGrowth(path string) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = "Fan-in and fan-out of all nodes, degree 3", "nodes", "seconds"
	p.X.Scale, p.Y.Scale = plot.LogScale{}, plot.LogScale{}
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.LogTicks{Prec: -1}, plot.LogTicks{Prec: -1}
	p.Legend.Top, p.Legend.Left = true, true
	for colour, shape := range []synth.Shape{synth.Modules, synth.Layers, synth.Tangle} {
		var ours, theirs plotter.XYs
		for _, nodes := range []int{3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000} {
			if shape != synth.Modules && nodes > 300_000 {
				continue
			}
			times, err := b.timeFans(synth.Spec{Shape: shape, Nodes: nodes, Degree: 3, Seed: 1}.Graph(), nodes <= maxIgraphNodes)
			if err != nil {
				return err
			}
			if ours = append(ours, plotter.XY{X: float64(nodes), Y: times.tfgraph}); nodes <= maxIgraphNodes {
				theirs = append(theirs, plotter.XY{X: float64(nodes), Y: times.igraph.seconds})
			}
		}
		for dashes, points := range []plotter.XYs{ours, theirs} {
			line, err := plotter.NewLine(points)
			if err != nil {
				return err
			}
			line.Color, line.Dashes, line.Width = plotutil.DarkColors[colour], plotutil.Dashes(dashes), vg.Points(1.5)
			p.Add(line)
			p.Legend.Add([]string{"tfgraph, ", "igraph, "}[dashes]+string(shape), line)
		}
	}
	return p.Save(18*vg.Centimeter, 11*vg.Centimeter, path)
}
