package tflog

import (
	"bytes"
	"cmp"
	"slices"
	"unique"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
	"tfgraph/graphload/run"
)

const (
	nestedStep   = "(graphTransformerMulti) "
	invalidGraph = "Graph validation failed"
)

// buildState is what is known of the top-level graph being built.
type buildState struct {
	references graph.Builder
	blocks     map[string]*blockState
	// lastBlocks are the two ends of the previous link, which the next one mostly shares.
	lastBlocks [2]*blockState
	scratch    []byte
	// reduced is set once the last step is over. What follows is no longer the build.
	reduced bool
	// brokenOff is set if the log goes on without the rest of the build.
	brokenOff bool
	// nesting is set while the top-level step only holds other steps.
	nesting bool
}

// ownsDump reports whether a dump after message would show the top-level graph.
func (r *runReader) ownsDump(message []byte) bool {
	return r.build != nil && (r.build.nesting || !has(message, nestedStep))
}

func (r *runReader) startBuild(stage run.Stage) {
	r.startPhase(stage, false)
	r.build = &buildState{blocks: map[string]*blockState{}, nesting: true}
}

func (r *runReader) readBuild(message []byte) bool {
	phase := r.LastPhase()
	if r.Detail < run.Trace {
		r.inDestroyEdges = has(message, "DestroyEdgeTransformer")
	}
	// 0.11 and 0.12 run nested steps on a temporary graph inside DestroyEdgeTransformer.
	if nested := cut(&message, nestedStep); nested && !r.build.nesting {
		return true
	} else if !nested && has(message, "Executing graph transform ") {
		r.build.nesting = bytes.HasSuffix(message, []byte(".graphTransformerMulti"))
	}
	switch {
	case cut(&message, "DestroyEdgeTransformer"):
		r.build.readLink(phase, message)
	case has(message, "pruneUnusedNodesTransformer"): // one line per pair; the step's time tells all
	case cut(&message, "Executing graph transform "):
		r.Detail = run.Trace
		r.startStep(phase, goTypeName(message))
	case cut(&message, "Graph after step "): // 0.11 marks only the end of a step
		r.Detail = run.Trace
		if len(phase.Steps) == 0 {
			phase.Steps = append(phase.Steps, run.Step{Span: phase.Span, Line: phase.Line})
		}
		phase.Steps[len(phase.Steps)-1].Name = goTypeName(bytes.TrimSuffix(message, []byte(":")))
		r.startStep(phase, "")
	case cut(&message, "Completed graph transform"):
		if has(message, ":") || contains(message, ".TransitiveReduction") {
			r.extendBuild(phase)
			r.build.reduced, phase.Finished = true, true
		}
	case has(message, invalidGraph):
		r.extendBuild(phase)
		r.build.reduced, phase.Finished, phase.Invalid = true, false, new(r.now().Position)
	case cut(&message, "ReferenceTransformer: "):
		r.readReferences(phase, message)
	case cut(&message, "ProviderTransformer: "):
		if name, rest, ok := cutQuoted(message); ok && contains(rest, " needs ") {
			r.build.block(name, 0).provider = unique.Make(string(after(rest, " needs ")))
		}
	default:
		return r.readOutputLink(phase, message)
	}
	return true
}

// breakOff ends the open build at the previous record, when this one cannot be part of it.
// Otherwise the time of the lines that are missing would count as one step's.
func (r *runReader) breakOff() {
	if r.build == nil || r.build.reduced || r.Detail < run.Trace {
		return
	}
	phase := r.LastPhase()
	if phase.End = r.previous; len(phase.Steps) > 0 {
		phase.Steps[len(phase.Steps)-1].End = r.previous
	}
	r.build.reduced, r.build.brokenOff, r.torn = true, true, true
}

func goTypeName(goType []byte) string {
	return unique.Make(string(goType[bytes.LastIndexByte(goType, '.')+1:])).Value()
}

func (r *runReader) startStep(phase *run.Phase, name string) {
	r.extendBuild(phase)
	if n := len(phase.Steps); n > 0 && phase.Steps[n-1].Name == "graphTransformerMulti" {
		phase.Steps[n-1].Name, phase.Steps[n-1].Line = name, r.LastLine // it only holds the nested steps
		return
	}
	phase.Steps = append(phase.Steps, run.Step{Span: r.instant(), Line: r.LastLine, Name: name})
}

func (r *runReader) extendBuild(phase *run.Phase) {
	phase.End = r.Duration
	if n := len(phase.Steps); n > 0 {
		phase.Steps[n-1].End = r.Duration
	}
}

func (r *runReader) readReferences(phase *run.Phase, message []byte) {
	name, list, ok := cutQuoted(message)
	if !ok || !cut(&list, " references: [") {
		return
	}
	phase.ReferenceBytes += len(list)
	// An apply graph's lists can be huge, and a dump makes them unnecessary.
	if !describesConfiguration(phase.Stage) && (phase.Stage != run.StageApply || r.Detail == run.Trace) {
		return
	}
	b := &r.build.references
	from := b.Node(name)
	if len(list) > 1 {
		for _, to := range addr.Split(string(list[:len(list)-1]), " ") {
			b.Edge(from, b.Named(to))
		}
	}
	r.err = b.Err()
}

func describesConfiguration(stage run.Stage) bool {
	return stage == run.StageValidate || stage == run.StagePlan
}

// closeBuild completes phase, which may be a copy, from the state so far.
func (r *runReader) closeBuild(phase *run.Phase) {
	if !r.build.reduced {
		r.extendBuild(phase)
	}
	phase.Steps = slices.DeleteFunc(phase.Steps, func(s run.Step) bool { return s.Name == "" && s.Duration() == 0 })
	for _, block := range r.build.blocks {
		if block.Pairs+block.CrossProviderPairs > 0 {
			phase.Blocks = append(phase.Blocks, block.BlockLinks)
		}
	}
	slices.SortFunc(phase.Blocks, func(a, b run.BlockLinks) int { return cmp.Compare(a.Block, b.Block) })

	form, referenceForm := graph.FormUnknown, graph.FormApply
	if describesConfiguration(phase.Stage) {
		form, referenceForm = graph.FormPlan, graph.FormReferences
	}
	if r.build.references.Len() > 0 {
		phase.References = r.build.references.Build(referenceForm)
	}
	if phase.Finished && (phase.Stage == run.StageApplyCheck || phase.Stage == run.StageDestroyPlan) {
		return
	}
	if phase.Stage == run.StageRefresh {
		form = graph.FormState
	}
	var err error
	phase.Graph, err = r.dump.graph(form, phase.Invalid == nil)
	r.err = cmp.Or(r.err, err)
}
