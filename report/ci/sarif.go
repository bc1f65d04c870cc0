package ci

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

// sarifText keeps brackets from being read as a link, and braces as a placeholder.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// SARIF writes a SARIF 2.1.0 log. Code scanning needs a file for each result, so without
// source positions it is the input that holds the graph.
func (c Check) SARIF(w io.Writer, version, fallbackFile string) error {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("tfgraph").WithVersion(version)))
	run.Results = []*sarif.Result{}
	for _, a := range c.annotations(0) {
		run.AddRule(a.rule).WithDescription("tfgraph: " + a.rule)
		file, line := filepath.ToSlash(fallbackFile), 1
		if a.source != nil {
			file, line = c.file(a.source), a.source.Line
		}
		location := sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
			WithArtifactLocation(sarif.NewSimpleArtifactLocation((&url.URL{Path: file}).String())).
			WithRegion(sarif.NewRegion().WithStartLine(line)))
		if a.subject != "" {
			location.AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(a.subject))
		}
		run.CreateResultForRule(a.rule).
			WithLevel([...]string{"error", "warning", "note"}[a.level]).
			WithMessage(sarif.NewTextMessage(sarifText.Replace(a.message))).
			AddLocation(location)
	}
	log := sarif.NewReport()
	log.AddRun(run)
	return log.PrettyWrite(w)
}
