package record

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// parseJSON picks the four fixed keys out of a line without decoding the rest.
// Inside a JSON string every quote is escaped, so a quoted key followed by a colon is a key.
func (p *Parser) parseJSON(line []byte, r *Record) bool {
	const messageKey = `"@message":`
	at := bytes.Index(line, []byte(messageKey))
	if at < 0 {
		return false
	}
	message, tail := cutString(line[at+len(messageKey):])
	head := line[:at]
	find := func(key string) []byte {
		if value := jsonString(tail, key); value != nil {
			return value
		}
		return jsonString(head, key)
	}
	if _, ok := p.parseTime(find(`"@timestamp":`), r); !ok {
		return false
	}
	level := jsonString(head, `"@level":`)
	if level == nil {
		level = find(`"@level":`)
	}
	r.Level = NoLevel
	for candidate, name := range [...]string{Error: "error", Warn: "warn", Info: "info", Debug: "debug", Trace: "trace"} {
		if string(level) == name {
			r.Level = Level(candidate)
		}
	}
	r.Message, r.Escaped = message, bytes.IndexByte(message, '\\') >= 0
	r.Module, r.JSON = find(`"@module":`), line
	return true
}

// Unescape makes r.Message plain text. It is valid until the next call.
func (p *Parser) Unescape(r *Record) {
	if r.Escaped {
		p.scratch = AppendUnescaped(p.scratch[:0], r.Message)
		r.Message, r.Escaped = p.scratch, false
	}
}

// AppendUnescaped decodes the inside of a JSON string, as far as it is valid.
func AppendUnescaped(dst, escaped []byte) []byte {
	quoted := append(append(append(make([]byte, 0, len(escaped)+2), '"'), escaped...), '"')
	dst, _ = jsontext.AppendUnquote(dst, quoted)
	return dst
}

func jsonString(line []byte, key string) []byte {
	at := bytes.Index(line, []byte(key))
	if at < 0 {
		return nil
	}
	value, _ := cutString(line[at+len(key):])
	return value
}

// cutString returns the inside of the JSON string that text starts with, and what follows it.
func cutString(text []byte) (inside, rest []byte) {
	text, ok := bytes.CutPrefix(bytes.TrimPrefix(text, []byte(" ")), []byte(`"`))
	if !ok {
		return nil, text
	}
	for end := 0; ; end++ {
		next := bytes.IndexByte(text[end:], '"')
		if next < 0 {
			return nil, nil
		}
		end += next
		if backslashes := end - len(bytes.TrimRight(text[:end], `\`)); backslashes%2 == 0 {
			return text[:end], text[end+1:]
		}
	}
}
