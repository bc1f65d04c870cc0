package repro

import (
	"math"
	"slices"

	"tfgraph/analysis/explain"
	"tfgraph/graphload/addr"
)

// minRepeats is the fewest calls of one module that are worth thinning out.
const minRepeats = 4

// shrink makes the shape smaller along one axis only, since the cause needs the others to show.
// What is kept is always what the rest depended on, so chains get shorter and stay whole.
func (s *shape) shrink(scale float64, cause explain.ID) {
	if cause == "cycle" { // any block might be part of it
		s.shrinkCounts(scale)
		return
	}
	if (growsWithInstances(cause) || !s.hasRepeats()) && s.mostlyCounted() {
		s.shrinkCounts(scale)
		return
	}
	if !s.hasRepeats() {
		kept := scaled(len(s.blocks), scale)
		s.drop(func(b *block) bool { return b.index >= kept })
		return
	}
	dropped := map[*block]bool{}
	for _, calls := range s.repeats() {
		for _, call := range calls[scaled(len(calls), scale):] {
			dropped[call] = true
		}
	}
	s.drop(func(b *block) bool { return dropped[b] })
}

// scaled leaves two where there were several, as it takes two to make a pair or a chain.
func scaled(n int, scale float64) int { return max(int(math.Round(float64(n)*scale)), min(n, 2)) }

func (s *shape) mostlyCounted() bool {
	resources, instances := 0, 0
	for _, b := range s.blocks {
		if b.Kind == addr.KindResource {
			resources, instances = resources+1, instances+b.instances()
		}
	}
	return instances >= minRepeats*max(resources, 1)
}

// shrinkCounts scales the outermost large count on each path, so that the scale is not applied twice.
func (s *shape) shrinkCounts(scale float64) {
	shrunk := map[*block]bool{}
	for _, b := range s.blocks {
		if shrunk[b] = shrunk[b.in]; !shrunk[b] && (b.Kind != addr.KindModule || b.count >= minRepeats) {
			b.count, shrunk[b] = scaled(b.count, scale), true
		}
	}
}

func (s *shape) hasRepeats() bool { return len(s.repeats()) > 0 }

// repeats returns the outermost sets of sibling calls of one module, each with the calls that others wait for first.
func (s *shape) repeats() [][]*block {
	type siblings struct {
		in     *block
		family int
	}
	groups, finish := map[siblings][]*block{}, map[*block]int{}
	for _, b := range s.blocks {
		if b.Kind == addr.KindModule {
			groups[siblings{b.in, b.family}] = append(groups[siblings{b.in, b.family}], b)
		}
		for call := b.in; call != nil; call = call.in {
			finish[call] = b.index
		}
	}
	var repeats [][]*block
	for key, calls := range groups {
		outermost := true
		for call := key.in; call != nil; call = call.in {
			outermost = outermost && len(groups[siblings{call.in, call.family}]) < minRepeats
		}
		if outermost && len(calls) >= minRepeats {
			slices.SortStableFunc(calls, func(a, b *block) int { return finish[a] - finish[b] })
			repeats = append(repeats, calls)
		}
	}
	return repeats
}

// drop removes blocks, all that they hold, and root values that read nothing else.
func (s *shape) drop(unwanted func(*block) bool) {
	gone := map[*block]bool{}
	isGone := func(r read) bool { return gone[r.target] }
	for _, b := range s.blocks {
		gone[b] = gone[b.in] || unwanted(b) ||
			b.in == nil && b.Kind.IsValue() && len(b.reads) > 0 && !slices.ContainsFunc(b.reads, func(r read) bool { return !isGone(r) })
	}
	s.blocks = slices.DeleteFunc(s.blocks, func(b *block) bool { return gone[b] })
	for i, b := range s.blocks {
		b.index, b.reads = i, slices.DeleteFunc(b.reads, isGone)
	}
}
