package main

import (
	"io"
	"io/fs"
	"os"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"tfgraph/report/text"
)

// streams is all that commands know of the terminal.
type streams struct {
	in, out, err *os.File
}

func systemStreams() streams { return streams{in: os.Stdin, out: os.Stdout, err: os.Stderr} }

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// width is 0 for anything but a terminal.
func width(f *os.File) int {
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return 0
	}
	return columns
}

// inputIsPiped is false for a terminal and for the null device, which is what CI systems give.
func (s streams) inputIsPiped() bool {
	info, err := s.in.Stat()
	return err == nil && (info.Mode()&fs.ModeNamedPipe != 0 || info.Mode().IsRegular() && info.Size() > 0)
}

// coloured removes the colours that f cannot show or NO_COLOR forbids.
func coloured(f *os.File) io.Writer { return colorprofile.NewWriter(f, os.Environ()) }

// writePage lays text out for f.
func writePage(f *os.File, write func(*text.Page)) error {
	page := text.NewPage(coloured(f), width(f))
	write(page)
	return page.Flush()
}
