package run

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// DefaultParallelism is Terraform's number of slots.
const DefaultParallelism = 10

// Command is what matters of a command line. Its other arguments can hold secrets and are not kept.
type Command struct {
	// Name is one of Terraform's commands, or empty if unknown.
	Name string
	// Known is set when the arguments were seen, so that zero values below mean the defaults.
	Known       bool
	Parallelism int
	LockTimeout time.Duration
	Destroy     bool
}

var commands = []string{
	"apply", "console", "destroy", "fmt", "force-unlock", "get", "graph", "import", "init", "login", "logout", "metadata",
	"modules", "output", "plan", "providers", "query", "refresh", "show", "stacks", "state", "taint", "test", "untaint",
	"validate", "version", "workspace",
}

// ParseCommand reads the arguments after the program's name.
func ParseCommand(args []string) Command {
	c := Command{Known: true}
	for i, arg := range args {
		flag, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		switch {
		case c.Name == "" && slices.Contains(commands, strings.TrimLeft(arg, "-")):
			c.Name = flag
		case !strings.HasPrefix(arg, "-"):
		case flag == "parallelism":
			c.Parallelism, _ = strconv.Atoi(value) // Terraform itself refuses a bad value
		case flag == "lock-timeout":
			c.LockTimeout, _ = time.ParseDuration(value)
		case flag == "destroy":
			c.Destroy = !joined || value != "false"
		}
	}
	c.Destroy = c.Destroy || c.Name == "destroy"
	return c
}

// Slots is the number of operations that may run at once.
func (c Command) Slots() int {
	if c.Parallelism > 0 {
		return c.Parallelism
	}
	return DefaultParallelism
}

// Applies reports whether the command goes on to change infrastructure.
func (c Command) Applies() bool { return c.Name == "apply" || c.Name == "destroy" }
