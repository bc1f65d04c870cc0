package repro

import (
	"bytes"
	"runtime"
	"slices"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"golang.org/x/sync/errgroup"
)

// blockEnd ends each top-level block that the writer writes, and no nested one.
var blockEnd = []byte("}\n\n")

// format lays out files as `terraform fmt` does. It goes block by block, because hclwrite
// holds all the tokens of its input at once, which makes a large file slow.
func format(files []File) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	blocks := make([][][]byte, len(files))
	for i, file := range files {
		blocks[i] = bytes.SplitAfter(file.Text, blockEnd)
		for batch := range slices.Chunk(blocks[i], 64) {
			group.Go(func() error {
				for j, block := range batch {
					batch[j] = hclwrite.Format(block)
				}
				return nil
			})
		}
	}
	_ = group.Wait() // no task fails
	for i := range files {
		files[i].Text = bytes.Join(blocks[i], nil)
	}
}
