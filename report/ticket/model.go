// Package ticket makes the report that a user hands to a maintainer. Build turns results into a
// Report that holds only what may be shown; Markdown and HTML see nothing but that.
package ticket

import "tfgraph/report/picture"

// Report is a whole report, already anonymised.
type Report struct {
	Verdict Sentence
	// Setting has a label and a value per row: release, platform, providers, inputs.
	Setting  [][2]Sentence
	Findings []Finding
	// FindingCounts has every kind that was found, since a report may not have room for each finding.
	FindingCounts Sentence
	FindingTotal  int
	Sections      []Section
}

// Finding is a cause, its figures and what to do.
type Finding struct {
	ID, Severity string
	// Summary is empty if the verdict has it.
	Summary, Figures          Sentence
	Details, Evidence, Advice []Sentence
}

// Section has any of its parts, in this order. Markdown has no charts.
type Section struct {
	Title   string
	Intro   Sentence
	Chart   *Chart
	Table   Table
	Picture *picture.Picture
	Points  []Sentence
}

// Table is absent if it has no rows.
type Table struct {
	Columns []Column
	Rows    [][]Sentence
}

// Column is a table's heading.
type Column struct {
	Title   string
	Numeric bool
}

func (t *Table) add(cells ...Sentence) { t.Rows = append(t.Rows, cells) }

// Chart is rows of bars over one axis: a timeline or a flame graph.
type Chart struct {
	Rows  []Row
	Ticks []Tick
	// Legend names the tones in use.
	Legend []Bar
}

// Row is one track of a chart.
type Row struct {
	Label string
	Bars  []Bar
}

// Bar has its place in percent of the chart's width.
type Bar struct {
	Left, Width float64
	Label, Tip  string
	Tone        Tone
}

// Tone is a bar's colour.
type Tone string

const (
	toneBuild   Tone = "build"
	toneWalk    Tone = "walk"
	toneWait    Tone = "wait"
	toneWork    Tone = "work"
	toneTrouble Tone = "trouble"
)

// Tick is a mark on a chart's axis.
type Tick struct {
	Left  float64
	Label string
}
