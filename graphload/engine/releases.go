package engine

import "sync"

// Traits is how a release behaves where releases differ.
type Traits struct {
	// PricedAs is the release whose fitted constants stand for this one.
	PricedAs Engine
	// LinksOutputs: `destroy` links each output to everything that depends on it.
	LinksOutputs bool
	// ChecksCyclesPerEdge: each destroy edge between provider configurations starts a search of the whole graph.
	ChecksCyclesPerEdge bool
	// RewalksDependsOn: a data source under a module's depends_on walks the graph once per resource it waits for.
	RewalksDependsOn bool
	// ScansChangesPerInstance: reading a whole resource scans all planned changes once per instance.
	ScansChangesPerInstance bool
	// CopiesWholeState: each applied instance copies the whole state in memory.
	CopiesWholeState bool
	// HTTPLockIgnoresTimeout: the http backend fails at once whatever -lock-timeout says.
	HTTPLockIgnoresTimeout bool
	// LogsVisits: the log marks each vertex's start and end, and when a plugin is ready.
	LogsVisits bool
	// WholeSecondLog: core logs local time in whole seconds, and names the instance only in a DEBUG line when an apply fails.
	WholeSecondLog bool
	// HasTerraformData: the built-in terraform_data resource exists.
	HasTerraformData bool
}

// releases lists, per product and oldest first, what each release changed.
var releases = []struct {
	name   Name
	since  string
	change func(*Traits)
}{
	{Terraform, "0.0.0", func(t *Traits) {
		*t = Traits{LinksOutputs: true, ScansChangesPerInstance: true, CopiesWholeState: true, HTTPLockIgnoresTimeout: true, WholeSecondLog: true}
		t.PricedAs = Engine{Name: Terraform, Version: "0.12.31"}
	}},
	{Terraform, "0.12.0", func(t *Traits) { t.LogsVisits = true }},
	{Terraform, "0.13.0", func(t *Traits) {
		t.LinksOutputs, t.HTTPLockIgnoresTimeout, t.RewalksDependsOn = false, false, true
		t.PricedAs.Version = "0.13.7"
	}},
	{Terraform, "0.15.0", func(t *Traits) { t.WholeSecondLog = false }},
	{Terraform, "1.2.0", func(t *Traits) { t.PricedAs.Version = "1.3.9" }},
	{Terraform, "1.3.1", func(t *Traits) { t.ChecksCyclesPerEdge = true }},
	{Terraform, "1.4.0", func(t *Traits) { t.HasTerraformData, t.PricedAs.Version = true, "1.5.7" }},
	{Terraform, "1.9.0", func(t *Traits) { t.RewalksDependsOn, t.PricedAs.Version = false, "1.9.8" }},
	{Terraform, "1.11.0", func(t *Traits) { t.ChecksCyclesPerEdge = false }},
	{Terraform, "1.13.0", func(t *Traits) { t.ScansChangesPerInstance, t.PricedAs.Version = false, "1.15.5" }},

	{OpenTofu, "0.0.0", func(t *Traits) {
		*t = Traits{
			ChecksCyclesPerEdge: true, RewalksDependsOn: true, ScansChangesPerInstance: true, CopiesWholeState: true,
			LogsVisits: true, HasTerraformData: true, PricedAs: Engine{Name: Terraform, Version: "1.5.7"}, // where the fork began
		}
	}},
	{OpenTofu, "1.9.0", func(t *Traits) { t.PricedAs = Engine{Name: OpenTofu, Version: "1.9.1"} }},
	{OpenTofu, "1.10.0", func(t *Traits) { t.ScansChangesPerInstance = false }},
	{OpenTofu, "1.11.0", func(t *Traits) { t.CopiesWholeState, t.PricedAs.Version = false, "1.11.5" }},
}

// firstUnseen is the first release of each product whose source tfgraph's rules were not checked against.
var firstUnseen = map[Name]string{Terraform: "1.16.0", OpenTofu: "1.13.0"}

// knownTraits saves comparing versions in loops over nodes and lines.
var knownTraits sync.Map

// Traits of an unknown release are those of the newest one.
func (e Engine) Traits() Traits {
	if known, ok := knownTraits.Load(e); ok {
		return known.(Traits)
	}
	var traits Traits
	for _, r := range releases {
		if r.name == e.product() && e.atLeast(r.since) {
			r.change(&traits)
		}
	}
	knownTraits.Store(e, traits)
	return traits
}

// Latest is the newest release of the same product that has fitted constants.
func (e Engine) Latest() Engine { return Engine{Name: e.Name}.Traits().PricedAs }

// NewerThanKnown reports whether the release may log or work in ways that tfgraph has not seen.
func (e Engine) NewerThanKnown() bool { return e.Known() && e.atLeast(firstUnseen[e.product()]) }

func (e Engine) product() Name {
	if e.Name == OpenTofu {
		return OpenTofu
	}
	return Terraform
}
