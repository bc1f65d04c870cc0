package phrase

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"tfgraph/graphload/addr"
	"tfgraph/graphload/engine"
	"tfgraph/graphload/run"
)

// Address is the name of a node, resource or module.
type Address string

func (a Address) speak(b *strings.Builder, v Voice) { b.WriteString(v.Address(string(a))) }

// Attribute is an attribute of a resource.
type Attribute struct{ Resource, Name string }

func (a Attribute) speak(b *strings.Builder, v Voice) { b.WriteString(v.Attribute(a.Resource, a.Name)) }

// Private is text from an input that no report may show.
type Private string

func (p Private) speak(b *strings.Builder, v Voice) { b.WriteString(v.Private(string(p))) }

// TermKind says which list of well-known names a Term belongs to.
type TermKind uint8

const (
	ProviderName TermKind = iota
	StepName
	ErrorCode
)

// Term is a name from an input that is public if it is well known.
type Term struct {
	Kind TermKind
	Name string
}

func (t Term) speak(b *strings.Builder, v Voice) { b.WriteString(v.Term(t.Kind, t.Name)) }

// words is tfgraph's own text, made from figures or closed sets.
type words string

func (w words) speak(b *strings.Builder, v Voice) { b.WriteString(v.Words(string(w))) }

type integer interface{ ~int | ~int32 | ~int64 }

// Count writes 120,000.
func Count[N integer](n N) Arg { return words(FormatCount(n)) }

// Line writes a line number as an editor takes it.
func Line(n int) Arg { return words(strconv.Itoa(n)) }

// Plural writes "1 output" or "3 outputs".
func Plural[N integer](n N, noun template) Arg {
	if n != 1 {
		noun += "s"
	}
	return words(FormatCount(n) + " " + string(noun))
}

// Seconds writes a duration given in seconds.
func Seconds(seconds float64) Arg { return words(FormatSeconds(seconds)) }

// Duration writes a duration.
func Duration(d time.Duration) Arg { return Seconds(d.Seconds()) }

// Flag writes a duration as Terraform's flags take it, rounded up to a second.
func Flag(d time.Duration) Arg { return words(strconv.Itoa(int(math.Ceil(d.Seconds()))) + "s") }

// Clock writes the time of day in UTC.
func Clock(t time.Time) Arg { return words(t.UTC().Format("15:04:05")) }

// Percent writes a fraction.
func Percent(fraction float64) Arg { return words(FormatPercent(fraction)) }

// Release writes "Terraform 1.9.8".
func Release(e engine.Engine) Arg { return words(e.String()) }

// Binary writes "terraform" or "tofu".
func Binary(e engine.Engine) Arg { return words(e.Binary()) }

// Command writes the command's name, which is one of a fixed set, or "run".
func Command(c run.Command) Arg {
	if c.Name == "" {
		return words("run")
	}
	return words(c.Name)
}

// Phase writes a phase's name, which is one of a fixed set.
func Phase(p *run.Phase) Arg { return words(p.Name()) }

// Kind writes a kind of node.
func Kind(k addr.Kind) Arg { return words(k.String()) }

// List joins up to limit items and counts the rest.
func List(items []Arg, limit int) Text {
	if len(items) > limit {
		items = append(items[:limit:limit], New("{} more", Count(len(items)-limit)))
	}
	if len(items) < 2 {
		return Join(items, "")
	}
	return New("{} and {}", Join(items[:len(items)-1], ", "), items[len(items)-1])
}

// Join puts sep between the items.
func Join(items []Arg, sep template) Text {
	return New(template(strings.TrimSuffix(strings.Repeat("{}"+string(sep), len(items)), string(sep))), items...)
}

// Addresses makes arguments of names.
func Addresses(names []string) []Arg {
	args := make([]Arg, len(names))
	for i, name := range names {
		args[i] = Address(name)
	}
	return args
}

// FormatCount groups digits in threes.
func FormatCount[N integer](n N) string {
	if n < 0 {
		return "-" + FormatCount(-n)
	}
	if n < 1000 {
		return strconv.Itoa(int(n))
	}
	return fmt.Sprintf("%s,%03d", FormatCount(n/1000), n%1000)
}

// FormatSeconds keeps about two significant figures, and whole seconds whole.
func FormatSeconds(seconds float64) string {
	switch whole := int64(math.Round(seconds)); {
	case seconds == 0:
		return "0 s"
	case seconds < 0.001:
		return "<1 ms"
	case seconds < 0.0995:
		return fmt.Sprintf("%.0f ms", seconds*1000)
	case seconds < 9.95:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", seconds), ".0") + " s"
	case whole < 180:
		return fmt.Sprintf("%d s", whole)
	case whole < 3600:
		return strings.TrimSuffix(fmt.Sprintf("%d min %d s", whole/60, whole%60), " 0 s")
	case whole < 100*3600:
		return strings.TrimSuffix(fmt.Sprintf("%d h %d min", whole/3600, whole%3600/60), " 0 min")
	default:
		return FormatCount(whole/86400) + " days"
	}
}

// FormatPercent never rounds a small share down to nothing.
func FormatPercent(fraction float64) string {
	if fraction > 0 && fraction < 0.005 {
		return "<1%"
	}
	return FormatCount(int64(math.Round(fraction*100))) + "%"
}

// Round keeps milliseconds, so that JSON is short and the same on every machine.
func Round(seconds float64) float64 { return math.Round(seconds*1000) / 1000 }
