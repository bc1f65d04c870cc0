package repro

import (
	"fmt"
	"slices"
	"strings"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/graph"
)

func caveats(o *original, s *shape) []string {
	var list []string
	add := func(when bool, caveat string) {
		if when {
			list = append(list, caveat)
		}
	}
	var elsewhere []string
	for _, id := range o.causes {
		if !liesInShape(id) {
			elsewhere = append(elsewhere, "`"+string(id)+"`")
		}
	}
	census, form := o.Model.Census, o.Graph.Form
	add(len(elsewhere) > 0, "It will not show "+strings.Join(elsewhere, " or ")+": the cause is not in the configuration's shape. `tfgraph report` has the evidence.")
	add(!o.Engine.Known(), "The inputs name no release, so it is written for "+o.Engine.Traits().PricedAs.String()+". `--engine` changes that.")
	add(!census.HasState && census.Assumed > 0, "The inputs have no instance counts, so a resource has only the instances that they name, or one. A state has them all.")
	add(census.HasState && census.Assumed > 0, "Resources that only the graph has get one instance each.")
	add(!census.HasSizes && o.cause == "state-writes", "The inputs have no sizes, so its state is smaller than the original. A state has them.")
	add(!form.ShowsValues(), "The "+form.String()+" graph lacks outputs, locals and variables; any named `via…` only join the modules. `graph -type=plan` has them.")
	add(form == graph.FormPlan && len(o.log.Phases) == 0, "A graph omits each reference that others imply. A TRACE log has them all.")
	add(o.Graph.Count(addr.KindCheck)+o.Graph.Count(addr.KindAction)+o.Graph.Count(addr.KindProvisioner) > 0, "Checks, actions and provisioners are left out.")
	add(slices.ContainsFunc(s.blocks, func(b *block) bool { return b.Kind == addr.KindEphemeral }), "Ephemeral resources are local values.")
	return list
}

// commands ends with the one to trace.
func commands(o *original, s *shape) []string {
	const apply = "apply -auto-approve"
	command := o.log.Command
	last := "destroy -auto-approve"
	switch {
	case o.cause == "cycle":
		return []string{"plan"}
	case command.Name == "plan" && command.Destroy:
		last = "plan -destroy"
	case command.Name == "plan", command.Name == "validate", command.Name == "refresh":
		last = command.Name
	case command.Name == "apply" && !command.Destroy:
		last = apply
	}
	if command.Parallelism > 0 && last != "validate" {
		last += fmt.Sprint(" -parallelism=", command.Parallelism)
	}
	if strings.Contains(last, "destroy") || command.Name == "refresh" || slices.ContainsFunc(s.blocks, func(b *block) bool { return b.replaced }) {
		return []string{apply, last} // these need a state to start from
	}
	return []string{last}
}

func readme(o *original, s *shape, r *Repro, scale float64, usesNull bool) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "# Reproduction for %s\n\ntfgraph made this configuration from the shape of a real one. It has %s.\n", o.Engine, r.Summary)
	b.WriteString("Its names are the pseudonyms of `tfgraph report`, and it holds no value of the original.\n")
	if usesNull {
		b.WriteString("It needs only the `hashicorp/null` provider, and creates nothing but a local state.\n")
	} else {
		b.WriteString("It needs no provider, and creates nothing but a local state.\n")
	}

	steps, binary := commands(o, s), o.Engine.Binary()
	fmt.Fprintf(&b, "\n```sh\n%s init\n", binary)
	for _, step := range steps[:len(steps)-1] {
		fmt.Fprintf(&b, "%s %s\n", binary, step)
	}
	fmt.Fprintf(&b, "TF_LOG=TRACE TF_LOG_PATH=repro.log %s %s\ntfgraph explain repro.log\n```\n", binary, steps[len(steps)-1])

	if slices.Contains(o.causes, o.cause) {
		fmt.Fprintf(&b, "\nThe cause to look for is `%s`.\n", o.cause)
	}
	if scale < 1 {
		fmt.Fprintf(&b, "\nIt was made with `--scale %g`. Most causes grow faster than the size, so expect much less than that share of the time. If `explain` finds nothing, ask for a larger scale.\n", scale)
	}
	b.WriteString("\n## Where it differs\n\n- Providers answer at once, and their own settings depend on nothing.\n")
	for _, caveat := range r.Caveats {
		fmt.Fprintf(&b, "- %s\n", caveat)
	}
	return []byte(b.String())
}
