package source

import (
	"bytes"
	"regexp"

	"tfgraph/graphload/record"
)

// An anchor is text that Terraform only ever writes at the start of a line.
// Whatever stands before one is a wrapper's prefix.

var literalAnchors = [][]byte{
	[]byte(`{"format_version"`), []byte(`  "format_version": `), []byte(`  "terraform_version": `),
	[]byte("Acquiring state lock."), []byte("Initializing the backend..."), []byte("Lock Info:"),
	[]byte("Terraform used the selected"), []byte("OpenTofu used the selected"),
	[]byte("Terraform will perform the"), []byte("OpenTofu will perform the"),
	[]byte("Error: Error "), []byte("Error: Cycle:"),
}

var (
	graphAnchor     = regexp.MustCompile(`digraph (G )?\{\s*$`)
	operationAnchor = regexp.MustCompile(`[\w-]+\.([\w.-]|\[\d+\]|\["(\\.|[^"\\])*"\])+: (Creating|Destroying|Modifying|Reading|Refreshing state|Still \w+)\.\.\.`)
)

// findAnchor returns the offset of an anchor in line, or -1. An opening anchor begins a log or a graph.
func findAnchor(line []byte) (offset int, opening bool) {
	line = line[:min(len(line), 1024)]
	if bytes.Contains(line, []byte("digraph")) {
		if at := graphAnchor.FindIndex(line); at != nil {
			return at[0], true
		}
	}
	if at := findRecord(line); at >= 0 {
		return at, bytes.Contains(line[at:], []byte("Terraform version: ")) || bytes.Contains(line[at:], []byte("OpenTofu version: "))
	}
	for _, literal := range literalAnchors {
		if at := bytes.Index(line, literal); at >= 0 {
			if len(bytes.Trim(line[:at], " │")) == 0 { // indentation, or the frame around an error
				at = 0
			}
			return at, false
		}
	}
	if bytes.Contains(line, []byte("...")) {
		if at := operationAnchor.FindIndex(line); at != nil {
			return at[0], false
		}
	}
	return -1, false
}

// findRecord prefers an inner record to a wrapper's look-alike before it,
// except where a provider's own record is quoted inside Terraform's.
func findRecord(line []byte) int {
	outer := record.Find(line)
	if outer < 0 || line[outer] == '{' {
		return outer
	}
	inner := record.Find(line[outer+1:])
	if inner < 0 {
		return outer
	}
	between := line[outer : outer+1+inner]
	if bytes.Contains(between, []byte("plugin")) || bytes.Contains(between, []byte("provi")) {
		return outer
	}
	return outer + 1 + inner
}
