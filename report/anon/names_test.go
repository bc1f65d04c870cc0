package anon

import (
	"strings"
	"testing"

	"tfgraph/analysis/phrase"
	"tfgraph/graphload/run"
	"tfgraph/internal/fixture"
)

func fresh() *Names { return &Names{given: map[series]numbering{}, hidden: numbering{}} }

func TestAddress(t *testing.T) {
	anonymous, real := fresh(), Real()
	for _, c := range []struct{ address, anonymous, real string }{
		{`module.net["a.b"].module.zone[2].aws_subnet.private[3] (destroy)`, `module.m1["k1"].module.m2[2].aws_subnet.r1[3] (destroy)`, ""},
		{`module.zone.aws_subnet.private["a.b"]`, `module.m2.aws_subnet.r1["k1"]`, ""},
		{`aws_vpc.private["123456789012"]`, `aws_vpc.r2["k2"]`, ""},
		{`aws_vpc.private[123456789012]`, `aws_vpc.r2["k3"]`, ""},
		{`aws_vpc.private.7`, `aws_vpc.r2[7]`, `aws_vpc.private[7]`},
		{`aws_acme_ledger.x`, `aws_t1.r3`, ""},
		{`acme_subnet.x`, `t2.r4`, ""},
		{`data.aws_ami.base (expand)`, `data.aws_ami.d1 (expand)`, ""},
		{`module.net (close)`, `module.m1 (close)`, ""},
		{`module.net.var.cidr (expand, input)`, `module.m1.var.v1 (expand, input)`, ""},
		{`aws_vpc.private (import id "vpc-1")`, `aws_vpc.r2 (import)`, `aws_vpc.private (import)`},
		{`aws_vpc.private (destroy deposed 1a2b)`, `aws_vpc.r2 (destroy deposed)`, `aws_vpc.private (destroy deposed)`},
		{`provider["registry.terraform.io/hashicorp/aws"].east (close)`, `provider.aws.a1 (close)`, `provider.aws.east (close)`},
		{`provider["tf.acme.example/acme/aws"]`, `provider.p1`, `provider.aws`},
		{`provider.acme.east`, `provider.p2.a1`, ""},
		{`something else`, `node1`, ""},
	} {
		if got := anonymous.Address(c.address); got != c.anonymous {
			t.Errorf("%s is %s, want %s", c.address, got, c.anonymous)
		}
		if got := real.Address(c.address); got != c.real && (c.real != "" || got != c.address) {
			t.Errorf("with real names %s is %s", c.address, got)
		}
	}
}

func TestOnlyListedTermsStay(t *testing.T) {
	n := fresh()
	for _, c := range [][2]string{
		{n.Attribute("aws_rds_cluster.a", "availability_zones"), "availability_zones"},
		{n.Attribute("aws_rds_cluster.a", "acme_zones"), "attr1"},
		{n.Attribute("acme_cluster.a", "availability_zones"), "attr2"},
		{n.Term(phrase.StepName, "DestroyEdgeTransformer"), "DestroyEdgeTransformer"},
		{n.Term(phrase.StepName, "AcmeTransformer"), "<hidden 1>"},
		{n.Term(phrase.ErrorCode, "ThrottlingException"), "ThrottlingException"},
		{n.Term(phrase.ErrorCode, "AcmeException"), "<hidden 2>"},
		{n.Private("AcmeTransformer"), "<hidden 1>"},
		{n.Plugin(run.Provider{Name: "aws", Version: "5.1.0-acme"}), "aws 5.1.0"},
		{n.Plugin(run.Provider{Name: "acme", Version: "5.1.0"}), "p1"},
		{Platform("darwin_arm64"), "darwin_arm64"},
		{Platform("acme_arm64"), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestPseudonymsDoNotDependOnWhatIsAskedFirst(t *testing.T) {
	results := fixture.Results(t, "outputs-20-tf0.12", "destroy.trace.log")
	first, second := Pseudonyms(results), Pseudonyms(results)
	first.Address("module.svc3.output.id1")
	const address = "module.svc7.null_resource.r2"
	if a, b := first.Address(address), second.Address(address); a != b {
		t.Errorf("%s and %s", a, b)
	}
}

func TestMapLeadsBackAndHoldsNoValue(t *testing.T) {
	n := fresh()
	n.Address("module.net.aws_vpc.main[\"a\tb\"]")
	n.Private("hunter2")
	var b strings.Builder
	if err := n.WriteMap(&b); err != nil || b.String() != "k1\tkey\t[\"a b\"]\nm1\tmodule\tnet\nr1\tresource\taws_vpc.main\n" {
		t.Errorf("%q, %v", b.String(), err)
	}
}
