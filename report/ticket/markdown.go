package ticket

import (
	"fmt"
	"io"
	"strings"

	"tfgraph/analysis/hotspots"
	"tfgraph/report/markdown"
)

// MaxMarkdown is a size in bytes that fits a GitHub issue, with room for the author's own words.
const MaxMarkdown = 60_000

// Markdown writes the report for an issue tracker. Lists are shortened until it is under MaxMarkdown.
func (r *Report) Markdown(out io.Writer) error {
	for limit := maxFindings; ; limit /= 2 {
		page := markdownPage{limit: limit}
		if page.report(r); page.Len() < MaxMarkdown || limit == 1 {
			_, err := io.WriteString(out, page.String())
			return err
		}
	}
}

type markdownPage struct {
	strings.Builder
	// limit is the length of any list.
	limit int
}

func (s Sentence) markdown() string {
	var b strings.Builder
	for _, span := range s {
		switch span.Style {
		case Code:
			b.WriteString(markdown.Code(span.Text))
		case Estimated, Unknown:
			b.WriteString("_" + span.Text + "_")
		default:
			b.WriteString(markdown.Words(span.Text))
		}
	}
	return b.String()
}

func (p *markdownPage) paragraph(s Sentence) {
	if len(s) > 0 {
		fmt.Fprintf(p, "\n%s\n", s.markdown())
	}
}

func (p *markdownPage) list(title string, items []Sentence) {
	if len(items) == 0 {
		return
	}
	if title != "" {
		fmt.Fprintf(p, "\n**%s**\n", title)
	}
	p.WriteString("\n")
	for _, item := range hotspots.Top(items, p.limit) {
		fmt.Fprintf(p, "- %s\n", item.markdown())
	}
	p.admit(len(items))
}

func (p *markdownPage) admit(total int) {
	if total > p.limit {
		fmt.Fprintf(p, "\n%d more did not fit; the HTML report has them.\n", total-p.limit)
	}
}

func (p *markdownPage) report(r *Report) {
	fmt.Fprintf(p, "## tfgraph report\n\n> %s\n\n", r.Verdict.markdown())
	for _, row := range r.Setting {
		fmt.Fprintf(p, "- **%s:** %s\n", row[0].markdown(), row[1].markdown())
	}
	if len(r.Findings) > 0 {
		p.WriteString("\n### Findings\n")
	}
	shown := hotspots.Top(r.Findings, p.limit)
	for _, f := range shown {
		fmt.Fprintf(p, "\n#### %s (%s)\n", markdown.Code(f.ID), f.Severity)
		p.paragraph(f.Summary)
		p.paragraph(f.Figures)
		p.list("", f.Details)
		p.list("Evidence", f.Evidence)
		p.list("What to do", f.Advice)
	}
	if len(shown) < r.FindingTotal {
		fmt.Fprintf(p, "\nOnly %d of %d findings fit. In all there are %s.\n", len(shown), r.FindingTotal, r.FindingCounts.markdown())
	}
	for _, s := range r.Sections {
		if s.Picture != nil || len(s.Table.Rows)+len(s.Points) > 0 {
			p.section(s)
		}
	}
}

func (p *markdownPage) section(s Section) {
	fmt.Fprintf(p, "\n### %s\n", s.Title)
	p.paragraph(s.Intro)
	if len(s.Table.Rows) > 0 {
		p.table(s.Table)
	}
	if s.Picture != nil {
		fmt.Fprintf(p, "\n```mermaid\n%s```\n", s.Picture.Mermaid())
	}
	p.list("", s.Points)
}

func (p *markdownPage) table(t Table) {
	var titles, rules []string
	for _, column := range t.Columns {
		rule := "---"
		if column.Numeric {
			rule = "--:"
		}
		titles, rules = append(titles, column.Title), append(rules, rule)
	}
	p.WriteString("\n" + markdown.Row(titles...) + markdown.Row(rules...))
	for _, row := range hotspots.Top(t.Rows, p.limit) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell.markdown()
		}
		p.WriteString(markdown.Row(cells...))
	}
	p.admit(len(t.Rows))
}
