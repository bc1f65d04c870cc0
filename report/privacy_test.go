// Package report_test checks what must hold for everything that is made to be shared.
package report_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"tfgraph/analysis"
	"tfgraph/graphload"
	"tfgraph/internal/fixture"
	"tfgraph/report/anon"
	"tfgraph/report/costs"
	"tfgraph/report/export"
	"tfgraph/report/picture"
	"tfgraph/report/repro"
	"tfgraph/report/ticket"
)

const marker = "zqx"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// everything renders each format that the inputs allow.
func everything(t *testing.T, results *analysis.Results, names *anon.Names) map[string]string {
	t.Helper()
	made := map[string]string{}
	render := func(format string, write func(io.Writer) error) {
		var b strings.Builder
		must(t, write(&b))
		made[format] = b.String()
	}
	report, err := ticket.Build(results, names)
	must(t, err)
	render("markdown", report.Markdown)
	render("html", report.HTML)
	render("trace", func(w io.Writer) error { return export.Trace(w, results.Explanation.Runs, names) })
	if profile, err := costs.Of(results, names); err == nil {
		var packed bytes.Buffer
		must(t, export.Pprof(&packed, profile))
		unpacked, err := gzip.NewReader(&packed)
		must(t, err)
		render("pprof", func(w io.Writer) error { _, err := io.Copy(w, unpacked); return err })
	}
	if hot, err := results.Hotspots(); err == nil {
		p := picture.Hottest(hot, names, 100, nil)
		made["dot"], made["mermaid"] = p.DOT(), p.Mermaid()
	}
	if r, err := repro.Build(results, 1, names); err == nil {
		for _, f := range r.Files {
			made["repro"] += f.Path + "\n" + string(f.Text)
		}
	}
	return made
}

func checkNoMarker(t *testing.T, made map[string]string, marker string) {
	t.Helper()
	for format, text := range made {
		if at := strings.Index(strings.ToLower(text), marker); at >= 0 {
			t.Errorf("%s shows the marker: %q", format, text[max(at-80, 0):min(at+40, len(text))])
		}
	}
}

// markWords appends the marker to every occurrence of the words that are chosen.
func markWords(text []byte, chosen func(word []byte) bool) []byte {
	marked, start := make([]byte, 0, 2*len(text)), 0
	for i, c := range text {
		if c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' {
			continue
		}
		if marked = append(marked, text[start:i]...); i > start && chosen(text[start:i]) {
			marked = append(marked, marker...)
		}
		marked, start = append(marked, c), i+1
	}
	return append(marked, text[start:]...)
}

// A marker is planted in a random choice of all the words of real inputs, whatever they mean. That reaches
// names, keys, values, paths and errors, and also types, versions, platforms, step names and error codes.
func TestNoWordOfARecordingGetsThrough(t *testing.T) {
	for recording, files := range map[string]string{
		"healthy-tf0.11":            "destroy.trace.log graph-default.dot",
		"healthy-tf0.12":            "destroy.trace.log",
		"healthy-tf1.15":            "graph-plan.dot terraform.tfstate destroy.console.txt",
		"healthy-tofu1.11":          "apply.trace.log",
		"critical-path-tf1.15":      "ui.console.txt graph-default.dot",
		"aurora-zones-tf1.15":       "plan1.show.json plan2.show.json plan1.console.txt graph-plan.dot",
		"aws-blocked-delete-tf1.15": "destroy.trace.log destroy.console.txt",
		"cycle-tf1.15":              "plan.trace.log plan.console.txt",
		"lock-http-tf1.15":          "timeout.trace.log timeout.console.txt",
		"provider-crash-tf1.15":     "apply.trace.log",
		"prompt-tf1.15":             "plan.trace.log",
	} {
		t.Run(recording, func(t *testing.T) {
			texts := map[string][]byte{}
			for file := range strings.FieldsSeq(files) {
				texts[file] = fixture.Text(t, recording, file)
			}
			const rounds = 6
			loaded := 0
			for seed := uint64(0); loaded < rounds && seed < 20*rounds; seed++ {
				random, choices := rand.New(rand.NewPCG(seed, 0)), map[string]bool{}
				chosen := func(word []byte) bool {
					choice, made := choices[string(word)]
					if !made { // numbers are left alone, or no time would parse
						choice = word[0] > '9' && random.IntN(6) == 0
						choices[string(word)] = choice
					}
					return choice
				}
				var paths []string
				for file := range strings.FieldsSeq(files) {
					paths = append(paths, fixture.Save(t, marker+file, markWords(texts[file], chosen)))
				}
				in, err := graphload.Loader{}.Load(t.Context(), paths...)
				if err != nil {
					continue // the marker hit a word by which the input is recognised
				}
				results, err := analysis.Analyze(in, 0)
				must(t, err)
				checkNoMarker(t, everything(t, results, anon.Pseudonyms(results)), marker)
				loaded++
			}
			if loaded < rounds {
				t.Errorf("only %d marked inputs could be read", loaded)
			}
		})
	}
}

