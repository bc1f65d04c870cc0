package tui

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"tfgraph/analysis/explain"
	"tfgraph/analysis/hotspots"
	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
	"tfgraph/report/text"
	"tfgraph/tui/look"
)

// summaryView has the verdict above the findings. What is known of the graph
// goes beside them on a wide screen, and after them on a narrow one.
type summaryView struct {
	app                *app
	findings, graph    []entry
	main, side         document
	wide, sideSelected bool
}

func newSummaryView(a *app) *summaryView { return &summaryView{app: a} }

func (v *summaryView) title() string { return "Summary" }

func (v *summaryView) focused() *document {
	if v.wide && v.sideSelected {
		return &v.side
	}
	return &v.main
}

func (v *summaryView) target() target { return v.focused().target() }

func (v *summaryView) actions() []action {
	return append(v.focused().actions(),
		on("left h", "findings", "go to the findings", just(func() { v.sideSelected = false })).when(v.wide && v.sideSelected),
		on("right l", "graph", "go to the graph's panel, on a wide screen", just(func() { v.sideSelected = true })).when(v.wide && !v.sideSelected),
	)
}

func (v *summaryView) refresh() tea.Cmd {
	s := &v.app.study
	x := s.results.Explanation
	v.findings, v.graph = v.waitEntries(), v.graphEntries()
	for _, f := range x.Of(x.Telling) {
		v.findings = section(v.findings, findingTitle(f), v.findingEntries(f)...)
	}
	return nil
}

// aboutInputs says what had to be assumed, and what would sharpen the results.
func (v *summaryView) aboutInputs(entries []entry) []entry {
	s := &v.app.study
	var notices, hints []entry
	for _, message := range s.inputs.Notices {
		notices = append(notices, entry{text: look.Warning.Text(message)})
	}
	texts := s.results.Explanation.Hints
	if s.ranking != nil && s.run() == nil && len(s.inputs.Plans) == 0 {
		texts = hotspots.Top(texts, 1) // the other sends the user to the ranking, which is in sight
	}
	if s.ranking != nil {
		texts = slices.Concat(texts, s.ranking.Hints)
	}
	for _, hint := range texts {
		hints = append(hints, entry{lead: look.Faint.Text("· "), text: look.Faint.Prose(hint)})
	}
	return section(section(entries, look.Strong.Text("While reading"), notices...), look.Strong.Text("To sharpen this"), hints...)
}

func findingTitle(f explain.Finding) look.Line {
	label, took := look.Warning.Text("○ note"), look.Faint.Text(text.FindingTime(f))
	if f.Severity == explain.Problem {
		label = look.Problem.Text("● problem")
	}
	if f.Basis == explain.Estimated {
		took = look.Estimate.Text("~" + text.FindingTime(f))
	}
	return look.Join(label, look.Strong.Text("  "+string(f.ID)+"  "), took)
}

// labelled puts a label in the margin of the first entry.
func labelled(label string, entries []entry) []entry {
	const marginWidth = 10
	for i := range entries {
		entries[i].lead, label = look.Join(look.Faint.Text(label).Fit(marginWidth), entries[i].lead), ""
	}
	return entries
}

// addressEntries links to the first few addresses, and counts the rest.
func (a *app) addressEntries(addresses []string, limit int) []entry {
	if len(addresses) == limit+1 { // counting one takes as much room as naming it
		limit++
	}
	var entries []entry
	for _, address := range hotspots.Top(addresses, limit) {
		entries = append(entries, a.addressEntry(address))
	}
	if hidden := len(addresses) - len(entries); hidden > 0 {
		entries = append(entries, entry{text: look.Faint.Textf("and %s more", phrase.FormatCount(hidden)), verb: "list them", open: just(func() {
			a.showSheet("Addresses", a.addressEntries(addresses, len(addresses)))
		})})
	}
	return entries
}

// maxAddressWidth keeps one address from filling a panel.
const maxAddressWidth = 200

func timeLead(took look.Line) look.Line { return look.Join(took.Right(timeWidth), look.Gap(2)) }

