package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tfgraph/analysis/forecast"
)

// pull is how strongly a release's constants are drawn to those of all releases together.
// A release has about as many trials as constants, so alone it would fit their noise.
const pull = 0.01

func fitAll(samples []sample) map[string]forecast.Rates {
	training := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.heldOut })
	// Machines of the reference type differ in speed, so the constants are set midway between the two seen.
	scale := math.Sqrt(referenceRatio(samples))
	pooled := fit(training, nil)
	rates := map[string]forecast.Rates{}
	for _, release := range fitted {
		own := slices.DeleteFunc(slices.Clone(training), func(s sample) bool { return s.engine != release })
		scaled := fit(own, &pooled)
		for u := range scaled {
			scaled[u] *= scale
		}
		rates[release] = scaled
	}
	return rates
}

// referenceRatio is the geometric mean of the reference machine's times over this one's.
func referenceRatio(samples []sample) float64 {
	var ratios []float64
	for _, s := range samples {
		if s.reference > 0 {
			ratios = append(ratios, s.reference/s.seconds)
		}
	}
	return stat.GeometricMean(ratios, nil)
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
				scale := max(prior[u], rates[u]) // so that twice the prior is as far from it as half
				slope += pull * (rates[u] - prior[u]) / (scale * scale)
				curvature += pull / (scale * scale)
			}
			if curvature > 0 {
				rates[u] = max(rates[u]-slope/curvature, 0)
			}
		}
	}
	return rates
}
