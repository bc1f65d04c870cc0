package record

import (
	"testing"
	"time"
)

var samples = []struct {
	line, utc, message, id string
	level                  Level
}{
	{"2026/01/02 15:04:05 [TRACE] creating x", "15:04:05", "creating x", "", Trace},
	{"2026/01/02 15:04:05 no level", "15:04:05", "no level", "", NoLevel},
	{"2026-01-02T15:04:05.123Z [INFO]  padded: tf_req_id=a-b x=y", "15:04:05.123", "padded: tf_req_id=a-b x=y", "a-b", Info},
	{"2026-01-02T15:04:05.123-0730 [ERROR] west", "22:34:05.123", "west", "", Error},
	{`{"@level":"debug","@message":"say \"@timestamp\":\\\n","@timestamp":"2026-01-02T15:04:05.123456+02:00","tf_req_id":"c"}`, "13:04:05.123456", "say \"@timestamp\":\\\n", "c", Debug},
	{`{"@timestamp": "2026-01-02T15:04:05Z", "@message": "respaced", "@level": "warn"}`, "15:04:05", "respaced", "", Warn},
}

func TestParse(t *testing.T) {
	var p Parser
	var r Record
	for _, c := range samples {
		if !p.Parse([]byte(c.line), &r) {
			t.Errorf("%s is not a record", c.line)
			continue
		}
		p.Unescape(&r)
		utc := time.Unix(0, r.Clock).Add(-r.Zone).UTC().Format("15:04:05.999999")
		if utc != c.utc || string(r.Message) != c.message || r.Level != c.level || string(r.Field("tf_req_id")) != c.id {
			t.Errorf("%s: %s, level %d, %q", c.line, utc, r.Level, r.Message)
		}
	}
	for _, line := range []string{"2026-01-02T15:04:05.1234567Z a CI line", "2026/13/02 15:04:05 [INFO] no such month", `{"@message":"no time at all"}`} {
		if p.Parse([]byte(line), &r) {
			t.Errorf("%s is taken for a record", line)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range samples {
		f.Add([]byte(c.line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		var p Parser
		var r Record
		if p.Parse(line, &r) {
			p.Unescape(&r)
			r.Field("tf_rpc")
		}
		if at := Find(line); at >= len(line) {
			t.Fatalf("a record at %d of %d", at, len(line))
		}
	})
}
