// Package layers has only a test, which holds the tree to the layers that docs/architecture.md describes.
package layers

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const prefix = "bunco/internal/"

// layers are the folders of internal. Each may import only itself and those before it.
var layers = []string{"refusal", "text", "worker", "lan", "bunco", "event", "club", "format", "store", "live", "notify", "server"}

func layerOf(pkg string) int {
	path, ours := strings.CutPrefix(pkg, prefix)
	if !ours {
		return -1
	}
	folder, _, _ := strings.Cut(path, "/")
	return slices.Index(layers, folder)
}

// list returns one of go list's fields for each package.
func list(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, prefix+"...").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	return packages
}

func TestEveryFolderIsALayer(t *testing.T) {
	const most = 16
	folders, err := os.ReadDir("../../internal")
	if err != nil || len(folders) > most {
		t.Fatalf("internal has %d folders, and may have %d (%v)", len(folders), most, err)
	}
	for _, folder := range folders {
		if !slices.Contains(layers, folder.Name()) {
			t.Errorf("internal/%s needs a place among the layers", folder.Name())
		}
	}
}

func TestNoLayerImportsOneBelowIt(t *testing.T) {
	for pkg, imports := range list(t, "Imports") {
		for _, imported := range imports {
			if layerOf(imported) > layerOf(pkg) || strings.HasPrefix(imported, "bunco/test/") {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

func TestTheGameAndThePartyKnowNothingOfHTTPOrSQL(t *testing.T) {
	for pkg, all := range list(t, "Deps") {
		for _, barred := range []string{"net/http", "database/sql"} {
			if layerOf(pkg) <= slices.Index(layers, "club") && slices.Contains(all, barred) {
				t.Errorf("%s depends on %s", pkg, barred)
			}
		}
	}
}
