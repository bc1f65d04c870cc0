// Package engine names Terraform and OpenTofu releases and holds what differs between them.
package engine

import (
	"fmt"
	"strings"

	"github.com/hashicorp/go-version"
)

// Name is the product.
type Name string

const (
	Terraform Name = "terraform"
	OpenTofu  Name = "opentofu"
)

// Engine is one release. The zero value is an unknown release.
type Engine struct {
	Name    Name   `json:"name"`
	Version string `json:"version"`
	// legacy marks an unknown release as 0.12 or earlier.
	legacy bool
}

// Unnamed is an unknown release of which a graph shows a little.
func Unnamed(legacy, openTofu bool) Engine {
	if openTofu {
		return Engine{Name: OpenTofu}
	}
	return Engine{legacy: legacy}
}

// New keeps only the numbers of release, as anything after them is free text.
// It returns the zero Engine if release is not a version.
func New(name Name, release string) Engine {
	v, err := version.NewVersion(release)
	if err != nil {
		return Engine{}
	}
	return Engine{Name: name, Version: v.Core().String()}
}

// Parse reads terraform@0.12.31 or opentofu@1.11.5.
func Parse(text string) (Engine, error) {
	product, release, _ := strings.Cut(text, "@")
	name := Name(strings.ToLower(product))
	if name == "tofu" {
		name = OpenTofu
	}
	if e := New(name, release); e.Known() && (name == Terraform || name == OpenTofu) {
		return e, nil
	}
	return Engine{}, fmt.Errorf("%q is not a release; write terraform@1.9.8 or opentofu@1.11.5", text)
}

// Known is false for the zero Engine.
func (e Engine) Known() bool { return e.Version != "" }

// OrNil returns nil for an unknown release, which JSON shows as null.
func (e Engine) OrNil() *Engine {
	if !e.Known() {
		return nil
	}
	return &e
}

// Product is the name as its makers write it.
func (e Engine) Product() string {
	if e.Name == OpenTofu {
		return "OpenTofu"
	}
	return "Terraform"
}

// Binary is the command that users type.
func (e Engine) Binary() string {
	if e.Name == OpenTofu {
		return "tofu"
	}
	return "terraform"
}

// ID is the form that Parse reads.
func (e Engine) ID() string { return string(e.Name) + "@" + e.Version }

func (e Engine) String() string {
	if !e.Known() {
		return e.Product() + " (release unknown)"
	}
	return e.Product() + " " + e.Version
}

func (e Engine) atLeast(release string) bool {
	if e.legacy {
		e.Version = "0.12.31"
	}
	v, err := version.NewVersion(e.Version)
	return err != nil || v.GreaterThanOrEqual(version.Must(version.NewVersion(release)))
}
