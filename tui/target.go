package tui

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/workdir"
	"tfgraph/tui/look"
)

// targetActions are the keys that do the same to an address in every view.
func (a *app) targetActions() []action {
	t, editHint := a.pane().target(), "edit"
	if a.study.inputs.Config == nil { // the key then only says what is missing
		editHint = ""
	}
	return []action{
		on("e", editHint, "open the source line in $EDITOR", func() tea.Cmd { return a.edit(t.address) }).when(t.address != ""),
		on("o", "log", "show the address in the log", func() tea.Cmd { return a.log.openAddress(t.address) }).when(t.address != "" && a.study.run() != nil),
		on("y", "copy", "copy the address or text", func() tea.Cmd { return a.copy(t) }).when(t != target{}),
	}
}

func (a *app) copy(t target) tea.Cmd {
	text := phrase.Printable(cmp.Or(t.address, t.text))
	a.status = look.Join(look.Good.Text("Copied "), look.Plain.Text(text))
	return tea.SetClipboard(text)
}

func (s *study) source(address string) *workdir.Source {
	return s.inputs.Config.Locate(addr.Parse(address))
}

func (a *app) edit(address string) tea.Cmd {
	config, source := a.study.inputs.Config, a.study.source(address)
	switch {
	case config == nil:
		a.say(look.Warning, "For source lines, pass the configuration's directory too.")
		return nil
	case source == nil:
		a.say(look.Warning, "The configuration does not declare "+address+".")
		return nil
	}
	editor := editorCommand(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi"), config.Path(*source), source.Line)
	return tea.ExecProcess(editor, func(err error) tea.Msg {
		return finished(just(func() {
			if err != nil {
				a.say(look.Problem, fmt.Sprintf("Set $EDITOR to an editor that works: %v", err))
			}
		}))
	})
}

// editorCommand opens a file at a line. The editor can have arguments of its own.
func editorCommand(editor, path string, line int) *exec.Cmd {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute // so that no file's name is taken for a flag
	}
	words := strings.Fields(editor)
	if _, err := exec.LookPath(editor); err == nil { // a path with spaces
		words = []string{editor}
	}
	switch position := fmt.Sprintf("%s:%d", path, line); strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "code", "code-insiders", "codium", "cursor":
		words = append(words, "--goto", position)
	case "hx", "subl", "zed":
		words = append(words, position)
	default:
		words = append(words, fmt.Sprint("+", line), path)
	}
	return exec.Command(words[0], words[1:]...)
}

func (a *app) writeReport() tea.Cmd {
	write, results := a.options.WriteReport, a.study.results
	a.say(look.Plain, "Writing the report…")
	return background(func() finished {
		path, err := write(results)
		return just(func() {
			if a.say(look.Good, "Wrote "+path+". Read it before you share it."); err != nil {
				a.say(look.Problem, "No report was written: "+err.Error())
			}
		})
	})
}
