package lab

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Config maps file names to HCL.
type Config map[string]string

type file struct{ strings.Builder }

func (f *file) line(format string, args ...any) { fmt.Fprintf(f, format+"\n", args...) }

// resource writes count instances, or a plain resource for 0, that read expr.
func (f *file) resource(name string, count int, expr string) {
	f.line("resource \"null_resource\" %q {", name)
	if count > 0 {
		f.line("  count = %d", count)
	}
	f.line("  triggers = { seed = %s }\n}", expr)
}

// chain writes resources part0, part1… of which the first reads expr and each other the one before.
func (f *file) chain(length int, expr string) {
	for i := range length {
		f.resource(fmt.Sprint("part", i), 0, expr)
		expr = fmt.Sprintf("null_resource.part%d.id", i)
	}
}

// Services calls one module many times. Each call reads one output of the call
// `stride` before it; the module's other outputs are read by nothing.
func Services(calls, resources, outputs, stride int) Config {
	var root, service file
	service.line(`variable "input" {}`)
	service.chain(resources, "var.input")
	for i := range outputs {
		service.line("output \"out%d\" { value = null_resource.part%d.id }", i, resources-1-i%resources)
	}
	for i := range calls {
		input := `"first"`
		if i >= stride {
			input = fmt.Sprintf("module.service%d.out0", i-stride)
		}
		root.line("module \"service%d\" {\n  source = \"./service\"\n  input = %s\n}", i, input)
	}
	return Config{"main.tf": root.String(), "service/main.tf": service.String()}
}

// Layers chains counted resources. With direct set, each instance reads the layer
// below itself; otherwise a local value reads it once.
func Layers(direct bool, counts ...int) Config {
	var root file
	expr := `"ground"`
	for i, count := range counts {
		root.resource(fmt.Sprint("layer", i), count, expr)
		expr = fmt.Sprintf("null_resource.layer%d[0].id", i)
		if !direct {
			root.line("locals { below%d = %s }", i, expr)
			expr = fmt.Sprint("local.below", i)
		}
	}
	return Config{"main.tf": root.String()}
}

// Flat has independent instances whose attribute holds kib KiB.
func Flat(count, kib int) Config {
	var root file
	root.resource("item", count, fmt.Sprintf("%q", strings.Repeat("x", kib<<10+1)))
	return Config{"main.tf": root.String()}
}

// Stages calls a module with data sources many times, each call after the one before by depends_on.
// Without dependsOn the calls are independent.
func Stages(calls, resources, dataSources int, dependsOn bool) Config {
	var root, stage file
	stage.chain(resources, `"start"`)
	for i := range dataSources {
		stage.line("data \"null_data_source\" \"lookup%d\" {}", i)
	}
	for i := range calls {
		root.line("module \"stage%d\" {\n  source = \"./stage\"", i)
		if i > 0 && dependsOn {
			root.line("  depends_on = [module.stage%d]", i-1)
		}
		root.line("}")
	}
	return Config{"main.tf": root.String(), "stage/main.tf": stage.String()}
}

// Fleet has one module with count, which holds a chain of resources.
func Fleet(count, resources int) Config {
	var root, member file
	member.chain(resources, `"start"`)
	root.line("module \"member\" {\n  source = \"./member\"\n  count = %d\n}", count)
	return Config{"main.tf": root.String(), "member/main.tf": member.String()}
}

// Settings calls a module of one resource and many variables.
func Settings(calls, variables int) Config {
	var root, site file
	for i := range variables {
		site.line("variable \"setting%d\" { default = %d }", i, i)
	}
	site.resource("only", 0, "var.setting0")
	for i := range calls {
		root.line("module \"site%d\" { source = \"./site\" }", i)
	}
	return Config{"main.tf": root.String(), "site/main.tf": site.String()}
}

// Tangle has resources of up to maxCount instances that each read `reads` random earlier
// ones. Every third has a root output.
func Tangle(seed uint64, resources, maxCount, reads int) Config {
	random := rand.New(rand.NewPCG(seed, 0))
	var root file
	for i := range resources {
		parts := []string{`"-"`}
		for range min(i, reads) {
			parts = append(parts, fmt.Sprintf("null_resource.node%d[0].id", random.IntN(i)))
		}
		root.resource(fmt.Sprint("node", i), 1+random.IntN(maxCount), `join("", [`+strings.Join(parts, ", ")+"])")
		if i%3 == 0 {
			root.line("output \"node%d\" { value = null_resource.node%d[0].id }", i, i)
		}
	}
	return Config{"main.tf": root.String()}
}
