package tflog

import (
	"bytes"
	"unique"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/run"
)

// blockState counts one resource's destroy links.
type blockState struct {
	run.BlockLinks
	provider unique.Handle[string]
}

// readLink counts one pair of instances that DestroyEdgeTransformer considered.
func (b *buildState) readLink(phase *run.Phase, message []byte) {
	const linked = " has stored dependency of "
	message = bytes.TrimSuffix(message, []byte("\n"))
	if !cut(&message, ": ") && !cut(&message, "2: ") {
		return
	}
	sep := linked
	if cut(&message, "skipping ") { // a pair in different instances of one module costs the same to consider
		message, sep = bytes.TrimSuffix(message, []byte(" inter-module-instance dependency")), " => "
	}
	from, to, found := cutLink(message, sep)
	if !found {
		return
	}
	a, z := b.block(from, 0), b.block(to, 1)
	// In a destroy plan no name has a suffix; in an apply graph a name without one creates.
	if bytes.HasSuffix(from, []byte(")")) == bytes.HasSuffix(to, []byte(")")) {
		phase.Pairs++
		a.Pairs++
		z.Pairs++
	}
	if a.provider != z.provider && a.provider != (unique.Handle[string]{}) && z.provider != (unique.Handle[string]{}) {
		phase.CrossProviderPairs++
		a.CrossProviderPairs++
		z.CrossProviderPairs++
	}
}

// cutLink is bytes.Cut, but quick where sep follows the first name directly.
func cutLink(message []byte, sep string) (from, to []byte, found bool) {
	space := max(bytes.IndexByte(message, ' '), 0)
	if has(message[space:], " (destroy)") {
		space += len(" (destroy)")
	}
	if has(message[space:], sep) {
		return message[:space], message[space+len(sep):], true
	}
	return bytes.Cut(message, []byte(sep))
}

func (b *buildState) block(name []byte, end int) *blockState {
	if last := b.lastBlocks[end]; last != nil && has(name, last.Block) {
		if rest := name[len(last.Block):]; len(rest) == 0 || rest[0] == ' ' || rest[0] == '[' {
			return last
		}
	}
	b.scratch = addr.AppendWithoutKeys(b.scratch[:0], name)
	block := b.blocks[string(b.scratch)]
	if block == nil {
		block = &blockState{BlockLinks: run.BlockLinks{Block: string(b.scratch)}}
		b.blocks[block.Block] = block
	}
	b.lastBlocks[end] = block
	return block
}

// readOutputLink reads DestroyOutputTransformer's lines, which do not name it.
func (r *runReader) readOutputLink(phase *run.Phase, message []byte) bool {
	const suffix = " (destroy)"
	if cut(&message, "creating ") {
		output := addr.Parse(string(message))
		if output.Kind != addr.KindOutput || !output.Destroys() || !r.traits.LinksOutputs && r.Engine.Known() {
			return false
		}
		if len(phase.Steps) == 0 {
			r.startStep(phase, "")
		}
		phase.Steps[len(phase.Steps)-1].Name = "DestroyOutputTransformer"
		phase.Outputs = append(phase.Outputs, run.OutputLinks{Output: output.Instance(), At: r.Duration, Line: r.LastLine})
		return true
	}
	if len(phase.Outputs) == 0 {
		return false
	}
	links := &phase.Outputs[len(phase.Outputs)-1]
	if !cut(&message, links.Output) || !cut(&message, suffix+" depends on ") {
		return false
	}
	links.Edges++
	if !bytes.HasSuffix(message, []byte(suffix)) || !has(message, "output.") && !contains(message, ".output.") {
		links.Dependents++
	}
	return true
}
