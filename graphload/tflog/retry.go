package tflog

import (
	"regexp"
	"strconv"
	"time"

	"tfgraph/graphload/run"
)

// retryLines lists what the client libraries inside providers log about a failed attempt.
// A pattern's named groups fill the retry's request, code, attempt and sleep.
var retryLines = []struct {
	prefix  string
	kind    run.RetryKind
	pattern *regexp.Regexp
}{
	// AWS SDK for Go v2
	{"retrying request ", run.Throttled, regexp.MustCompile(`^retrying request (?P<request>\S+), attempt (?P<attempt>\d+)`)},
	{"request failed with unretryable error ", run.Refused, regexp.MustCompile(`StatusCode: \d+, .*?(?:api error |, )(?P<code>[A-Z][\w.]+): `)},
	{"max retry attempts exhausted", run.Exhausted, regexp.MustCompile(``)},
	// AWS SDK for Go v1, which logs its failures whether or not it retries them
	{"DEBUG: Retrying Request ", run.Throttled, regexp.MustCompile(`Request (?P<request>\S+), attempt (?P<attempt>\d+)`)},
	{"DEBUG: Validate Response ", run.Refused, regexp.MustCompile(`Response (?P<request>\S+) failed, (?:attempt 0/\d+|not retrying), error (?P<code>[\w.]+)`)},
	// Google's retry transport and its IAM read-modify-write loop
	{"Retry Transport: Waiting ", run.Throttled, regexp.MustCompile(`Waiting (?P<sleep>\S+) before trying`)},
	{"Concurrent policy changes", run.Conflict, regexp.MustCompile(`read-modify-write after (?P<sleep>[\w.]+)`)},
	{"429 while attempting to read policy", run.Throttled, regexp.MustCompile(`waiting (?P<sleep>\S+) before`)},
	// go-retryablehttp, which Azure's SDK uses
	{"GET ", run.Throttled, retryableHTTP}, {"PUT ", run.Throttled, retryableHTTP}, {"POST ", run.Throttled, retryableHTTP},
	{"PATCH ", run.Throttled, retryableHTTP}, {"DELETE ", run.Throttled, retryableHTTP}, {"HEAD ", run.Throttled, retryableHTTP},
	// go-autorest, which logs only each response
	{"HTTP/1.1 429", run.Refused, regexp.MustCompile(`(?P<code>429)`)}, {"HTTP/2.0 429", run.Refused, regexp.MustCompile(`(?P<code>429)`)},
}

var retryableHTTP = regexp.MustCompile(`^(?P<request>\w+ [^?\s]+)\S*(?: \(status: (?P<code>\d+)\))?: retrying in (?P<sleep>\S+) \(`)

func parseRetry(text []byte) (retry run.Retry, ok bool) {
	if has(text, "[aws-sdk-go") {
		text = after(text, "] ")
	}
	for i := range retryLines {
		line := &retryLines[i]
		if len(text) == 0 || text[0] != line.prefix[0] || !has(text, line.prefix) {
			continue
		}
		match := line.pattern.FindSubmatch(text[:min(len(text), 2048)])
		if match == nil {
			continue
		}
		group := func(name string) string {
			if index := line.pattern.SubexpIndex(name); index >= 0 {
				return intern(match[index])
			}
			return ""
		}
		retry = run.Retry{Kind: line.kind, Request: group("request"), Code: group("code")}
		retry.Sleep, _ = time.ParseDuration(group("sleep")) // zero where none is announced
		retry.Attempt, _ = strconv.Atoi(group("attempt"))
		return retry, true
	}
	return retry, false
}
