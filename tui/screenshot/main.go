// Command screenshot opens the interactive view on its arguments and writes the summary to stdout as SVG.
package main

import (
	"fmt"
	"os"

	"tfgraph/tui"
	"tfgraph/tui/emulated"
)

func main() {
	if err := draw(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "screenshot:", err)
		os.Exit(1)
	}
}

func draw(paths []string) error {
	terminal, err := emulated.Start(tui.Options{Paths: paths}, emulated.Setup{Width: 134, Height: 34})
	if err != nil {
		return err
	}
	defer terminal.Close()
	if err := terminal.Await("What to cut"); err != nil { // the last result to arrive
		return err
	}
	_, err = fmt.Print(terminal.SVG())
	return err
}
