package tui

import (
	"bytes"
	"testing"

	"tfgraph/graphload/synth"
	"tfgraph/internal/fixture"
)

func largeView(b *testing.B, shape synth.Shape) driver {
	var log bytes.Buffer
	if err := (synth.Spec{Shape: shape, Nodes: 100_000, Degree: 3, Seed: 1}).WriteLog(&log, 0, false); err != nil {
		b.Fatal(err)
	}
	d := drive(fixture.Analyze(b, fixture.Save(b, "apply.log", log.Bytes())).Inputs, 160, 50)
	if nodes := len(d.study.ranking.Nodes); nodes < 100_000 {
		b.Fatalf("the graph has only %d nodes", nodes)
	}
	return d
}

// BenchmarkKeyPress times a key and the frame after it, at 100,000 nodes on 160×50. The target is 16 ms.
func BenchmarkKeyPress(b *testing.B) {
	for _, shape := range []synth.Shape{synth.Modules, synth.Fan} {
		b.Run(string(shape), func(b *testing.B) {
			d := largeView(b, shape)
			for _, c := range []struct{ name, setup, keys string }{
				{"summary", "1", "↓↑"},
				{"hotspots", "2", "Gg"},
				{"unfold", "2", "→←"},
				{"modules", "3", "↓↑"},
				{"walk", "4/provider⏎←", "⏎⎋"},
				{"timeline", "5", "Gg"},
				{"zoom", "5", "+-"},
				{"log", "6", "↓↑"},
			} {
				b.Run(c.name, func(b *testing.B) {
					d.press(c.setup)
					keys := []rune(c.keys)
					for i := 0; b.Loop(); i++ {
						d.press(string(keys[i%len(keys)]))
					}
				})
			}
		})
	}
}

// BenchmarkFilter times a filter of 100,000 nodes, up to the frame that shows the matches. The target is 100 ms.
func BenchmarkFilter(b *testing.B) {
	d := largeView(b, synth.Modules)
	d.press("2")
	for _, pattern := range []string{"o", "output", "m12out3", "absent"} {
		b.Run(pattern, func(b *testing.B) {
			for b.Loop() {
				d.hotspots.asked = hotQuery{}
				d.finish(d.hotspots.table.filterBy(pattern))
				d.View()
			}
		})
	}
}
