package tflog

import (
	"bytes"
	"strconv"
	"strings"
)

func has(message []byte, prefix string) bool {
	return len(message) >= len(prefix) && string(message[:len(prefix)]) == prefix
}

// cut removes prefix from *message if it is there.
func cut(message *[]byte, prefix string) bool {
	if !has(*message, prefix) {
		return false
	}
	*message = (*message)[len(prefix):]
	return true
}

func contains(message []byte, text string) bool { return bytes.Contains(message, []byte(text)) }

// before returns message up to sep, or all of it.
func before(message []byte, sep string) []byte {
	head, _, _ := bytes.Cut(message, []byte(sep))
	return head
}

// after returns message from the end of sep, or nil.
func after(message []byte, sep string) []byte {
	_, tail, _ := bytes.Cut(message, []byte(sep))
	return tail
}

// cutQuoted splits message after the Go string literal that it starts with.
func cutQuoted(message []byte) (value, rest []byte, ok bool) {
	if len(message) < 2 || message[0] != '"' {
		return nil, nil, false
	}
	end := 1 + bytes.IndexByte(message[1:], '"')
	if end > 0 && bytes.IndexByte(message[:end], '\\') < 0 {
		return message[1:end], message[end+1:], true
	}
	literal, err := strconv.QuotedPrefix(string(message))
	if err != nil {
		return nil, nil, false
	}
	plain, err := strconv.Unquote(literal)
	return []byte(plain), message[len(literal):], err == nil
}

// summary keeps the start of an error's first line.
func summary(message []byte) string {
	const limit = 300
	line := before(message, "\n")
	return strings.ToValidUTF8(string(line[:min(len(line), limit)]), "")
}