func (a *app) addressEntry(address string) entry {
	return entry{
		text: look.Address.Short(address, maxAddressWidth), note: sourceLine(a.study.source(address)), address: address,
		verb: "explore", open: func() tea.Cmd { return a.explorer.open(address) },
	}
}

func shortPosition(at run.Position) look.Line {
	return look.Faint.Textf("%s:%d", filepath.Base(at.File), at.Line)
}

func (v *summaryView) findingEntries(f explain.Finding) []entry {
	const subjectsShown = 2
	var summary, advice, evidence, details []entry
	if !strings.Contains(v.verdict().String(), f.Summary.String()) {
		summary = append(summary, paragraph(look.Plain, f.Summary))
	}
	for _, text := range f.Advice {
		advice = append(advice, entry{lead: look.Good.Text("→ "), text: look.Plain.Prose(text)})
	}
	for _, e := range f.Evidence {
		place := look.Faint.Textf("line %d", e.Line)
		if e.File != f.Evidence[0].File || f.Run == 0 {
			place = shortPosition(e.Position)
		}
		evidence = append(evidence, entry{
			lead: look.Work.Text("≡ "), text: look.Plain.Prose(e.Shows), note: place,
			verb: "open in the log", open: func() tea.Cmd { return v.app.log.open(e.Position) },
		})
	}
	for _, text := range f.Details {
		details = append(details, paragraph(look.Plain, text))
	}
	return slices.Concat(labelled("what", summary), labelled("where", v.app.addressEntries(f.Subjects, subjectsShown)),
		labelled("do", advice), labelled("evidence", evidence), labelled("detail", details))
}

// waitEntries lists what an unfinished run is working on, and what waits for that.
func (v *summaryView) waitEntries() []entry {
	const shown = 3
	r := v.app.study.run()
	if r == nil || r.Progress == nil {
		return nil
	}
	title := "When the input ended"
	if v.app.options.Follow != nil {
		title = "Right now"
	}
	return section(nil, look.Strong.Text(title), slices.Concat(
		labelled("running", v.app.addressEntries(r.Progress.Running, shown)),
		labelled("waiting", v.app.addressEntries(r.Progress.Waiting, shown)))...)
}

func (v *summaryView) graphEntries() []entry {
	r := v.app.study.ranking
	if r == nil {
		return nil
	}
	var hottest, causes []entry
	for _, group := range r.hottest {
		e := v.app.addressEntry(group.Name)
		if e.lead = timeLead(r.cost(group.Seconds)); len(group.Members) > 1 {
			e.text = groupName(look.Address, &group, maxAddressWidth)
		}
		hottest = append(hottest, e)
	}
	for _, cause := range r.Forecast.Causes {
		if cause.Seconds >= r.Forecast.Seconds/100 {
			causes = append(causes, entry{lead: timeLead(estimated(cause.Seconds)), text: look.Plain.Prose(cause.Summary)})
		}
	}
	if up := r.Forecast.Upgrade; up != nil {
		causes = append(causes, paragraph(look.Plain, phrase.New("On {} it would be about {}.", phrase.Release(up.Engine), phrase.Seconds(up.Seconds))))
	}
	for _, warning := range r.Forecast.Warnings {
		causes = append(causes, paragraph(look.Warning, warning.Summary))
	}
	for _, assumption := range r.Forecast.Assumptions {
		causes = append(causes, paragraph(look.Faint, assumption))
	}
	entries := section(nil, look.Join(look.Strong.Text("Hottest nodes  "), r.basis()), hottest...)
	entries = section(entries, look.Join(look.Strong.Text("Destroy forecast  "), estimated(r.Forecast.Seconds)), causes...)
	return section(entries, look.Strong.Text("What to cut"), v.app.suggestionEntries()...)
}

