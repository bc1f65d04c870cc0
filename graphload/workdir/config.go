// Package workdir reads a configuration directory: source positions from its files,
// and the graph and state from the installed Terraform or OpenTofu.
package workdir

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
)

// Source is where a block is declared. File is relative to the configuration directory.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Config locates the blocks of a configuration.
type Config struct {
	Dir string
	// Engine is the release that answered, if one was asked.
	Engine engine.Engine

	installed map[string]string  // module key, such as a.b, to its directory
	modules   map[string]*module // by directory, so that repeated calls parse once
	calls     map[string]*module // by module address
}

// ErrNoConfiguration is returned for a directory without Terraform files.
var ErrNoConfiguration = errors.New("no Terraform configuration here; name a graph, log or state, or a directory with .tf files")

// ReadConfig parses the root module and all that it calls. A file with syntax errors gives the positions that it can.
func ReadConfig(dir string) (*Config, error) {
	c := &Config{Dir: dir, installed: map[string]string{}, modules: map[string]*module{}, calls: map[string]*module{}}
	if len(configFiles(dir)) == 0 {
		return nil, ErrNoConfiguration
	}
	c.readManifest()
	c.load("", ".", nil)
	return c, nil
}

// readManifest learns where init put remote modules. Without it, local ones are still found.
func (c *Config) readManifest() {
	dataDir := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	text, err := os.ReadFile(filepath.Join(c.resolve(dataDir), "modules", "modules.json"))
	var manifest struct {
		Modules []struct{ Key, Dir string }
	}
	if err == nil && json.Unmarshal(text, &manifest) == nil {
		for _, m := range manifest.Modules {
			c.installed[m.Key] = filepath.Clean(m.Dir)
		}
	}
}

func (c *Config) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, path)
}

func (c *Config) load(address, dir string, callers []string) {
	if slices.Contains(callers, dir) {
		return // a module that calls itself
	}
	m := c.modules[dir]
	if m == nil {
		m = parseModule(c.resolve(dir), dir)
		c.modules[dir] = m
	}
	c.calls[address] = m
	for name, call := range m.calls {
		child := strings.TrimPrefix(address+".module."+name, ".")
		key := strings.ReplaceAll(strings.TrimPrefix(child, "module."), ".module.", ".")
		if strings.HasPrefix(call.source, "./") || strings.HasPrefix(call.source, "../") {
			c.load(child, filepath.Join(dir, call.source), append(callers, dir))
		} else if installed, ok := c.installed[key]; ok {
			c.load(child, installed, append(callers, dir))
		}
	}
}

// Locate returns where a node is declared, or nil. A nil Config knows nothing.
func (c *Config) Locate(a addr.Address) *Source {
	if c == nil {
		return nil
	}
	path, local := a.Module, a.Local()
	if a.Kind == addr.KindModule {
		path, local = addr.ParentModule(path), "module."+a.Name
	}
	if m := c.calls[path]; m != nil {
		if source, ok := m.blocks[local]; ok {
			return &source
		}
	}
	return nil
}

// Call describes the block that calls a module.
type Call struct {
	// Origin is the same for all calls of one module source.
	Origin string
	// DependsOn is where its depends_on argument is, or nil if it has none.
	DependsOn *Source
}

// Call returns false for a module that the configuration does not call.
func (c *Config) Call(module string) (Call, bool) {
	if c == nil || module == "" || c.calls[addr.ParentModule(module)] == nil {
		return Call{}, false
	}
	parent := c.calls[addr.ParentModule(module)]
	call, ok := parent.calls[addr.Parse(module).Name]
	origin := call.source
	if strings.HasPrefix(origin, ".") {
		origin = filepath.Join(parent.dir, origin)
	}
	return Call{Origin: origin, DependsOn: call.dependsOn}, ok
}

// Path returns the path of a source file from the working directory.
func (c *Config) Path(s Source) string { return c.resolve(filepath.FromSlash(s.File)) }
