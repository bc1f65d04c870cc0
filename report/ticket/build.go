package ticket

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"tfgraph/analysis"
	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload"
	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/report/anon"
	"tfgraph/report/outfile"
)

// builder is the only code here that sees both the results and the report.
type builder struct {
	*Report
	results *analysis.Results
	in      *graphload.Inputs
	x       *explain.Explanation
	// hot is nil without a graph.
	hot   *hotspots.Result
	names *anon.Names
}

// Build gathers a report in which every text from an input has passed through names.
func Build(results *analysis.Results, names *anon.Names) (*Report, error) {
	hot, err := results.Hotspots()
	if err != nil && !errors.Is(err, hotspots.ErrNoGraph) {
		return nil, err
	}
	b := &builder{Report: &Report{}, results: results, in: results.Inputs, x: results.Explanation, hot: hot, names: names}
	verdict := b.x.Verdict
	if hot != nil && b.x.Telling == nil && len(b.x.Findings)+len(b.in.Plans) == 0 {
		verdict = hot.Verdict()
	}
	b.Verdict = b.say(verdict)
	b.setting()
	b.findings()
	if r := b.x.Telling; r != nil {
		b.runs()
		b.account(r)
		b.phases(r)
		b.criticalPath(r)
	}
	b.flame()
	if hot != nil {
		b.hotNodes()
		b.hotModules()
		b.picture()
		b.forecast()
	}
	b.leftOut()
	return b.Report, nil
}

// Save writes the anonymous Markdown report to a new file in dir, and returns its path. It overwrites nothing.
func Save(ctx context.Context, results *analysis.Results, dir string) (string, error) {
	report, err := Build(results, anon.Pseudonyms(results))
	if err != nil {
		return "", err
	}
	return outfile.Create(ctx, outfile.File{Path: filepath.Join(dir, "tfgraph-report.md"), Mode: outfile.Shared, Write: report.Markdown})
}

func (b *builder) section(s Section) {
	if s.Chart != nil || s.Picture != nil || len(s.Table.Rows)+len(s.Points) > 0 {
		b.Sections = append(b.Sections, s)
	}
}

func (b *builder) release() engine.Engine {
	e := b.in.Engine(b.x.Telling.Log())
	if len(b.in.Plans) > 0 {
		e = cmp.Or(e, b.in.Plans[0].Engine)
	}
	return e
}

func (b *builder) setting() {
	const maxProviders = 20
	row := func(label string, value Sentence) {
		if len(value) == 0 {
			value = unknown()
		}
		b.Setting = append(b.Setting, [2]Sentence{words(label), value})
	}
	var release, platform Sentence
	var providers []Sentence
	if e := b.release(); e.Known() {
		release = words(e.String())
	}
	r := b.x.Telling
	if r != nil {
		if name := anon.Platform(r.Platform); name != "" {
			platform = code(name)
		}
		for _, p := range hotspots.Top(r.Providers, maxProviders) {
			providers = append(providers, code(b.names.Plugin(p)))
		}
	}
	if b.hot != nil && len(providers) == 0 {
		for _, n := range hotspots.Top(b.hot.SelectNodes(hotspots.Query{Kinds: []addr.Kind{addr.KindProvider}}), maxProviders) {
			providers = append(providers, code(b.names.Provider(anon.ParseProvider(b.hot.Graph.Address(n.ID)))))
		}
		if len(providers) > 0 {
			providers = append(slices.CompactFunc(providers, slices.Equal), Sentence{{Unknown, "versions unknown"}})
		}
	}
	row("Release", release)
	row("Platform", platform)
	row("Providers", join(providers, ", "))
	if r != nil {
		row("Run", b.runSummary(r))
	}
	if b.hot != nil {
		row("Graph", b.graphSummary())
	}
	row("Made from", b.inputKinds())
}

func (b *builder) inputKinds() Sentence {
	var kinds []Sentence
	add := func(when bool, kind Sentence) {
		if when {
			kinds = append(kinds, kind)
		}
	}
	if r := b.x.Telling; r != nil {
		add(true, words(r.Detail.String()))
		add(r.Console != "", words("console"))
	}
	add(len(b.in.Graphs) > 0, words("graph"))
	add(b.in.State != nil && !b.in.State.Planned, words("state"))
	add(len(b.in.Plans) > 0, b.say(phrase.New("{}", phrase.Plural(len(b.in.Plans), "plan"))))
	add(b.in.Config != nil, words("configuration"))
	return join(kinds, ", ")
}

func (b *builder) leftOut() {
	texts := []phrase.Text{phrase.New("Names and keys are numbered pseudonyms, such as `module.m3.aws_subnet.r7`. Types and attributes stay only " +
		"if they are common words of a well-known public provider. The author can look a pseudonym up with `tfgraph report --map`.")}
	if b.names.AreReal() {
		texts[0] = phrase.New("Addresses are real, with their keys: this report was made with `--real-names`.")
	}
	texts = append(texts, phrase.New("No log line, error text, value, path, file name, host or user is included. "+
		"Where a sentence needs one it has `<hidden N>`, and the same number means the same text."))
	texts = append(texts, b.x.Hints...)
	if b.hot == nil {
		texts = append(texts, phrase.New("The inputs hold no graph, so nodes and modules are not ranked."))
	} else {
		texts = append(texts, phrase.New("For a configuration of the same shape under the same pseudonyms, ask the author to run `tfgraph repro`."))
	}
	b.section(Section{Title: "What was left out", Points: b.sayAll(texts)})
}

// input numbers a file by its place on the command line.
func (b *builder) input(file string) phrase.Text {
	if i := slices.Index(b.in.Files, file); i >= 0 && len(b.in.Files) > 1 {
		return phrase.New("Input {}, line", phrase.Count(i+1))
	}
	return phrase.New("Line")
}
