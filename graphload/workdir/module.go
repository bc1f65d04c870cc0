package workdir

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/zclconf/go-cty/cty"
)

// module is one directory's blocks, by their address within it.
type module struct {
	dir    string
	blocks map[string]Source
	calls  map[string]moduleCall
}

type moduleCall struct {
	source    string
	dependsOn *Source
}

var (
	configFileName = regexp.MustCompile(`^[^.].*\.(tf|tofu)(\.json)?$`)
	fileSchema     = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: []string{"type", "name"}},
		{Type: "data", LabelNames: []string{"type", "name"}},
		{Type: "ephemeral", LabelNames: []string{"type", "name"}},
		{Type: "output", LabelNames: []string{"name"}},
		{Type: "variable", LabelNames: []string{"name"}},
		{Type: "module", LabelNames: []string{"name"}},
		{Type: "check", LabelNames: []string{"name"}},
		{Type: "locals"},
	}}
	callSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "source"}, {Name: "depends_on"}}}
)

func configFiles(dir string) []string {
	entries, _ := os.ReadDir(dir) // a module that is not installed has no positions
	var names []string
	for _, entry := range entries {
		if configFileName.MatchString(entry.Name()) && !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// parseModule ignores diagnostics: positions are an aid, and Terraform reports the errors.
func parseModule(path, dir string) *module {
	m := &module{dir: dir, blocks: map[string]Source{}, calls: map[string]moduleCall{}}
	parser := hclparse.NewParser()
	for _, name := range configFiles(path) {
		parse := parser.ParseHCLFile
		if strings.HasSuffix(name, ".json") {
			parse = parser.ParseJSONFile
		}
		if file, _ := parse(filepath.Join(path, name)); file != nil && file.Body != nil {
			content, _, _ := file.Body.PartialContent(fileSchema)
			for _, block := range content.Blocks {
				m.add(block, filepath.ToSlash(filepath.Join(dir, name)))
			}
		}
	}
	return m
}

func (m *module) add(block *hcl.Block, file string) {
	at := func(r hcl.Range) Source { return Source{File: file, Line: r.Start.Line} }
	name := strings.Join(block.Labels, ".")
	switch block.Type {
	case "locals":
		attributes, _ := block.Body.JustAttributes()
		for local, attribute := range attributes {
			m.blocks["local."+local] = at(attribute.Range)
		}
		return
	case "module":
		content, _, _ := block.Body.PartialContent(callSchema)
		call := m.calls[name]
		if attribute := content.Attributes["source"]; attribute != nil {
			if value, _ := attribute.Expr.Value(nil); value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
				call.source = value.AsString()
			}
		}
		if attribute := content.Attributes["depends_on"]; attribute != nil {
			call.dependsOn = new(at(attribute.Range))
		}
		m.calls[name], name = call, "module."+name
	case "variable":
		name = "var." + name
	case "resource":
	default:
		name = block.Type + "." + name
	}
	if _, declared := m.blocks[name]; !declared || !strings.Contains(file, "override.") {
		m.blocks[name] = at(block.DefRange)
	}
}
