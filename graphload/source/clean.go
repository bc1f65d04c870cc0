package source

import "bytes"

// unifyNewlines rewrites CRLF and bare CR as LF, in place.
func unifyNewlines(data []byte) []byte {
	return rewrite(data, '\r', func(rest []byte) (int, bool) {
		for _, ending := range []string{"\r\n", "\r\r\n"} { // the latter from converting a file twice
			if len(rest) >= len(ending) && string(rest[:len(ending)]) == ending {
				return len(ending) - 1, false
			}
		}
		return 1, true
	})
}

// stripEscapes removes terminal escape sequences, in place. None is allowed to span lines,
// so line numbers hold.
func stripEscapes(data []byte) []byte {
	return rewrite(data, '\x1b', func(rest []byte) (int, bool) {
		if len(rest) < 2 {
			return 1, false
		}
		end := 2
		switch rest[1] {
		case '[':
			for end < len(rest) && rest[end] >= ' ' && rest[end] < '@' {
				end++
			}
		case ']': // ends at BEL, or at ESC \ which the next round removes
			for end < len(rest) && rest[end] >= ' ' {
				end++
			}
		case '(', ')':
		default:
			end = 1
		}
		if end < len(rest) && rest[end] != '\n' && rest[end] != '\x1b' {
			end++
		}
		return end, false
	})
}

// rewrite removes each sequence that starts with mark. measure gives its length and
// whether a newline takes its place. Text without the mark is passed over at memory speed.
func rewrite(data []byte, mark byte, measure func(rest []byte) (length int, newline bool)) []byte {
	read := bytes.IndexByte(data, mark)
	if read < 0 {
		return data
	}
	written := read
	for read < len(data) {
		length, newline := measure(data[read:])
		read += length
		if newline {
			data[written] = '\n'
			written++
		}
		plain := bytes.IndexByte(data[read:], mark)
		if plain < 0 {
			plain = len(data) - read
		}
		written += copy(data[written:], data[read:read+plain])
		read += plain
	}
	return data[:written]
}
