package tui

import (
	"context"
	"strconv"
	"strings"

	"tfgraph/graphload/workdir"
	"tfgraph/tui/logfile"
	"tfgraph/tui/look"
)

// excerpt is the start of a block's source code. The zero value draws nothing.
type excerpt struct {
	source workdir.Source
	lines  []string
}

// readExcerpt gives the position alone if the file cannot be read. source may be nil.
func readExcerpt(config *workdir.Config, source *workdir.Source) (e excerpt) {
	const maxLines = 40
	if source == nil {
		return e
	}
	e.source = *source
	file := logfile.Open(config.Path(*source))
	if file == nil {
		return e
	}
	window, _ := file.Around(context.Background(), source.Line, maxLines)
	depth := 0
	for number := source.Line; number == source.Line || depth > 0; number++ {
		line, ok := window.Line(number)
		if !ok {
			break
		}
		e.lines, depth = append(e.lines, line), depth+strings.Count(line, "{")-strings.Count(line, "}")
	}
	return e
}

func (e excerpt) draw(width int) []look.Line {
	if e.source.File == "" {
		return nil
	}
	lines := []look.Line{nil, look.Strong.Short(sourceLine(&e.source).String(), width)}
	digits := len(strconv.Itoa(e.source.Line + len(e.lines)))
	for i, line := range e.lines {
		lines = append(lines, look.Join(look.Faint.Textf("%*d ", digits, e.source.Line+i), look.Plain.Text(line)))
	}
	return lines
}
