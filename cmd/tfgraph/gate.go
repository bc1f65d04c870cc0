package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"tfgraph/analysis/gate"
	"tfgraph/analysis/hotspots"
	"tfgraph/graphload/source"
)

// gateOptions are the flags of hotspots that set limits.
type gateOptions struct {
	maxFanIn            int
	maxSeconds          float64
	baseline, maxGrowth string
}

func (o *gateOptions) bind(flags *pflag.FlagSet) {
	flags.IntVar(&o.maxFanIn, "max-fan-in", 0, "fail if the fan-in or destroy fan-in of a resource, output or module exceeds `N`")
	flags.Float64Var(&o.maxSeconds, "max-seconds", 0, "fail if the destroy forecast exceeds `S` seconds")
	flags.StringVar(&o.baseline, "baseline", "", "a `file` of earlier --format json output, for --max-growth")
	flags.StringVar(&o.maxGrowth, "max-growth", "", "fail if the forecast grew over the baseline's by more than `P%` and more than a second")
}

func usableLimit(limit float64) bool { return limit >= 0 && !math.IsInf(limit, 0) }

func (o gateOptions) limits(flags *pflag.FlagSet, scope hotspots.Query) (gate.Limits, error) {
	limits := gate.Limits{Scope: scope}
	if o.maxFanIn < 0 || !usableLimit(o.maxSeconds) {
		return limits, errors.New("--max-fan-in and --max-seconds take a number that is not negative")
	}
	if flags.Changed("max-fan-in") {
		limits.FanIn = &o.maxFanIn
	}
	if flags.Changed("max-seconds") {
		limits.Seconds = &o.maxSeconds
	}
	switch hasBaseline, hasGrowth := flags.Changed("baseline"), flags.Changed("max-growth"); {
	case hasBaseline != hasGrowth:
		return limits, errors.New("--baseline and --max-growth go together, as in --baseline baseline.json --max-growth 20%")
	case !hasBaseline:
		return limits, nil
	}
	number, isPercent := strings.CutSuffix(o.maxGrowth, "%")
	percent, err := strconv.ParseFloat(number, 64)
	// A bare 0.2 could mean a fifth, or a fifth of a percent.
	if err != nil || !usableLimit(percent) || !isPercent && percent > 0 && percent <= 1 {
		return limits, fmt.Errorf("--max-growth: %q is not a percentage such as 20%%", o.maxGrowth)
	}
	limits.Growth = new(percent / 100)
	if limits.Baseline, err = readBaseline(o.baseline); err != nil {
		return limits, fmt.Errorf("--baseline %s: %w", o.baseline, err)
	}
	return limits, nil
}

func readBaseline(path string) (*gate.Baseline, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	text, err := source.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return gate.ReadBaseline(text)
}
