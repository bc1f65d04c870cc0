package anon

import (
	"embed"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed public
var publicFiles embed.FS

// allowLists is all the text from an input that an anonymous result can hold.
type allowLists struct {
	// sources has namespace/name, and providers the name alone.
	sources, providers, words, steps, errors map[string]bool
}

var public = sync.OnceValue(func() *allowLists {
	read := func(name string) map[string]bool {
		text, _ := publicFiles.ReadFile("public/" + name + ".txt") // a missing list allows nothing
		set := map[string]bool{}
		for entry := range strings.FieldsSeq(string(text)) {
			set[entry] = true
		}
		return set
	}
	lists := &allowLists{sources: read("providers"), providers: map[string]bool{}, words: read("words"), steps: read("steps"), errors: read("errors")}
	for source := range lists.sources {
		lists.providers[path.Base(source)] = true
	}
	return lists
})

// hasWords reports whether a snake_case name is made of common words only.
func (l *allowLists) hasWords(name string) bool {
	return !slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return !l.words[word] })
}

// hasType does not go by the prefix alone: a fork or an in-house provider can serve aws_acme_ledger.
func (l *allowLists) hasType(resourceType string) bool {
	provider, rest, more := strings.Cut(resourceType, "_")
	return l.providers[provider] && (!more || l.hasWords(rest))
}

func (l *allowLists) hasSource(source string) bool {
	host, name, _ := strings.Cut(strings.ToLower(source), "/")
	return slices.Contains([]string{"registry.terraform.io", "registry.opentofu.org", "terraform.io"}, host) && l.sources[name]
}

var (
	// The longer of two suffixes that start alike comes first.
	suffixes = []string{
		"destroy deposed", "forget deposed", "expand, input", "expand, reference", "expand", "close", "destroy", "deposed", "orphan",
		"removed", "disabled", "prepare state", "clean up state", "import", "assertions", "report", "validation", "forget",
		"instance", "plan", "apply", "reference", "input",
	}
	systems    = []string{"linux", "darwin", "windows", "freebsd", "openbsd", "solaris"}
	processors = []string{"amd64", "arm64", "386", "arm", "s390x", "ppc64le"}

	versionNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^v?(\d{1,4}\.\d{1,4}\.\d{1,4})\b`) })
)

// publicSuffix drops what follows the known words, such as an import's ID.
func publicSuffix(suffix string) string {
	for _, known := range suffixes {
		if strings.HasPrefix(suffix, known) {
			return " (" + known + ")"
		}
	}
	return ""
}

// Platform returns a platform such as linux_amd64, or nothing for any other text.
func Platform(platform string) string {
	if system, processor, _ := strings.Cut(platform, "_"); slices.Contains(systems, system) && slices.Contains(processors, processor) {
		return platform
	}
	return ""
}