func (v *summaryView) verdict() phrase.Text {
	s, log := &v.app.study, v.app.options.Follow
	x := s.results.Explanation
	switch {
	case x.Telling == nil && log != nil:
		return phrase.New("Waiting for Terraform to write {}. Start it with `TF_LOG=TRACE TF_LOG_PATH={}`.", phrase.Private(log.Path), phrase.Private(log.Path))
	case x.Telling == nil && len(x.Findings) == 0 && len(s.inputs.Plans) == 0 && s.ranking != nil:
		return s.ranking.verdict
	case log != nil && x.Telling.Progress != nil: // the verdict would speak of the run as past
		if len(x.Findings) > 0 && x.Findings[0].Severity == explain.Problem {
			return x.Findings[0].Summary
		}
		return phrase.New("No problem found so far.")
	}
	return x.Verdict
}

func (v *summaryView) draw(width, height int) []look.Line {
	const wideFrom, sideShare = 120, 0.42
	s, inner := &v.app.study, width-look.FrameWidth
	panel, rest := look.Panel{Title: "Verdict"}, []look.Line(nil)
	if r := s.run(); r != nil {
		panel.Note = look.Faint.Text(text.RunTitle(r))
		rest = slices.Concat(drawProgress(r, v.app.options.Follow != nil, inner), drawAccount(r, inner))
	}
	top := append(look.AtMost(look.Strong.Prose(v.verdict()).Wrap(inner), max(height/2-len(rest)-1, 2), inner), rest...)
	top = panel.Draw(top, width, min(len(top)+look.FrameHeight, height-5))
	height -= len(top)

	panel = look.Panel{Title: "Findings", Focused: true}
	if v.wide = width >= wideFrom && len(v.graph) > 0 && len(v.findings) > 0; !v.wide {
		entries := slices.Clone(v.findings)
		if len(entries) > 0 && len(v.graph) > 0 {
			entries = append(entries, heading(nil))
		} else if len(v.graph) > 0 {
			panel.Title = "Graph"
		}
		if entries = v.aboutInputs(append(entries, v.graph...)); len(entries) == 0 {
			entries = []entry{heading(look.Faint.Text("None."))}
		}
		v.main.set(entries)
		return append(top, v.main.draw(panel, nil, width, height)...)
	}
	v.main.set(v.aboutInputs(slices.Clip(v.findings)))
	v.side.set(v.graph)
	sideWidth := int(sideShare * float64(width))
	panel.Focused = !v.sideSelected
	return append(top, look.Beside(
		v.main.draw(panel, func() { v.sideSelected = false }, width-sideWidth, height),
		v.side.draw(look.Panel{Title: "Graph", Focused: v.sideSelected}, func() { v.sideSelected = true }, sideWidth, height),
	)...)
}

// drawProgress says what a followed run is doing, and for how long.
func drawProgress(r *explain.Run, live bool, width int) []look.Line {
	const gaugeWidth = 20
	p := r.Progress
	if p == nil || !live {
		return nil
	}
	state := look.Good.Text("● working  ")
	if !p.Working {
		state = look.Warning.Text("● waiting  ")
	}
	var bar, left look.Line
	if p.Total > 0 {
		bar = look.Join(gauge(float64(p.Done)/float64(p.Total), gaugeWidth), look.Gap(2))
	}
	if p.Left > 0 {
		left = look.Join(estimated(p.Left.Seconds()), look.Plain.Text(" to go"))
	}
	timing := look.Join(look.Gap(state.Width()), bar, look.Dotted(look.Join(look.Plain.Text("for "), measured(r.Duration-p.Since)), left))
	return append(look.AtMost(look.Plain.Prose(p.Activity).Hang(state, width), 2, width), timing)
}

// drawAccount is one bar of where the time went, and its legend.
func drawAccount(r *explain.Run, width int) []look.Line {
	var bar look.Line
	var legend []look.Line
	var sum float64
	for _, c := range text.Shares(r.Account) {
		share := r.Account[c].Seconds() / cmp.Or(r.Duration.Seconds(), 1)
		sum += share
		bar = look.Join(bar, categoryInks[c].draw(int(math.Round(sum*float64(width)))-bar.Width()))
		if share >= 0.02 {
			legend = append(legend, look.Join(categoryInks[c].legend(c.String()+" "), measured(r.Account[c]), look.Faint.Text(", "+phrase.FormatPercent(share))))
		}
	}
	if bar == nil {
		return nil
	}
	return append([]look.Line{bar}, flow(legend, width)...)
}
