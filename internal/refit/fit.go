package main

import (
	"slices"

	"tfgraph/analysis/forecast"
)

// pull is how strongly a release's constants are drawn to those of all releases together.
// A release has about as many trials as constants, so alone it would fit their noise.
const pull = 0.01

func fitAll(samples []sample) map[string]forecast.Rates {
	training := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.heldOut })
	pooled := fit(training, nil)
	rates := map[string]forecast.Rates{}
	for _, release := range fitted {
		own := slices.DeleteFunc(slices.Clone(training), func(s sample) bool { return s.engine != release })
		rates[release] = fit(own, &pooled)
	}
	return rates
}

// fit minimises the squared relative error over constants that are not negative, by coordinate descent.
func fit(samples []sample, prior *forecast.Rates) forecast.Rates {
	const rounds = 20_000
	var rates forecast.Rates
	for range rounds {
		for u := range forecast.UnitCount {
			var slope, curvature float64
			for i := range samples {
				s := &samples[i]
				weight := s.work[u] / s.seconds
				slope += weight * (s.work.Seconds(&rates)/s.seconds - 1)
				curvature += weight * weight
			}
			if prior != nil && prior[u] > 0 {
				slope += pull * (rates[u] - prior[u]) / (prior[u] * prior[u])
				curvature += pull / (prior[u] * prior[u])
			}
			if curvature > 0 {
				rates[u] = max(rates[u]-slope/curvature, 0)
			}
		}
	}
	return rates
}
