package tui

import (
	"slices"
	"strconv"
	"strings"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
	"tfgraph/tui/look"
)

func (v *logView) draw(width, height int) []look.Line {
	switch name := phrase.Private(v.at.File); {
	case v.at.File == "" || v.file() == nil && v.app.study.run() == nil:
		return notice(v.title(), width, height, phrase.New("There is no log to show."), phrase.New(
			"Record one with `TF_LOG=TRACE TF_LOG_PATH=run.log {} plan` (or apply, or destroy), and pass run.log.", phrase.Binary(v.app.study.inputs.Engine(nil))))
	case v.file() == nil:
		return notice(v.title(), width, height, phrase.New("{} cannot be read a second time.", name), phrase.New("Save it to a file and pass that."))
	case v.failure != nil:
		return notice(v.title(), width, height, phrase.New("{} cannot be read: {}.", name, phrase.Private(v.failure.Error())))
	}
	inner, rows := width-look.FrameWidth, detailRows(height)+1
	panel, detail := look.Panel{Title: "line"}, []look.Line(nil)
	if e := v.evidenceAt(v.at.Line); e != nil {
		panel.Title, detail = "evidence", look.Warning.Prose(e.Shows).Wrap(inner)
	}
	if line, ok := v.window.Line(v.at.Line); ok {
		detail = append(detail, v.highlight(look.Plain.Text(line).Clip(inner*(rows+1))).Wrap(inner)...)
	}
	return withDetail(func(height int) []look.Line { return v.drawLines(width, height) }, panel, detail, rows, width, height)
}

func (v *logView) evidenceAt(line int) *explain.Evidence {
	at := run.Position{File: v.at.File, Line: line}
	if i := slices.IndexFunc(v.evidence, func(e explain.Evidence) bool { return e.Position == at }); i >= 0 {
		return &v.evidence[i]
	}
	return nil
}

func (v *logView) drawLines(width, height int) []look.Line {
	inner, rows := width-look.FrameWidth, height-look.FrameHeight
	panel := look.Panel{Title: look.Plain.Short(v.at.File, inner*2/3).String(), Focused: true}
	switch {
	case v.searching.busy():
		panel.Note = look.Warning.Text("searching…")
	case v.tailing:
		panel.Note = look.Good.Text("following the end")
	case v.pattern != "":
		panel.Note = look.Warning.Text("/" + string(v.pattern))
	}
	if _, ok := v.window.Line(v.at.Line); !ok {
		message := "The file is empty."
		if v.reading.busy() {
			message = "Reading…"
		}
		return panel.Draw(look.Centre([]look.Line{look.Faint.Text(message)}, inner, rows), width, height)
	}
	if v.page = rows; v.top == 0 { // after a jump
		v.top = v.at.Line - rows/3
	}
	last := v.window.First + len(v.window.Lines) - 1
	v.top = clamp(clamp(v.top, v.at.Line-rows+1, v.at.Line), v.window.First, last-rows+1)
	if panel.Foot = look.Faint.Text("line " + phrase.FormatCount(v.at.Line)); v.window.Total > 0 {
		panel.Foot = look.Join(panel.Foot, look.Faint.Text(" of "+phrase.FormatCount(v.window.Total)))
	}
	var lines []look.Line
	digits := len(strconv.Itoa(min(v.top+rows, last)))
	for number := v.top; number < v.top+rows && number <= last; number++ {
		gutter := look.Faint.Textf("%*d ", digits, number)
		if v.evidenceAt(number) != nil {
			gutter = look.Warning.Textf("%*d▶", digits, number)
		}
		text, _ := v.window.Line(number)
		text = text[:min(len(text), 4*(v.column+width))] // no character is longer than 4 bytes
		line := look.Join(gutter, v.highlight(logLine(text, width >= 100)).Skip(v.column)).Fit(inner)
		if number == v.at.Line {
			line = line.Select()
		}
		lines = append(lines, line.OnClick(just(func() { v.at.Line, v.tailing = number, false })))
	}
	return panel.Draw(lines, width, height)
}

func (v *logView) highlight(line look.Line) look.Line {
	if at := v.pattern.Index(line.String()); at >= 0 && v.pattern != "" {
		return line.Mark(at, at+len(v.pattern))
	}
	return line
}

var levelRoles = map[string]look.Role{"TRACE": look.Faint, "DEBUG": look.Work, "INFO": look.Good, "WARN": look.Warning, "ERROR": look.Problem}

// logLine cuts a record's date and level short, since they would fill half of a narrow screen.
func logLine(text string, wide bool) look.Line {
	const dateLength, clockLength, maxStampLength = len("2006-01-02T"), len("15:04:05"), len("2006-01-02T15:04:05.000000+07:00")
	stamp, rest, _ := strings.Cut(text, " [")
	level, message, _ := strings.Cut(rest, "] ")
	role, isRecord := levelRoles[level]
	if !isRecord || len(stamp) < dateLength+clockLength || len(stamp) > maxStampLength || stamp[dateLength+2] != ':' {
		return look.Plain.Text(text)
	}
	label := role.Text(level).Fit(len("TRACE "))
	if !wide {
		label = role.Text(level[:1] + " ")
	}
	return look.Join(look.Faint.Text(stamp[dateLength:][:clockLength]+" "), label, look.Plain.Text(strings.TrimLeft(message, " ")))
}
