// Command refit times real destroys, fits the forecast's constants to them, and writes
// analysis/forecast/rates.go and the table of predicted against measured times.
//
//	refit TRIALS_DIR RATES_FILE DOCS_FILE
//	refit -engines    lists the releases that it needs
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tfgraph/analysis/forecast"
	"tfgraph/graphload"
	"tfgraph/graphload/engine"
)

// sample is a measured trial.
type sample struct {
	trial
	release engine.Engine
	work    forecast.Work
	seconds float64
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == "-engines" {
		var engines []string
		for _, t := range trials() {
			engines = append(engines, t.engine)
		}
		slices.Sort(engines)
		fmt.Println(strings.Join(slices.Compact(engines), " "))
		return
	}
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: refit TRIALS_DIR RATES_FILE DOCS_FILE")
		os.Exit(2)
	}
	if err := refit(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, "refit:", err)
		os.Exit(1)
	}
}

func refit(trialsDir, ratesFile, docsFile string) error {
	var samples []sample
	for _, t := range trials() {
		s, err := take(t, filepath.Join(trialsDir, t.folder()))
		if err != nil {
			return fmt.Errorf("%s, %s: %w", t.engine, t.shape, err)
		}
		samples = append(samples, s)
	}
	rates := fitAll(samples)
	if err := writeRates(ratesFile, rates); err != nil {
		return err
	}
	return writeAccuracy(docsFile, samples, rates)
}

func take(t trial, dir string) (sample, error) {
	took, err := measure(t, dir)
	if err != nil {
		return sample{}, err
	}
	release, err := engine.Parse(t.engine)
	if err != nil {
		return sample{}, err
	}
	in, err := graphload.Loader{}.Load(context.Background(), filepath.Join(dir, "graph.dot"), filepath.Join(dir, "state.json"))
	if err != nil {
		return sample{}, err
	}
	model := forecast.New(in.Graphs[0].Graph, in.State, release, nil)
	return sample{trial: t, release: release, work: model.Work.DoneBy(release), seconds: took.Seconds()}, nil
}
