// Package ci writes hotspots for CI systems: Markdown, GitHub's annotations and SARIF.
package ci

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"path/filepath"

	"tfgraph/analysis/gate"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/workdir"
	"tfgraph/report/markdown"
)

// Check is a ranking and how it fared against the limits.
type Check struct {
	*hotspots.Result
	Query hotspots.Query
	// Top limits each list, unless it is 0.
	Top        int
	Gated      bool
	Violations []gate.Violation
}

// file returns a source's path from the working directory, which in CI is the repository's root.
func (c Check) file(source *workdir.Source) string {
	file := c.Model.Config.Path(*source)
	if here, err := filepath.Abs("."); err == nil && filepath.IsAbs(file) {
		if relative, err := filepath.Rel(here, file); err == nil {
			file = relative
		}
	}
	return path.Clean(filepath.ToSlash(file))
}

func (c Check) at(source *workdir.Source) string {
	if source == nil {
		return ""
	}
	return " (" + markdown.Code(fmt.Sprintf("%s:%d", c.file(source), source.Line)) + ")"
}

func say(t phrase.Text) string { return markdown.Text(t, phrase.Plain{}) }

// Markdown writes a pull-request comment or job summary.
func (c Check) Markdown(out io.Writer) error {
	w := bufio.NewWriter(out)
	title := "tfgraph"
	if c.Gated && len(c.Violations) > 0 {
		title += ": the gate failed"
	} else if c.Gated {
		title += ": the gate passed"
	}
	fmt.Fprintf(w, "### %s\n\n%s\n\n", title, say(c.Verdict()))
	shown := hotspots.Top(c.Violations, c.Top)
	for _, v := range shown {
		fmt.Fprintf(w, "- **%s**: %s%s\n", v.Limit, say(v.Summary), c.at(v.Source))
		for _, detail := range v.Details {
			fmt.Fprintf(w, "  - %s\n", say(detail))
		}
	}
	if hidden := len(c.Violations) - len(shown); hidden > 0 {
		fmt.Fprintf(w, "- And %s more.\n", phrase.FormatCount(hidden))
	}

	if cuts := c.Cuts(); len(cuts) > 0 {
		w.WriteString("\n#### What to cut\n\n")
		for _, cut := range cuts {
			fmt.Fprintf(w, "- **Saves about %s.** %s%s\n", phrase.FormatSeconds(cut.Saving), say(cut.Summary), c.at(cut.Source))
		}
	}

	w.WriteString("\n#### Hottest nodes\n\n| Node | Share | Fan-in | Fan-out | Destroy fan-in | Why |\n|---|--:|--:|--:|--:|---|\n")
	for _, group := range hotspots.Top(c.FoldNodes(c.SelectNodes(c.Query), c.Query.Order), c.Top) {
		name := markdown.Code(group.Name)
		if others := len(group.Members) - 1; others > 0 {
			name += fmt.Sprintf(" and %s like it", phrase.FormatCount(others))
		}
		w.WriteString(markdown.Row(name+c.at(c.Source(group.Name)), say(phrase.New("{}", phrase.Percent(c.Share(group.Seconds)))),
			phrase.FormatCount(group.FanIn), phrase.FormatCount(group.FanOut), phrase.FormatCount(group.DestroyFanIn), say(c.Reason(group.Members[0]))))
	}

	f := c.Forecast
	fmt.Fprintf(w, "\n#### Destroy forecast: about %s\n\nAn estimate of Terraform's own time, without providers.\n\n", phrase.FormatSeconds(f.Seconds))
	for _, cause := range f.Causes {
		fmt.Fprintf(w, "- %s\n", say(phrase.New("{}: {}", phrase.Seconds(cause.Seconds), cause.Summary)))
	}
	if f.Upgrade != nil {
		fmt.Fprintf(w, "\nOn %s it would be about %s.\n", f.Upgrade.Engine, phrase.FormatSeconds(f.Upgrade.Seconds))
	}
	for _, warning := range f.Warnings {
		fmt.Fprintf(w, "\n**Warning:** %s\n", say(warning.Summary))
	}
	for _, assumption := range f.Assumptions {
		fmt.Fprintf(w, "\n%s\n", say(assumption))
	}
	return w.Flush()
}
