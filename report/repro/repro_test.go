package repro

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"tfgraph/analysis"
	"tfgraph/internal/fixture"
	"tfgraph/report/anon"
)

// build checks that each file is formatted HCL, and returns all the text with single spaces.
func build(t *testing.T, results *analysis.Results, scale float64) (*Repro, string) {
	t.Helper()
	r, err := Build(results, scale, anon.Pseudonyms(results))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, f := range r.Files {
		all = append(append(all, f.Path+":"), strings.Fields(string(f.Text))...)
		if !strings.HasSuffix(f.Path, ".tf") {
			continue
		}
		if _, problems := hclsyntax.ParseConfig(f.Text, f.Path, hcl.InitialPos); problems.HasErrors() || !bytes.Equal(hclwrite.Format(f.Text), f.Text) {
			t.Errorf("%v in\n%s", problems, f.Text)
		}
	}
	return r, strings.Join(all, " ")
}

func expect(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if unwanted, negated := strings.CutPrefix(want, "!"); strings.Contains(text, unwanted) == negated {
			t.Errorf("want %q in\n%.3000s", want, text)
		}
	}
}

func TestRecordings(t *testing.T) {
	for _, c := range []struct {
		recording, files string
		scale            float64
		want             []string
	}{
		{"outputs-20-tf0.12", "destroy.trace.log", 1, []string{
			"120 instances, 20 module calls and 126 outputs", "modules/m1/main.tf:", "!modules/m2/", `resource "null_resource"`, "!required_providers",
			"terraform apply -auto-approve TF_LOG=TRACE TF_LOG_PATH=repro.log terraform destroy", "`output-fan-in`"}},
		{"outputs-20-tf0.12", "destroy.trace.log", 0.25, []string{"30 instances, 5 module calls and 36 outputs", "--scale 0.25"}},
		{"cross-provider-tf1.9", "replace.trace.log", 1, []string{`alias = "null_a1"`, "count = 85 provider = null.null_a1", "replaced = timestamp()"}},
		{"cross-provider-tf1.9", "replace.trace.log", 0.2, []string{"count = 17 provider"}},
		{"cross-provider-tf1.9", "graph-plan.dot terraform.tfstate", 1, []string{"count = 85 provider = null.null_a1", "!timestamp"}},
		{"module-depends-on-tf1.7", "plan.trace.log", 1, []string{"depends_on = [module.m", `data "null_data_source"`, `resource "terraform_data"`}},
		{"healthy-tf1.15", "destroy.trace.log", 1, []string{"count = 11", "element(terraform_data.r1[*].id, 0)", "It needs no provider", "!null"}},
		{"healthy-tf1.15", "graph-default.dot", 1, []string{"via1 = terraform_data.r", "reads = var.via1", "no instance counts"}},
		{"healthy-tofu1.11", "apply.trace.log", 1, []string{"tofu init TF_LOG=TRACE TF_LOG_PATH=repro.log tofu apply"}},
		{"healthy-tf0.11", "destroy.trace.log", 1, []string{`reads = "${var.v1}"`, `value = "${module.m1.o1}"`}},
		{"cycle-tf1.15", "graph-plan.dot", 1, []string{"init TF_LOG=TRACE TF_LOG_PATH=repro.log terraform plan"}},
		{"aws-throttle-tf1.15", "apply.trace.log", 1, []string{"It will not show `provider-retries`"}},
	} {
		t.Run(fmt.Sprint(c.recording, " ", c.files, " ", c.scale), func(t *testing.T) {
			_, text := build(t, fixture.Results(t, c.recording, c.files), c.scale)
			expect(t, text, c.want...)
		})
	}
}

func TestStateGivesDirectReferencesAndSizes(t *testing.T) {
	resource := func(module, name, value, dependencies string) string {
		return fmt.Sprintf(`{"module": %q, "mode": "managed", "type": "aws_vpc", "name": %q, "provider": "provider.aws",
			"instances": [{"attributes": {"id": %q}, "dependencies": [%s]}]}`, module, name, value, dependencies)
	}
	state := `{"version": 4, "terraform_version": "1.9.8", "resources": [` + strings.Join([]string{
		resource("module.a.module.b", "first", strings.Repeat("x", 4000), ""),
		resource("module.c", "second", "", `"module.a.module.b.aws_vpc.first"`),
		resource("", "third", "", `"module.a.module.b.aws_vpc.first", "module.c.aws_vpc.second"`),
	}, ",") + "]}"
	_, text := build(t, fixture.Analyze(t, fixture.Save(t, "state", []byte(state))), 1)
	expect(t, text, `format("%04096d", 0)`, `source = "../m`, "reads = var.via2", "!md5")
	if outputs := strings.Count(text, `output "via1"`); outputs != 3 {
		t.Errorf("%d modules pass a value out, want 3:\n%s", outputs, text)
	}
}

func TestCountedModulesComeFromInstanceAddresses(t *testing.T) {
	dot := "digraph {\n\tsubgraph \"root\" {\n\t\t\"[root] aws_vpc.base (destroy)\" [label = \"aws_vpc.base\", shape = \"box\"]\n"
	for _, key := range []string{"x", "y", "z"} {
		for i := range 2 {
			dot += fmt.Sprintf("\t\t\"[root] aws_vpc.base (destroy)\" -> \"[root] module.a[\\\"%s\\\"].aws_subnet.b[%d] (destroy)\"\n", key, i)
		}
	}
	r, text := build(t, fixture.Analyze(t, fixture.Save(t, "graph.dot", []byte(dot+"\t}\n}\n"))), 1)
	expect(t, r.Summary+text, "2 resources with 7 instances", "count = 3", "count = 2 triggers_replace = { reads = var.via1 }")
}
