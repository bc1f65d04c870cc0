package ci

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/workdir"
)

type level int

const (
	levelError level = iota
	levelWarning
	levelNote
)

// annotation is a message about a place in the configuration.
type annotation struct {
	level   level
	rule    string
	subject string
	message string
	source  *workdir.Source
}

func (c Check) annotations(top int) []annotation {
	var list []annotation
	for _, v := range hotspots.Top(c.Violations, top) {
		message := v.Summary
		for _, detail := range v.Details {
			message = message.Then(detail)
		}
		list = append(list, annotation{levelError, string(v.Limit), v.Name, message.String(), v.Source})
	}
	for _, w := range c.Forecast.Warnings {
		list = append(list, annotation{levelWarning, string(w.ID), w.Subject, w.Summary.String(), c.Source(w.Subject)})
	}
	for _, cut := range c.Cuts() {
		message := cut.Summary.Then(phrase.New("That saves about {} per destroy.", phrase.Seconds(cut.Saving)))
		list = append(list, annotation{levelNote, string(cut.Kind), cut.Subjects[0], message.String(), cut.Source})
	}
	return list
}

var (
	// Old runners also obey ##[command] anywhere in a line.
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [", ":", "%3A", ",", "%2C")
)

// GitHub writes workflow commands, which GitHub Actions shows as annotations.
func (c Check) GitHub(out io.Writer) error {
	w := bufio.NewWriter(out)
	for _, a := range c.annotations(c.Top) {
		fmt.Fprintf(w, "::%s title=tfgraph %s", [...]string{"error", "warning", "notice"}[a.level], a.rule)
		if a.source != nil {
			fmt.Fprintf(w, ",file=%s,line=%d", commandProperty.Replace(c.file(a.source)), a.source.Line)
		}
		fmt.Fprintf(w, "::%s\n", commandData.Replace(a.message))
	}
	if hidden := len(c.Violations) - len(hotspots.Top(c.Violations, c.Top)); hidden > 0 {
		fmt.Fprintf(w, "::error title=tfgraph::%s more violations; --top 0 lists them all.\n", phrase.FormatCount(hidden))
	}
	fmt.Fprintf(w, "::notice title=tfgraph::%s\n", commandData.Replace(c.Verdict().String()))
	return w.Flush()
}
