package main

import (
	"fmt"
	"slices"
	"strings"

	"tfgraph/internal/lab"
)

// trial is one destroy to time.
type trial struct {
	engine, shape string
	config        lab.Config
	// reference is the time that the same destroy took on the reference machine, where it was run there.
	reference float64
	heldOut   bool // judges the fit and takes no part in it
}

func (t trial) folder() string {
	return t.engine + "_" + strings.NewReplacer(" ", "_", ",", "", "×", "x").Replace(t.shape)
}

// fitted lists the releases that get constants of their own.
var fitted = []string{
	"terraform@0.12.31", "terraform@0.13.7", "terraform@1.3.9", "terraform@1.5.7",
	"terraform@1.9.8", "terraform@1.15.5", "opentofu@1.9.1", "opentofu@1.11.5",
}

func services(engine string, calls, resources, outputs, stride int) trial {
	shape := fmt.Sprintf("%d calls, %d resources, %d outputs, stride %d", calls, resources, outputs, stride)
	return trial{engine: engine, shape: shape, config: lab.Services(calls, resources, outputs, stride)}
}

func layers(engine string, direct bool, counts ...int) trial {
	shape := "layers " + strings.Trim(fmt.Sprint(counts), "[]")
	if !direct {
		shape += " through locals"
	}
	return trial{engine: engine, shape: shape, config: lab.Layers(direct, counts...)}
}

func flat(engine string, count, kib int) trial {
	return trial{engine: engine, shape: fmt.Sprintf("%d instances of %d KiB", count, kib), config: lab.Flat(count, kib)}
}

func stages(engine string, calls, resources, data int) trial {
	shape := fmt.Sprintf("%d depends_on stages, %d resources, %d data", calls, resources, data)
	return trial{engine: engine, shape: shape, config: lab.Stages(calls, resources, data, true)}
}

func fleet(engine string, count, resources int) trial {
	return trial{engine: engine, shape: fmt.Sprintf("module of %d resources, count %d", resources, count), config: lab.Fleet(count, resources)}
}

func settings(engine string, calls, variables int) trial {
	return trial{engine: engine, shape: fmt.Sprintf("%d calls × %d variables", calls, variables), config: lab.Settings(calls, variables)}
}

func tangle(engine string, resources, maxCount, reads int) trial {
	shape := fmt.Sprintf("tangle of %d, count to %d, %d reads", resources, maxCount, reads)
	return trial{engine: engine, shape: shape, config: lab.Tangle(1, resources, maxCount, reads)}
}

// anchors tell how this machine's speed compares with the reference machine's.
func anchors() []trial {
	large := flat("terraform@1.15.5", 500, 8)
	large.reference = 33.0
	all := []trial{large}
	for engine, seconds := range map[string]float64{"terraform@1.5.7": 11.9, "terraform@1.15.5": 9.9, "opentofu@1.11.5": 5.1} {
		config := lab.Layers(true, 200, 200, 200)
		config["apart.tf"] = lab.Flat(250, 0)["main.tf"]
		all = append(all, trial{engine: engine, shape: "layers 200 200 200 and 250 apart", config: config, reference: seconds})
	}
	slices.SortStableFunc(all, func(a, b trial) int { return strings.Compare(a.folder(), b.folder()) })
	return all
}

func trials() []trial {
	var all []trial
	for _, e := range fitted {
		all = append(all,
			flat(e, 3, 0), flat(e, 150, 0), flat(e, 600, 0), flat(e, 120, 24),
			layers(e, true, 60, 60, 60), layers(e, false, 170, 170), layers(e, true, 140, 140),
			services(e, 10, 5, 5, 1), services(e, 24, 7, 6, 1), services(e, 60, 3, 4, 60),
			settings(e, 30, 100), settings(e, 150, 20), tangle(e, 60, 6, 2))
		if e != "terraform@0.12.31" { // which has no depends_on or count on modules
			all = append(all, stages(e, 8, 4, 8), stages(e, 16, 3, 14), stages(e, 20, 8, 0), fleet(e, 45, 9))
		}
	}
	all = append(all,
		services("terraform@0.12.31", 45, 4, 9, 3), tangle("terraform@0.12.31", 150, 3, 3), layers("terraform@0.12.31", true, 20, 200, 40),
		tangle("terraform@0.13.7", 110, 8, 1), stages("terraform@0.13.7", 12, 12, 12),
		services("terraform@1.3.9", 70, 4, 10, 4), flat("terraform@1.3.9", 250, 10),
		layers("terraform@1.5.7", false, 50, 50, 50, 50, 50, 50), stages("terraform@1.5.7", 22, 5, 12),
		tangle("terraform@1.9.8", 200, 4, 3), settings("terraform@1.9.8", 120, 70),
		layers("terraform@1.15.5", true, 500, 30, 300), stages("terraform@1.15.5", 30, 6, 12),
		stages("opentofu@1.11.5", 24, 6, 10), tangle("opentofu@1.11.5", 90, 16, 2),
		layers("opentofu@1.9.1", true, 120, 120, 120, 40), flat("opentofu@1.11.5", 500, 12),
	)
	all = append(all, anchors()...)
	for _, t := range []trial{
		services("terraform@0.12.31", 30, 3, 12, 2), tangle("terraform@0.12.31", 240, 2, 2),
		services("terraform@0.13.7", 36, 6, 3, 2), layers("terraform@1.3.9", true, 90, 10, 260),
		flat("terraform@1.5.7", 900, 1), stages("terraform@1.7.5", 14, 9, 16), tangle("terraform@1.7.5", 120, 7, 4),
		layers("terraform@1.9.8", false, 300, 300, 20), flat("terraform@1.11.2", 70, 90), settings("terraform@1.11.2", 220, 45),
		fleet("terraform@1.11.2", 130, 5), fleet("opentofu@1.11.5", 100, 10),
		services("terraform@1.13.5", 50, 5, 2, 1), stages("terraform@1.15.5", 26, 2, 16),
		layers("opentofu@1.9.1", false, 80, 240, 160), flat("opentofu@1.11.5", 750, 6), services("opentofu@1.11.5", 80, 5, 5, 2),
	} {
		t.heldOut = true
		all = append(all, t)
	}
	return all
}
