// Command screenshot opens the interactive view on its arguments and writes the summary to stdout as SVG.
package main

import (
	"fmt"
	"os"

	"tfgraph/tui"
	"tfgraph/tui/emulated"
)

func main() {
	terminal := emulated.Start(tui.Options{Paths: os.Args[1:]}, emulated.Setup{Width: 132, Height: 36})
	defer terminal.Close()
	if err := terminal.Await("What to cut"); err != nil { // the last result to arrive
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Print(terminal.SVG())
}