// In these inputs NAME stands in every name and key, and SECRET in every value, path, host, user and error.
var planted = map[string]string{
	"graph": `digraph {
	subgraph "root" {
		"[root] module.NAME.aws_NAME.NAME (expand)" -> "[root] module.NAME.provider[\"SECRET.example/SECRET/NAME\"].NAME"
		"[root] module.NAME.aws_NAME.NAME (expand)" -> "[root] module.NAME.var.NAME (expand)"
		"[root] module.NAME.var.NAME (expand)" -> "[root] local.NAME (expand)"
		"[root] local.NAME (expand)" -> "[root] data.NAME_thing.NAME (expand)"
		"[root] local.NAME (expand)" -> "[root] ephemeral.NAME.NAME (expand)"
		"[root] output.NAME (expand)" -> "[root] module.NAME.output.NAME (expand)"
		"[root] module.NAME.output.NAME (expand)" -> "[root] module.NAME.aws_NAME.NAME (expand)"
		"[root] module.NAME[\"NAME\"].aws_vpc.NAME[\"NAME\"] (import id \"SECRET\")" -> "[root] provider[\"registry.terraform.io/SECRET/aws\"].NAME"
		"[root] aws_vpc.NAME.NAME (destroy deposed SECRET)" -> "[root] provider.NAME.NAME"
		"[root] check.NAME (SECRET)" -> "[root] action.NAME.NAME (apply - SECRET)"
		"[root] NAME of no known form" -> "[root] provisioner.NAME"
	}
}
`,
	"state": `{"version": 4, "terraform_version": "1.9.8-SECRET", "lineage": "SECRET", "outputs": {"NAME": {"value": "SECRET", "type": "string"}}, "resources": [
{"module": "module.NAME[\"NAME\"]", "mode": "managed", "type": "aws_NAME", "name": "NAME", "provider": "provider[\"SECRET.example/SECRET/NAME\"].NAME",
 "instances": [{"index_key": "NAME", "attributes": {"id": "SECRET", "SECRET": 1}, "dependencies": ["NAME_thing.NAME"]}]},
{"mode": "managed", "type": "NAME_thing", "name": "NAME", "provider": "provider.NAME", "instances": [{"attributes": {"id": "SECRET"}}]}]}`,
	"plan": `{"format_version": "1.2", "terraform_version": "1.9.8", "variables": {"NAME": {"value": "SECRET"}}, "planned_values": {"root_module": {}},
"resource_drift": [{"address": "aws_vpc.NAME[\"NAME\"]", "mode": "managed", "type": "aws_vpc", "name": "NAME", "change": {"actions": ["update"],
 "before": {"NAME": ["SECRET1"]}, "after": {"NAME": ["SECRET1", "SECRET2"]}, "before_sensitive": {}, "after_sensitive": {}}}],
"resource_changes": [{"address": "aws_vpc.NAME[\"NAME\"]", "mode": "managed", "type": "aws_vpc", "name": "NAME", "change": {"actions": ["delete", "create"],
 "before": {"NAME": ["SECRET1", "SECRET2"]}, "after": {"NAME": ["SECRET1"]}, "before_sensitive": {}, "after_sensitive": {}, "replace_paths": [["NAME"]]}}]}`,
	"console": `module.NAME["NAME"].aws_NAME.NAME["NAME"]: Creating...
module.NAME["NAME"].aws_NAME.NAME["NAME"]: Creation complete after 40s [id=SECRET]
aws_vpc.NAME: Creating...

Error: SECRET at https://SECRET.example/

  with aws_vpc.NAME,
  on /home/SECRET/SECRET.tf line 1, in resource "aws_vpc" "NAME":
   1: SECRET
`,
	"lock": `Acquiring state lock. This may take a few moments...

Error: Error acquiring the state lock

Error message: SECRET
Lock Info:
  ID:        SECRET
  Path:      SECRET/SECRET.tfstate
  Operation: SECRET
  Who:       SECRET@SECRET
  Version:   1.9.8
  Created:   2027-01-02 14:41:37.481289596 +0000 UTC
`,
	"log": `2027-01-02T10:00:00.000Z [INFO]  Terraform version: 1.9.8 SECRET
2027-01-02T10:00:00.000Z [INFO]  CLI args: []string{"/home/SECRET/terraform", "apply", "-var=SECRET=SECRET"}
2027-01-02T10:00:00.000Z [TRACE] getproviders.SearchLocalDirectory: found SECRET/SECRET/NAME v1.0.0 for SECRET_SECRET at /SECRET
2027-01-02T10:00:00.000Z [DEBUG] provider: starting plugin: path=/SECRET/terraform-provider-NAME_v1.0.0-SECRET_x5 args=["SECRET"]
2027-01-02T10:00:00.100Z [DEBUG] provider: using plugin: version=5
2027-01-02T10:00:01.000Z [DEBUG] Building and walking apply graph for NormalMode plan
2027-01-02T10:00:01.000Z [TRACE] Executing graph transform *terraform.SECRETTransformer
2027-01-02T10:00:30.000Z [TRACE] Executing graph transform *terraform.TransitiveReductionTransformer
2027-01-02T10:00:30.000Z [DEBUG] Starting graph walk: walkApply
2027-01-02T10:00:30.000Z [TRACE] vertex "aws_NAME.NAME[\"NAME\"]": starting visit (*terraform.NodeApplyableResourceInstance)
2027-01-02T10:00:30.000Z [DEBUG] aws_NAME.NAME["NAME"]: applying the planned Create change
2027-01-02T10:00:59.000Z [ERROR] vertex "aws_NAME.NAME[\"NAME\"]" error: SECRET
2027-01-02T10:00:59.000Z [TRACE] vertex "aws_NAME.NAME[\"NAME\"]": visit complete, with errors
`,
}

