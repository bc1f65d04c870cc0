// Package repro writes a configuration that has the shape of the user's and nothing else of it,
// so that a maintainer can see the same slowdown without a cloud account.
package repro

import (
	"errors"
	"maps"
	"slices"

	"tfgraph/analysis"
	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
	"tfgraph/report/anon"
)

// Repro is a directory's worth of files.
type Repro struct {
	Files []File
	// Summary says how large it is.
	Summary string
	// Caveats say where it is known to differ from the original.
	Caveats []string
}

// File has a path with forward slashes.
type File struct {
	Path string
	Text []byte
}

// original is what the inputs say about the configuration and its run.
type original struct {
	*hotspots.Result
	// log is empty, and not nil, without a run.
	log *run.Run
	// addresses has every instance that an input names, with repeats.
	addresses []string
	// cause is that of the main finding, or failing that of the forecast.
	cause  explain.ID
	causes []explain.ID
}

// Build makes the files. scale is above 0 and at most 1.
func Build(results *analysis.Results, scale float64, names *anon.Names) (*Repro, error) {
	if names.AreReal() {
		return nil, errors.New("a reproduction is always anonymous")
	}
	o, err := examine(results)
	if err != nil {
		return nil, err
	}
	s := newShape(o)
	if len(s.blocks) == 0 {
		return nil, errors.New("the graph has no resource or value to reproduce")
	}
	if scale < 1 {
		s.shrink(scale, o.cause)
	}
	w := newWriter(s, dialectOf(o.Engine), names)
	r := &Repro{Files: w.files(), Summary: s.summary().String(), Caveats: caveats(o, s)}
	r.Files = append(r.Files, File{"README.md", readme(o, s, r, scale, w.usesNull)})
	return r, nil
}

func examine(results *analysis.Results) (*original, error) {
	hot, err := results.Hotspots()
	if err != nil {
		return nil, err
	}
	o := &original{Result: hot, log: &run.Run{}, cause: explain.ID(hot.Forecast.Causes[0].ID)}
	_, r, _ := hotspots.ChooseGraph(results.Inputs, results.Explanation) // as Hotspots did
	if r != nil {
		o.log = r.Run
	}
	for _, f := range results.Explanation.Of(r) {
		if !slices.Contains(o.causes, f.ID) {
			o.causes = append(o.causes, f.ID)
		}
	}
	if i := slices.IndexFunc(o.causes, liesInShape); i >= 0 {
		o.cause = o.causes[i]
	}
	for _, op := range o.log.Operations {
		o.addresses = append(o.addresses, op.Address)
	}
	for _, p := range results.Inputs.Plans {
		o.addresses = slices.AppendSeq(o.addresses, maps.Keys(p.Objects))
		for _, change := range p.Changes {
			o.addresses = append(o.addresses, change.Address)
		}
	}
	for _, n := range hot.Nodes {
		o.addresses = append(o.addresses, n.Name)
	}
	return o, nil
}

// growsWithInstances is true of causes that a few blocks with many instances can show.
func growsWithInstances(id explain.ID) bool {
	return slices.Contains([]explain.ID{"instance-pairs", "instance-references", "cross-provider-checks", "state-writes", "instances"}, id)
}

// liesInShape is false for causes that lie in a provider, a service or the way that Terraform was called.
func liesInShape(id explain.ID) bool {
	return growsWithInstances(id) || slices.Contains([]explain.ID{"output-fan-in", "module-depends-on", "large-graph", "slow-graph-step", "cycle"}, id)
}

func (s *shape) summary() phrase.Text {
	var calls, resources, instances, outputs int
	for _, b := range s.blocks {
		switch b.Kind {
		case addr.KindModule:
			calls++
		case addr.KindResource:
			resources, instances = resources+1, instances+b.count*b.in.instances()
		case addr.KindOutput:
			outputs++
		}
	}
	return phrase.New("{} with {}, {} and {}", phrase.Plural(resources, "resource"), phrase.Plural(instances, "instance"),
		phrase.Plural(calls, "module call"), phrase.Plural(outputs, "output"))
}
