package outfile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CheckTarget refuses a path that is a directory, an input under any name, or a Terraform file
// in a directory that is an input. stdin stands for the input "-".
func CheckTarget(path string, inputs []string, stdin *os.File) error {
	target, err := os.Stat(path)
	if err != nil {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return cannotWrite(path, err)
		}
		return nil
	}
	if target.IsDir() {
		return fmt.Errorf("%s is a directory; name a file", path)
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = stdin.Stat()
		}
		if err == nil && target.Mode().IsRegular() && (os.SameFile(info, target) || info.IsDir() && Within(path, input) && isTerraformFile(resolve(path))) {
			return fmt.Errorf("%s is an input, and tfgraph never writes over one; choose another name", path)
		}
	}
	return nil
}

func isTerraformFile(path string) bool {
	return slices.Contains([]string{".tf", ".tofu", ".tfvars", ".tfstate", ".hcl"}, filepath.Ext(strings.TrimSuffix(path, ".json")))
}

// Within reports whether path is other or lies below it. Neither has to exist.
func Within(path, other string) bool {
	relative, err := filepath.Rel(resolve(other), resolve(path))
	return err == nil && filepath.IsLocal(relative)
}
