package picture

import (
	"fmt"
	"strings"
	"unicode"
)

// escapeMermaid writes all but letters, digits and harmless marks as entity codes, since Mermaid
// reads HTML, Markdown, formulas and icons in a label.
func escapeMermaid(text string) string {
	var b strings.Builder
	afterWord := false
	for _, r := range text {
		word := unicode.IsLetter(r) || unicode.IsDigit(r)
		if word || afterWord && strings.ContainsRune("._- ", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
		afterWord = word
	}
	return b.String()
}

// Mermaid writes the picture as a flowchart.
func (p *Picture) Mermaid() string {
	var b strings.Builder
	fmt.Fprintf(&b, "flowchart TD\n  %%%% %s\n", p.Caption)
	for i, n := range p.Nodes {
		lines := n.Lines()
		for k := range lines {
			lines[k] = escapeMermaid(lines[k])
		}
		fmt.Fprintf(&b, "  n%d[\"%s\"]:::heat%d\n", i, strings.Join(lines, "<br>"), n.Heat)
		if n.Focused {
			fmt.Fprintf(&b, "  style n%d stroke-width:3px\n", i)
		}
	}
	for _, e := range p.Edges {
		arrow := "-->"
		if e.Indirect {
			arrow = "-.->"
		}
		fmt.Fprintf(&b, "  n%d %s n%d\n", e.From, arrow, e.To)
	}
	for heat, fill := range fills {
		fmt.Fprintf(&b, "  classDef heat%d fill:%s,stroke:#667080,color:#1b1f24\n", heat, fill)
	}
	return b.String()
}
