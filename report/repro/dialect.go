package repro

import (
	"strconv"
	"strings"

	"github.com/hashicorp/go-version"

	"tfgraph/graphload/engine"
)

// dialect is the configuration language of one release.
type dialect struct {
	// quoted is 0.11, where every expression is in a string.
	quoted bool
	// sources and moduleArguments came with 0.13: provider sources, and count and depends_on on modules.
	sources, moduleArguments bool
	// declaresAliases came with 0.15. Before, a module has an empty provider block for each.
	declaresAliases bool
	terraformData   bool
}

func dialectOf(e engine.Engine) dialect {
	release := e.Version
	if !e.Known() {
		release = e.Traits().PricedAs.Version
	}
	since := func(first string) bool {
		v, err := version.NewVersion(release)
		return err != nil || v.GreaterThanOrEqual(version.Must(version.NewVersion(first)))
	}
	return dialect{
		quoted: !since("0.12"), sources: since("0.13"), moduleArguments: since("0.13"), declaresAliases: since("0.15"),
		terraformData: e.Traits().HasTerraformData,
	}
}

func (d dialect) expression(text string) string {
	if d.quoted && !strings.HasPrefix(text, `"`) {
		return `"${` + text + `}"`
	}
	return text
}

// keyword writes what names a thing and is not evaluated, such as a provider.
func (d dialect) keyword(text string) string {
	if d.quoted {
		return strconv.Quote(text)
	}
	return text
}

// list breaks a long list into lines.
func (d dialect) list(items []string) string {
	switch {
	case d.quoted:
		return "list(" + strings.Join(items, ", ") + ")"
	case len(items) > 3:
		return "[\n" + strings.Join(items, ",\n") + ",\n]"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// combine makes one short string of any number, so that values do not grow along a chain.
func (d dialect) combine(items []string) string {
	switch len(items) {
	case 0:
		return `"x"`
	case 1:
		return d.expression(items[0])
	}
	return d.expression(`md5(join("", ` + d.list(items) + "))")
}

func (d dialect) first(resource string) string {
	if d.quoted {
		return resource + ".0.id"
	}
	return resource + "[0].id"
}

func (d dialect) all(resource string) string {
	if d.quoted {
		return resource + ".*.id"
	}
	return resource + "[*].id"
}
