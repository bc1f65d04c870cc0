package tui

import (
	"strings"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"

	"tfgraph/tui/logfile"
	"tfgraph/tui/look"
)

// matching returns the indexes of the names that match. Those that hold the pattern as typed
// come first; otherwise the order is kept, since it is by cost.
func matching(pattern string, count int, name func(i int) string) []int {
	var exact, others []int
	for i := range count {
		if strings.Contains(name(i), pattern) {
			exact = append(exact, i)
		} else {
			others = append(others, i)
		}
	}
	loose := fuzzy.FindFromIterNoSort(strings.ReplaceAll(pattern, " ", ""), func(yield func(string) bool) {
		for _, i := range others {
			if !yield(name(i)) {
				return
			}
		}
	})
	for _, match := range loose {
		exact = append(exact, others[match.Index])
	}
	return exact
}

// markMatch highlights what made a name match.
func markMatch(name look.Line, pattern string) look.Line {
	if pattern == "" {
		return name
	}
	text := name.String()
	if at := logfile.Pattern(pattern).Index(text); at >= 0 {
		return name.Mark(at, at+len(pattern))
	}
	for _, match := range fuzzy.Find(strings.ReplaceAll(pattern, " ", ""), []string{text}) {
		for _, at := range match.MatchedIndexes {
			_, size := utf8.DecodeRuneInString(text[at:])
			name = name.Mark(at, at+size)
		}
	}
	return name
}
