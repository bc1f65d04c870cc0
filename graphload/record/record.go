// Package record splits one line of TF_LOG output, text or JSON, into time, level and message.
package record

import (
	"bytes"
	"time"
)

// Level is a record's severity. Some messages of 0.12 have none.
type Level uint8

const (
	NoLevel Level = iota
	Error
	Warn
	Info
	Debug
	Trace
)

// Record points into the line that it was parsed from.
type Record struct {
	// Clock is the wall-clock reading in nanoseconds since 1970, before any zone is applied.
	Clock int64
	// Zone is the offset from UTC. Core records of 0.14 and earlier have none, and whole seconds.
	Zone  time.Duration
	Zoned bool
	Level Level
	// Message holds the fields too in a text record. In a JSON record it is still escaped if Escaped is set.
	Message []byte
	Escaped bool
	// Module is the logger's name, in JSON records only.
	Module []byte
	// JSON is the whole line of a JSON record.
	JSON []byte
}

// Parser remembers the last second that it parsed, since most lines share it. The zero value is ready.
type Parser struct {
	second  [secondWidth]byte
	clock   int64
	scratch []byte
}

const secondWidth = len("2006-01-02T15:04:05")

// Parse fills r and reports whether line starts a record.
func (p *Parser) Parse(line []byte, r *Record) bool {
	if len(line) <= secondWidth {
		return false
	}
	if line[0] == '{' {
		return p.parseJSON(line, r)
	}
	rest, ok := p.parseTime(line, r)
	if !ok || len(rest) == 0 || rest[0] != ' ' {
		return false
	}
	r.Level, r.Message = CutLevel(rest[1:])
	r.Escaped, r.Module, r.JSON = false, nil, nil
	return r.Level != NoLevel || !r.Zoned && line[4] == '/'
}

func isDigit(c byte) bool { return c-'0' < 10 }

// parseTime reads 2006/01/02 15:04:05 or RFC 3339 with an optional colon in the zone.
func (p *Parser) parseTime(line []byte, r *Record) (rest []byte, ok bool) {
	if len(line) < secondWidth || !isDigit(line[0]) {
		return nil, false
	}
	if second := [secondWidth]byte(line); second != p.second {
		layout := "2006-01-02T15:04:05"
		if line[4] == '/' {
			layout = "2006/01/02 15:04:05"
		}
		if line[4] != layout[4] || line[10] != layout[10] || line[13] != ':' {
			return nil, false
		}
		t, err := time.Parse(layout, string(second[:]))
		if err != nil || t.Year() < 1970 || t.Year() > 2200 {
			return nil, false
		}
		p.second, p.clock = second, t.UnixNano()
	}
	r.Clock, r.Zone, r.Zoned = p.clock, 0, false
	rest = line[secondWidth:]
	if len(rest) > 0 && rest[0] == '.' {
		rest = rest[1:]
		for unit := int64(1e8); len(rest) > 0 && isDigit(rest[0]); unit /= 10 {
			r.Clock += int64(rest[0]-'0') * unit
			rest = rest[1:]
		}
	}
	switch {
	case len(rest) > 0 && rest[0] == 'Z':
		r.Zoned, rest = true, rest[1:]
	case len(rest) >= len("+0000") && (rest[0] == '+' || rest[0] == '-'):
		minutes := rest[3:]
		if minutes[0] == ':' && len(minutes) > 2 {
			minutes = minutes[1:]
		}
		if !isDigit(rest[1]) || !isDigit(rest[2]) || !isDigit(minutes[0]) || !isDigit(minutes[1]) {
			return nil, false
		}
		r.Zone = twoDigits(rest[1:])*time.Hour + twoDigits(minutes)*time.Minute
		if rest[0] == '-' {
			r.Zone = -r.Zone
		}
		r.Zoned, rest = true, minutes[2:]
	}
	return rest, true
}

func twoDigits(s []byte) time.Duration { return time.Duration(s[0]-'0')*10 + time.Duration(s[1]-'0') }

// CutLevel removes a leading [LEVEL] and the padding after it.
func CutLevel(text []byte) (Level, []byte) {
	if len(text) < len("[INFO]") || text[0] != '[' {
		return NoLevel, text
	}
	var level Level
	var tag string
	switch text[1] {
	case 'T':
		level, tag = Trace, "[TRACE]"
	case 'D':
		level, tag = Debug, "[DEBUG]"
	case 'I':
		level, tag = Info, "[INFO]"
	case 'W':
		level, tag = Warn, "[WARN]"
	case 'E':
		if level, tag = Error, "[ERROR]"; text[4] == ']' {
			tag = "[ERR]"
		}
	}
	if level == NoLevel || len(text) < len(tag) || string(text[:len(tag)]) != tag {
		return NoLevel, text
	}
	text = text[len(tag):]
	for len(text) > 0 && (text[0] == ' ' || text[0] == ':') {
		text = text[1:]
	}
	return level, text
}

// Find returns where the first record with a level starts in line, or -1.
func Find(line []byte) int {
	const window = 512 // no prefix is longer
	var p Parser
	var r Record
	head := line[:min(len(line), window)]
	for i := 0; i+secondWidth < len(head); i++ {
		switch c := head[i]; {
		case c == '{' && bytes.HasPrefix(head[i:], []byte(`{"@`)):
			return i
		case isDigit(c) && head[i+13] == ':' && p.Parse(line[i:], &r) && r.Level != NoLevel:
			return i
		}
	}
	return -1
}

// Field returns the value of a structured field whose value has no spaces, or nil.
func (r *Record) Field(key string) []byte {
	if r.JSON != nil {
		return jsonString(r.JSON, `"`+key+`":`)
	}
	i := bytes.Index(r.Message, []byte(" "+key+"="))
	if i < 0 {
		return nil
	}
	value, _, _ := bytes.Cut(r.Message[i+len(key)+2:], []byte(" "))
	return bytes.Trim(value, `"`)
}
