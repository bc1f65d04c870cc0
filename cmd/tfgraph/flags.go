package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c choice) Set(value string) error {
	if value = strings.ToLower(value); !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	*c.value = value
	return nil
}

func choiceFlag(cmd *cobra.Command, flags *pflag.FlagSet, value *string, name, preset, usage string, allowed ...string) {
	*value = preset
	flags.Var(choice{value, allowed}, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp))
}

// plainFlagError replaces strconv's wording of a bad number.
func plainFlagError(err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || !errors.Is(err, strconv.ErrSyntax) {
		return err
	}
	want := "a whole number"
	if invalid.GetFlag().Value.Type() == "float64" {
		want = "a number without a unit, such as 0.5"
	}
	return fmt.Errorf("--%s takes %s, not %q", invalid.GetFlag().Name, want, invalid.GetValue())
}

func formatFlag(cmd *cobra.Command, value *string, allowed ...string) {
	choiceFlag(cmd, cmd.Flags(), value, "format", allowed[0], "the form of the output", allowed...)
}

func runFlag(cmd *cobra.Command, value *int) {
	cmd.Flags().IntVar(value, "run", 0, "use run `N` of the inputs, from 1 (default: the telling one)")
}
