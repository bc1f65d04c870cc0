package source

import (
	"fmt"
	"slices"
)

// MaxPrefixes bounds the work per line.
const MaxPrefixes = 1024

var errManyPrefixes = fmt.Errorf("its lines have more than %d different prefixes, which is tfgraph's limit", MaxPrefixes)

// prefixStripper learns prefixes from the lines that hold an anchor and removes them from all lines.
type prefixStripper struct {
	patterns []*pattern // most recently matched first
	// bare is set once an anchor has stood at the start of a line.
	bare bool
	unit string
	err  error
}

// split appends data's blocks, one per run of lines of the same unit. It rewrites data in place.
func (s *prefixStripper) split(blocks []Block, data []byte, line int) []Block {
	if len(data) == 0 {
		return blocks
	}
	if len(s.patterns) == 0 && !s.bare {
		// Lines before the first anchor have the prefix too, so look ahead for it.
		for rest := data; len(rest) > 0 && len(s.patterns) == 0; {
			var text []byte
			text, rest = CutLine(rest)
			s.learn(text, rest)
		}
	}
	if len(s.patterns) == 0 {
		return append(blocks, Block{Data: data, Line: line})
	}

	block, start, written := Block{Line: line, Unit: s.unit}, 0, 0
	for rest := data; len(rest) > 0 && s.err == nil; line++ {
		text, next := CutLine(rest)
		prefix := s.match(text)
		if prefix < 0 && s.learn(text, next) {
			prefix = s.match(text)
		}
		if prefix >= 0 {
			s.unit = s.patterns[0].unit
		}
		if s.unit != block.Unit {
			if block.Data = data[start:written]; written > start {
				blocks = append(blocks, block)
			}
			block, start = Block{Line: line, Unit: s.unit}, written
		}
		written += copy(data[written:], rest[max(prefix, 0):len(rest)-len(next)])
		rest = next
	}
	block.Data = data[start:written]
	return append(blocks, block)
}

func (s *prefixStripper) match(line []byte) int {
	for i, p := range s.patterns {
		if length := p.match(line); length >= 0 {
			copy(s.patterns[1:i+1], s.patterns[:i])
			s.patterns[0] = p
			return length
		}
	}
	return -1
}

// learn reports whether line taught a new prefix. Once Terraform's lines have been seen bare,
// an anchor further along a line is only quoted text, unless it opens a new log or graph.
func (s *prefixStripper) learn(line, after []byte) bool {
	offset, opening := findAnchor(line)
	s.bare = s.bare || offset == 0
	if offset <= 0 || s.bare && !opening {
		return false
	}
	if len(s.patterns) == MaxPrefixes {
		s.err = errManyPrefixes
		return false
	}
	s.patterns, s.bare = slices.Insert(s.patterns, 0, newPattern(string(line[:offset]), sampleOf(after))), false
	return true
}
