package ticket

import (
	"slices"
	"strings"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
)

const maxFindings = 100

func (b *builder) findings() {
	// Those that the verdict is about come first.
	all := b.x.Of(b.x.Telling)
	for _, f := range b.x.Findings {
		if f.Run != 0 && f.Run != b.x.Telling.Number {
			all = append(all, f)
		}
	}
	for _, f := range hotspots.Top(all, maxFindings) {
		b.Findings = append(b.Findings, b.finding(f))
	}

	counts := map[explain.ID]int{}
	for _, f := range all {
		counts[f.ID]++
	}
	var kinds []Sentence
	for _, id := range explain.IDs() {
		if counts[id] > 0 {
			kinds = append(kinds, slices.Concat(count(counts[id]), words(" × "), code(string(id))))
		}
	}
	b.FindingTotal, b.FindingCounts = len(all), join(kinds, ", ")
}

func (b *builder) finding(f explain.Finding) Finding {
	const maxDetails = 20
	shown := Finding{
		ID: string(f.ID), Severity: string(f.Severity), Summary: b.say(f.Summary), Figures: b.figures(f),
		Details: b.sayAll(hotspots.Top(f.Details, maxDetails)), Advice: b.sayAll(f.Advice),
	}
	if strings.Contains(b.x.Verdict.String(), f.Summary.String()) {
		shown.Summary = nil
	}
	for _, e := range f.Evidence {
		shown.Evidence = append(shown.Evidence, b.say(phrase.New("{} {}: {}", b.input(e.File), phrase.Count(e.Line), e.Shows)))
	}
	return shown
}

// figures lists the facts one by one, so that a new one stays out until it is known to be safe. Holder never is.
func (b *builder) figures(f explain.Finding) Sentence {
	var figures []Sentence
	add := func(when bool, label string, value Sentence) {
		if when {
			figures = append(figures, slices.Concat(words(label+": "), value))
		}
	}
	add(f.Run > 0 && len(b.x.Runs) > 1, "Run", count(f.Run))
	add(f.Basis == explain.Measured, "Time", words(phrase.FormatSeconds(f.Seconds)+", measured"))
	add(f.Basis == explain.Estimated, "Time", append(estimated(f.Seconds), Span{Words, ", estimated"}))
	add(f.Basis == explain.Untimed, "Time", unknown())

	facts := f.Facts
	for _, c := range []struct {
		label string
		n     int
	}{
		{"Edges", facts.Edges}, {"Pairs per graph", facts.Pairs}, {"Nodes", facts.Nodes}, {"Reads", facts.Reads},
		{"Writes", facts.Writes}, {"Attempts", facts.Attempts}, {"Runs", facts.Runs}, {"Suggested parallelism", facts.Parallelism},
	} {
		add(c.n > 0, c.label, count(c.n))
	}
	var gaps []string
	for _, gap := range hotspots.Top(facts.Gaps, 12) {
		gaps = append(gaps, phrase.FormatSeconds(gap))
	}
	add(len(gaps) > 0, "First gaps", words(strings.Join(gaps, ", ")))
	add(facts.Exhausted, "Backoff", words("ran out"))
	add(facts.SecondsAtParallelism > 0, "Walk with that", estimated(facts.SecondsAtParallelism))
	add(facts.LockTimeout > 0, "Lock timeout needed", words(phrase.FormatSeconds(facts.LockTimeout)))
	add(facts.Change != "", "Change", words(string(facts.Change)))
	if facts.Step != "" {
		add(true, "Step", code(b.names.Term(phrase.StepName, facts.Step)))
	}
	if facts.Attribute != "" && len(f.Subjects) > 0 {
		add(true, "Attribute", code(b.names.Attribute(f.Subjects[0], facts.Attribute)))
	}
	add(len(f.Subjects) > 0, "Subjects", b.say(phrase.List(phrase.Addresses(f.Subjects), 3)))
	return join(figures, " · ")
}