func TestPlantedNamesAndSecretsStayOut(t *testing.T) {
	for kind, text := range planted {
		t.Run(kind, func(t *testing.T) {
			text = strings.NewReplacer("NAME", "name"+marker, "SECRET", "secret"+marker).Replace(text)
			results := fixture.Analyze(t, fixture.Save(t, "secret"+marker, []byte(text)))
			checkNoMarker(t, everything(t, results, anon.Pseudonyms(results)), marker)

			real := everything(t, results, anon.Real())
			checkNoMarker(t, real, "secret"+marker)
			if kind != "lock" && !strings.Contains(real["markdown"], "name"+marker) {
				t.Errorf("with real names the report has none:\n%s", real["markdown"])
			}
		})
	}
}

func TestMarkupInKeysStaysText(t *testing.T) {
	const key = "<img src=x> | `a` ``` \\\"q\\\" *b* [c](d) &lt; #1; $$e$$ @f --> {{g}}"
	vertex := `null_resource.a["` + key + `"]`
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(vertex)
	dot := fixture.Save(t, "graph.dot", []byte("digraph {\n\tsubgraph \"root\" {\n\t\t\"[root] "+quoted+"\" -> \"[root] null_resource.b\"\n\t}\n}\n"))
	console := fixture.Save(t, "console", []byte(vertex+": Creating...\n"+vertex+": Creation complete after 40s [id=1]\n\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.\n"))
	made := everything(t, fixture.Analyze(t, dot, console), anon.Real())

	if html := made["html"]; strings.Contains(html, "<img") || !strings.Contains(html, "&lt;img src=x&gt;") || !strings.Contains(html, "&amp;lt;") {
		t.Error("the HTML does not escape the key")
	}
	prose := regexp.MustCompile("(?s)```mermaid\n.*?\n```\n").ReplaceAllString(made["markdown"], "")
	if !strings.Contains(prose, "```` "+vertex+" ````") || !strings.Contains(prose, `<img src=x> \| `) {
		t.Errorf("the Markdown lacks the key in a code span, or in a table:\n%s", prose)
	}
	if outside := regexp.MustCompile("```` .*? ````").ReplaceAllString(prose, ""); strings.Contains(outside, "<img") {
		t.Errorf("the key is outside a code span:\n%s", outside)
	}
	label := regexp.MustCompile(`(?m)^  n\d+\["(.*img.*)"\]:::heat\d$`).FindStringSubmatch(made["mermaid"])
	if label == nil || strings.ContainsAny(regexp.MustCompile(`#\d+;|<br>`).ReplaceAllString(label[1], ""), "<>|`\"*[]&#$@{") {
		t.Errorf("Mermaid has marks in a label:\n%s", made["mermaid"])
	}
	if !strings.Contains(made["dot"], `label="null_resource.a[\"<img src=x> |`) || !strings.Contains(made["dot"], `&amp;lt;`) {
		t.Errorf("DOT does not quote the key:\n%s", made["dot"])
	}
}
