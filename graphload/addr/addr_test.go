package addr

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		name                    string
		kind                    Kind
		block, instance, suffix string
	}{
		{"aws_vpc.main", KindResource, "aws_vpc.main", "aws_vpc.main", ""},
		{"null_resource.base.0", KindResource, "null_resource.base", "null_resource.base[0]", ""},
		{`module.a["x.y"].module.b[1].data.t.n["k (destroy)"] (destroy)`, KindData, "module.a.module.b.data.t.n", `module.a["x.y"].module.b[1].data.t.n["k (destroy)"]`, "destroy"},
		{`t.n["say \"]\""] (destroy deposed 1a2b)`, KindResource, "t.n", `t.n["say \"]\""]`, "destroy deposed 1a2b"},
		{"module.module.output.module (expand)", KindOutput, "module.module.output.module", "module.module.output.module", "expand"},
		{"module.a.var.x(input)", KindVariable, "module.a.var.x", "module.a.var.x", "input"},
		{"module.a.module.b (close)", KindModule, "module.a.module.b", "module.a.module.b", "close"},
		{`provider["example.com/a/b"].edge`, KindProvider, `provider["example.com/a/b"].edge`, `provider["example.com/a/b"].edge`, ""},
		{"module.a.provider.aws (close)", KindBookkeeping, "module.a.provider.aws", "module.a.provider.aws", "close"},
		{"meta.count-boundary (EachMode fixup)", KindBookkeeping, "meta.count-boundary", "meta.count-boundary", "EachMode fixup"},
		{"root", KindBookkeeping, "root", "root", ""},
		{"(execute checks)", KindOther, "", "", "execute checks"},
	} {
		a := Parse(c.name)
		if a.Kind != c.kind || a.Block() != c.block || a.Instance() != c.instance || a.Suffix != c.suffix {
			t.Errorf("%s is a %s, block %s, instance %s, suffix %q", c.name, a.Kind, a.Block(), a.Instance(), a.Suffix)
		}
	}
}

func TestAnyKeyStaysInsideItsBrackets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := "[" + strconv.Quote(rapid.StringOf(rapid.SampledFrom([]rune(`a.[]"\ (),->東`))).Draw(t, "key")) + "]"
		name := "module.m" + key + ".t.n" + key + " (destroy)"
		if a := Parse(name); a.Block() != "module.m.t.n" || a.Key != key || !a.Destroys() {
			t.Fatalf("%s parses as %+v", name, a)
		}
		if block := AppendWithoutKeys(nil, []byte(name)); string(block) != "module.m.t.n" {
			t.Fatalf("without keys it is %s", block)
		}
		for _, sep := range []string{" ", ", "} {
			if got := Split(name+sep+name, sep); !slices.Equal(got, []string{name, name}) {
				t.Fatalf("the list splits into %q", got)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(`module.a["x"].data.t.n[0] (expand)`)
	f.Add(`provider["a/b"].c (close)`)
	f.Fuzz(func(t *testing.T, name string) {
		a := Parse(name)
		for module := a.Module; module != ""; module = ParentModule(module) {
			if len(ParentModule(module)) >= len(module) {
				t.Fatalf("%q is not below its parent", module)
			}
		}
		if a.Kind.IsResource() && len(a.Block()) > len(a.Instance()) {
			t.Fatalf("block %q is longer than instance %q", a.Block(), a.Instance())
		}
		Split(name, ", ")
	})
}
